"""What is stored of a team event besides its players and their games."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction

from tdtool.errors import BadInput
from tdtool.tournament.kept_records import KeptRecord
from tdtool.tournament.results import ONE, ZERO, ByeKind, Colour, Scoring
from tdtool.tournament.team_tiebreaks import TeamScore, parse_team_tiebreak

MAX_BOARDS = 30
MAX_TEAMS = 999  # TRF has three digits for a team


class ColourType(StrEnum):
    """When a team of a Swiss prefers a colour (C.04.6, 1.7)."""

    A = "a"
    B = "b"
    NONE = "none"


class BoardColours(StrEnum):
    """The colours of the team that has White on board 1, repeated down the boards."""

    ALTERNATING = "WB"
    IN_PAIRS = "WBBW"
    ALL_ALIKE = "W"

    def on(self, board: int) -> Colour:
        return Colour.WHITE if self.value[(board - 1) % len(self.value)] == "W" else Colour.BLACK


class ByeWorth(StrEnum):
    DRAW = "draw"
    WIN = "win"
    NARROW_WIN = "narrow_win"  # one board won and the others drawn
    NOTHING = "nothing"


class PrizeBoard(StrEnum):
    LISTED = "listed"  # the player's place in the team's list
    MOST_PLAYED = "most_played"


class PrizeMeasure(StrEnum):
    PERCENTAGE = "percentage"
    POINTS = "points"
    PERFORMANCE = "performance"


@dataclass(frozen=True, slots=True)
class TeamRules:
    boards: int = 4
    board_colours: BoardColours = BoardColours.ALTERNATING
    primary: TeamScore = TeamScore.MATCH
    win: Fraction = 2 * ONE  # these three are match points
    draw: Fraction = ONE
    loss: Fraction = ZERO
    tiebreaks: tuple[str, ...] = ()  # none: the usual ones for the system
    colour_type: ColourType = ColourType.A
    primary_only: bool = False  # the other score has no say in the colours (C.04.6, 4.2.2)
    bye_match_points: ByeWorth = ByeWorth.DRAW  # C.04.6, 1.4
    bye_game_points: ByeWorth = ByeWorth.DRAW
    prize_board: PrizeBoard = PrizeBoard.LISTED
    prize_measure: PrizeMeasure = PrizeMeasure.PERCENTAGE
    prize_games: int | None = None  # the fewest that qualify; None: half of the rounds so far
    prize_places: int = 3

    @property
    def scores_for_colours(self) -> tuple[TeamScore, ...]:
        return (self.primary,) if self.primary_only else (self.primary, self.primary.other)

    def __post_init__(self) -> None:
        if not 1 <= self.boards <= MAX_BOARDS:
            raise BadInput(f"A match has from 1 to {MAX_BOARDS} boards.")
        if not self.win >= self.draw >= self.loss >= 0 or self.win == self.loss:
            raise BadInput("A won match must be worth more than a lost one, and a drawn match must lie between them.")
        if self.prize_games is not None and self.prize_games < 1:
            raise BadInput("A board prize needs at least one game.")
        if self.prize_places < 1:
            raise BadInput("The board prizes list at least one player a board.")
        for code in self.tiebreaks:
            parse_team_tiebreak(code)

    @property
    def match_scoring(self) -> Scoring:
        bye = {ByeWorth.DRAW: self.draw, ByeWorth.NOTHING: ZERO}.get(self.bye_match_points, self.win)
        return Scoring(self.win, self.draw, self.loss, bye)

    def game_scoring(self, board: Scoring) -> Scoring:
        """The game points of a match that ends alike on every board, and of the bye."""
        win, draw, loss = (points * self.boards for points in (board.win, board.draw, board.loss))
        narrow = draw + board.win - board.draw
        bye = {ByeWorth.DRAW: draw, ByeWorth.WIN: win, ByeWorth.NARROW_WIN: narrow}.get(self.bye_game_points, ZERO)
        return Scoring(win, draw, loss, bye)

    @property
    def allows_baku(self) -> bool:
        """C.04.7, 1.4."""
        return self.primary is TeamScore.MATCH and self.win == 2 * self.draw and not self.loss


@dataclass(frozen=True, slots=True)
class Ban:
    """An opponent that a team of a Swiss is not to meet in these rounds."""

    team: int
    first_round: int = 1
    last_round: int | None = None

    def holds_in(self, round_number: int) -> bool:
        return self.first_round <= round_number <= (self.last_round or round_number)


@dataclass(frozen=True, slots=True)
class Team:
    id: int
    name: str
    number: int
    members: tuple[int, ...] = ()  # entries, in board order; those past the last board are reserves
    withdrawn_from: int | None = None
    requested_byes: Mapping[int, ByeKind] = field(default_factory=dict)  # a paired round has its own copy
    virtual_points: tuple[Fraction, ...] = ()  # acceleration that a file gave, from round 1 on
    bans: tuple[Ban, ...] = ()  # each is kept by one of the two teams
    nickname: str = ""  # only TRF has it
    kept_records: tuple[KeptRecord, ...] = ()

    def is_withdrawn_in(self, round_number: int) -> bool:
        return self.withdrawn_from is not None and round_number >= self.withdrawn_from

    def is_due_in(self, round_number: int) -> bool:
        return not self.is_withdrawn_in(round_number) and round_number not in self.requested_byes

    def afresh(self) -> "Team":
        return replace(self, withdrawn_from=None, requested_byes={}, virtual_points=(), kept_records=())


LineUp = tuple[int | None, ...]  # an entry for each board; None leaves the board empty


@dataclass(frozen=True, slots=True)
class TeamMatch:
    """Two players on a board have a game in the round. One who faces an empty board wins it by forfeit."""

    white: int  # the team with White on board 1
    black: int | None  # None for a bye
    white_line_up: LineUp = ()
    black_line_up: LineUp = ()
    bye: ByeKind = ByeKind.PAIRING  # which kind, if it is one

    @property
    def teams(self) -> tuple[int, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)

    @property
    def boards(self) -> list[tuple[int | None, int | None]]:
        return list(zip(self.white_line_up, self.black_line_up, strict=True))

    @property
    def players(self) -> list[int]:
        return [entry for entry in (*self.white_line_up, *self.black_line_up) if entry is not None]

    @property
    def sides(self) -> list[tuple[int, LineUp]]:
        return list(zip(self.teams, (self.white_line_up, self.black_line_up), strict=False))


def without_members(teams: tuple[Team, ...], entries: set[int]) -> tuple[Team, ...]:
    return tuple(replace(team, members=tuple(each for each in team.members if each not in entries)) for team in teams)
