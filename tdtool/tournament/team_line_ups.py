"""Who plays on which board of a match, and the games that follow from it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from itertools import count, pairwise

from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.tournament.model import Bye, Event, Game, Round, Section
from tdtool.tournament.notation import listing, result_text
from tdtool.tournament.results import ByeKind, Colour
from tdtool.tournament.tables import free_tables, tables_of
from tdtool.tournament.team_roster import find_team
from tdtool.tournament.teams import LineUp, Team, TeamMatch

Board = tuple[int | None, int | None]  # the player of the match's first team, and of its second


class Played(StrEnum):
    """What becomes of a played result when its board gets another player."""

    KEEP = "keep"  # the name was wrong, and the result is right
    DISCARD = "discard"


class ResultsAtStake(Conflict):
    """New line-ups change boards that have played results, and the director has not said what becomes of those."""


def usual_line_up(section: Section, team: Team, number: int) -> LineUp:
    """The first players of the list who are available. Any empty boards are the last."""
    boards, entries = section.rules.teams.boards, (section.entry(member) for member in team.members)
    there = [each.id for each in entries if each.is_due_in(number)]
    return (*([] if team.is_withdrawn_in(number) else there), *[None] * boards)[:boards]


def by_colour(section: Section, number: int, board: Board) -> Board:
    """White's and Black's player on the board with this number."""
    return board if section.rules.teams.board_colours.on(number) is Colour.WHITE else board[::-1]


def new_games(section: Section, match: TeamMatch, ids: Iterator[int]) -> dict[int, Game]:
    """By board, for those that have two players."""
    seats = {number: by_colour(section, number, board) for number, board in enumerate(match.boards, start=1)}
    return {
        number: Game(next(ids), white, black)
        for number, (white, black) in seats.items()
        if white is not None and black is not None
    }


def games_of(shown: Round, match: TeamMatch) -> dict[int, Game]:
    """By board, for those that have two players."""
    games = {side: game for game in shown.games if game.counts for side in (game.white, game.black)}
    seats = enumerate(match.boards, start=1)
    return {number: games[first] for number, (first, second) in seats if first is not None and second is not None}


def walkovers(match: TeamMatch) -> list[Bye]:
    """A player who faces an empty board has no game, and so scores as for a full-point bye."""
    alone = (entry for board in match.boards if None in board for entry in board)
    return [Bye(entry, ByeKind.FULL) for entry in alone if entry is not None]


def find_match(shown: Round, team_id: int) -> TeamMatch:
    for match in shown.matches:
        if match.black is not None and team_id in match.teams:
            return match
    raise NotFound(f"That team has no match in round {shown.number}.")


def set_line_ups(event: Event, section: Section, number: int, new: TeamMatch, played: Played | None = None) -> Section:
    """The section with this match in place of the one between the same teams. Other boards keep their tables."""
    shown, people = section.round(number), event.people_by_entry()
    old = find_match(shown, new.white)
    if (old.teams, len(old.white_line_up), len(old.black_line_up)) != (
        new.teams,
        len(new.white_line_up),
        len(new.black_line_up),
    ):
        raise Conflict("That match is not in the pairings any more. Reload the page.")
    for team_id, line_up in new.sides:
        team = find_team(section, team_id)
        for entry in (entry for entry in line_up if entry is not None):
            if section.entry(entry).id not in team.members:
                raise BadInput(f"{people[entry].name} is not on the list of {team.name}.")
            if line_up.count(entry) > 1:
                raise BadInput(f"{people[entry].name} cannot play on two boards.")
    if played is None and (at_stake := results_at_stake(event, shown, new)):
        raise ResultsAtStake(f"This changes a board that has a result: {listing(at_stake)}.")
    games = _games(event, section, shown, new, keep=played is Played.KEEP)
    matches = tuple(new if match is old else match for match in shown.matches)
    byes = [bye for bye in shown.byes if bye.entry not in (*old.players, *new.players)] + walkovers(new)
    return section.with_round(replace(shown, games=games, byes=tuple(byes), matches=matches))


def results_at_stake(event: Event, shown: Round, new: TeamMatch) -> list[str]:
    """The played games of the match whose two players would no longer meet."""
    people, old = event.people_by_entry(), find_match(shown, new.white)
    return [
        f"{people[game.white].name} {result_text(game.result)} {people[game.black].name}"
        for board, game in games_of(shown, old).items()
        if game.result and game.result.played and old.boards[board - 1] not in new.boards
    ]


def out_of_order(section: Section, match: TeamMatch, names: Mapping[int, str]) -> Iterator[str]:
    """What most leagues forbid in a line-up. `names` are the players'."""
    for team_id, line_up in match.sides:
        team, seated = find_team(section, team_id), [entry for entry in line_up if entry is not None]
        for upper, lower in pairwise(seated):
            if team.members.index(upper) > team.members.index(lower):
                yield f"{team.name}: {names[upper]} plays above {names[lower]}, who is higher on the team's list."
        if None in line_up[: len(seated)]:
            yield f"{team.name}: board {line_up.index(None) + 1} is empty, and a lower one is not."


def _games(event: Event, section: Section, shown: Round, new: TeamMatch, *, keep: bool) -> tuple[Game, ...]:
    old = find_match(shown, new.white)
    before, after = games_of(shown, old), new_games(section, new, count(event.next_game_id()))
    meetings = {old.boards[board - 1]: game for board, game in before.items()}
    tables = {game.id: table for game, table in zip(shown.games, tables_of(shown), strict=True)}
    free = (table for table in free_tables(event, section, shown.number) if table not in tables.values())
    seats = {board: tables[before[board].id] if board in before else next(free) for board in after}
    for board, game in after.items():
        same, replaced = meetings.get(new.boards[board - 1]), before.get(board)
        if same and (same is replaced or same.result):
            after[board] = same
        elif keep and replaced and old.boards[board - 1] not in new.boards:
            after[board] = _with_result_of(replaced, game, old.boards[board - 1], new.boards[board - 1])
    tables |= {game.id: seats[board] for board, game in after.items()}
    games = [game for match in shown.matches for game in (after if match is old else games_of(shown, match)).values()]
    games += [game for game in shown.games if not game.counts]
    return tuple(
        replace(game, table=None if tables[game.id] == place else tables[game.id])
        for place, game in enumerate(games, start=1)
    )


def _with_result_of(replaced: Game, game: Game, old: Board, new: Board) -> Game:
    """Each team keeps the colour and the played result that it had on the board."""
    result = replaced.result
    if not (result and result.played):
        return game
    if (replaced.white == old[0]) != (game.white == new[0]):
        game = replace(game, white=game.black, black=game.white)
    return replace(game, result=result)
