"""Finding a team event's matches in TRF, which gives the players' games and only notes what is unusual."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from tdtool.errors import BadInput
from tdtool.formats.trf.teams_records import Notes
from tdtool.pairing.dutch import board_rank
from tdtool.tournament.model import Bye, Game, Round, Section, players_in
from tdtool.tournament.results import ZERO, ByeKind, Colour
from tdtool.tournament.roster import with_bye_request
from tdtool.tournament.team_cards import team_cards, team_score
from tdtool.tournament.team_line_ups import games_of
from tdtool.tournament.teams import LineUp, TeamMatch, TeamRules

Seats = dict[int, int]  # boards by entry


@dataclass(frozen=True, slots=True)
class Meeting:
    """What the players' records show of one match."""

    teams: tuple[int, int]
    games: list[Game]
    players: tuple[list[int], list[int]]  # each team's who had a game or won without one, in the order of its list

    @property
    def size(self) -> int:
        return sum(map(len, self.players)) - len(self.games)


def with_matches(section: Section, notes: Notes, warnings: list[str]) -> Section:
    """The section with each round's matches, its games in their order, and the number of boards."""
    section = _with_forfeited_round(section, notes)
    meetings = [_meetings(section, each, notes) for each in section.rounds]
    sizes = [meeting.size for each in meetings for meeting in each]
    rules = section.rules.teams
    rules = replace(rules, boards=max(sizes) if any(sizes) and not notes.boards_known else rules.boards)
    if max(sizes, default=0) > rules.boards:
        raise BadInput(f"a match has more than {rules.boards} boards.")
    section, guessed = replace(section, rules=replace(section.rules, teams=rules)), False
    ratings = {entry.id: entry.rating or 0 for entry in section.entries}
    members = {team.id: team.members for team in section.teams}
    for each, found in zip(section.rounds, meetings, strict=True):
        matches = []
        for meeting in found:
            stated = [notes.line_ups.get((each.number, team)) for team in meeting.teams]
            seats, sure = _seats(rules, ratings, meeting, stated)
            matches.append(_match(rules, members, meeting, seats, each.number, notes))
            guessed |= not sure
        section = section.with_round(replace(each, matches=(*matches, *_byes(section, each, found, notes))))
    if guessed:
        warnings.append(
            "For some matches the file does not show who played on which board, so the boards were put in the order "
            "of the ratings. Teams' colours, board tie-breaks and board prizes may be wrong."
        )
    return _in_order(section)


def _with_forfeited_round(section: Section, notes: Notes) -> Section:
    """Last rounds whose matches were all forfeited have no games, and so look like rounds still to be paired."""
    while True:
        number = section.next_round
        matched = {team for (at, one), other in notes.opponents.items() if at == number for team in (one, other)}
        unplaced = [team for team in section.teams if team.id not in matched and (number, team.id) not in notes.byes]
        if not matched or len(unplaced) > 1:
            return section
        byes = tuple(
            Bye(each.id, each.requested_byes[number]) for each in section.entries if number in each.requested_byes
        )
        entries = tuple(with_bye_request(entry, number, None) for entry in section.entries)
        planned = section.planned_rounds and max(section.planned_rounds, number)
        section = replace(
            section, entries=entries, rounds=(*section.rounds, Round(number, (), byes)), planned_rounds=planned
        )


def _meetings(section: Section, shown: Round, notes: Notes) -> list[Meeting]:
    teams = {team.id: team for team in section.teams}
    team_of = {entry: team.id for team in section.teams for entry in team.members}
    games: dict[frozenset[int], list[Game]] = defaultdict(list)
    for game in shown.games:
        sides = frozenset(team_of.get(entry, 0) for entry in (game.white, game.black))
        if len(sides - {0}) != 2:
            white, black = (section.entry(entry).number for entry in (game.white, game.black))
            raise BadInput(f"in round {shown.number}, No. {white} against No. {black} is not a game between two teams.")
        games[sides].append(game)
    noted = [(team, other) for (number, team), other in notes.opponents.items() if number == shown.number]
    pairs = {sides: (min(sides), max(sides)) for sides in games} | {frozenset(pair): pair for pair in reversed(noted)}
    paired = Counter(team for pair in pairs.values() for team in pair)
    if twice := [team for team, matches in paired.items() if matches > 1]:
        raise BadInput(f"in round {shown.number}, the players of {teams[twice[0]].name} meet more than one team.")
    active = players_in(shown.games)
    active |= {bye.entry for bye in shown.byes if bye.kind in (ByeKind.FULL, ByeKind.PAIRING)}

    def players(team: int) -> list[int]:
        return [entry for entry in teams[team].members if entry in active]

    return [Meeting(pair, games[sides], (players(pair[0]), players(pair[1]))) for sides, pair in pairs.items()]


def _seats(
    rules: TeamRules, ratings: Mapping[int, int], meeting: Meeting, stated: Sequence[list[int | None] | None]
) -> tuple[Seats, bool]:
    """Each player's board, and whether the file leaves no doubt of it."""
    boards = range(1, rules.boards + 1)
    rivals = {game.white: game.black for game in meeting.games} | {game.black: game.white for game in meeting.games}
    in_order = [[(entry, rivals[entry]) for entry in side if entry in rivals] for side in meeting.players]
    lists_agree = in_order[0] == [pair[::-1] for pair in in_order[1]]
    seats: Seats = {}

    def seat(line_up: Iterable[int | None], free: Iterable[int]) -> None:
        for entry, board in zip(line_up, free, strict=False):
            if entry is not None and entry not in seats and board not in seats.values():
                seats.update(dict.fromkeys([entry, rivals.get(entry, entry)], board))

    for side, line_up in zip(meeting.players, stated, strict=True):
        seat((entry if entry in side else None for entry in line_up or ()), boards)
    sure, longest_first = lists_agree or any(stated), sorted(meeting.players, key=len, reverse=True)
    if not sure:
        strength = {own: ratings[own] + ratings[rivals.get(own, own)] for side in meeting.players for own in side}
        longest_first = [sorted(side, key=strength.__getitem__, reverse=True) for side in longest_first]
    for side in longest_first:
        seat([entry for entry in side if entry not in seats], [each for each in boards if each not in seats.values()])
    return seats, sure


def _match(
    rules: TeamRules, members: Mapping[int, tuple[int, ...]], meeting: Meeting, seats: Seats, number: int, notes: Notes
) -> TeamMatch:
    def line_up(team: int, players: list[int]) -> LineUp:
        if not meeting.size and (number, team) in notes.forfeit_winners:  # the players' records do not show the win
            return (*members[team], *[None] * rules.boards)[: rules.boards]
        by_board = {seats[entry]: entry for entry in players}
        return tuple(by_board.get(board) for board in range(1, rules.boards + 1))

    sides = [(team, line_up(team, players)) for team, players in zip(meeting.teams, meeting.players, strict=True)]
    if top := min((game for game in meeting.games if game.colours_known), key=lambda g: seats[g.white], default=None):
        colour = Colour.WHITE if top.white in meeting.players[0] else Colour.BLACK
        sides = sides if colour is rules.board_colours.on(seats[top.white]) else sides[::-1]
    return TeamMatch(sides[0][0], sides[1][0], sides[0][1], sides[1][1])


def _byes(section: Section, shown: Round, meetings: list[Meeting], notes: Notes) -> list[TeamMatch]:
    """As the team's records give them, or else its players'."""
    paired, found = {team for meeting in meetings for team in meeting.teams}, []
    for team in (team for team in section.teams if team.id not in paired):
        own = (bye.kind for bye in shown.byes if bye.entry in team.members and bye.kind is not ByeKind.ZERO)
        if kind := notes.byes.get((shown.number, team.id)) or (None if notes.names_odd_teams else next(own, None)):
            found.append(TeamMatch(team.id, None, bye=kind))
    return sorted(found, key=lambda match: match.bye is not ByeKind.PAIRING)


def _in_order(section: Section) -> Section:
    """The leading teams' matches first, and the games match by match."""
    cards, numbers, rounds = team_cards(section), section.competitor_numbers(), []
    scores = dict.fromkeys(numbers, ZERO)
    for each in section.rounds:
        pairs = {(match.white, match.black): match for match in each.matches if match.black is not None}
        matches = [pairs[pair] for pair in sorted(pairs, key=lambda pair: board_rank(pair, scores, numbers))]
        games = tuple(game for match in matches for game in games_of(each, match).values())
        if len(games) != len(each.games):
            raise BadInput(f"in round {each.number}, a player has two games.")
        rounds.append(replace(each, games=games, matches=(*matches, *(m for m in each.matches if m.black is None))))
        for team, card in cards.items():
            scores[team] += team_score(section, [card[each.number - 1]], section.rules.teams.primary)
    return replace(section, rounds=tuple(rounds))
