"""A round with some of its boards changed. Once the players have seen it, every other board keeps its table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, cycle, product
from typing import TypeVar

from tdtool.errors import Conflict
from tdtool.pairing.dutch import board_rank
from tdtool.pairing.two_games import games_of_board
from tdtool.pairing.waiting import forfeited
from tdtool.tournament.cards import Purpose, cards, score
from tdtool.tournament.model import Bye, Event, Game, Round, Section
from tdtool.tournament.results import ByeKind, Outcome, OutcomePair
from tdtool.tournament.tables import fixed_tables, free_tables, pinned, taken_tables, with_fixed_tables

Outcomes = TypeVar("Outcomes", bound=OutcomePair)


@dataclass(frozen=True, slots=True)
class Board:
    white: int
    black: int
    hosts: tuple[int, ...]  # it is played at the table that the first of these has, if any has one
    colours_known: bool = True


@dataclass(frozen=True, slots=True)
class Plan:
    """Everyone in it gives up the game or the bye that they had."""

    boards: Sequence[Board] = ()
    without_game: Mapping[int, ByeKind | None] = field(default_factory=dict)


def rearranged(event: Event, section: Section, shown: Round, plan: Plan) -> Round:
    """An opponent who is left behind has no game, or a zero if they had forfeited."""
    moved = {*plan.without_game, *(entry for board in plan.boards for entry in (board.white, board.black))}
    parted = [game for game in pinned(shown) if game.counts and moved & {game.white, game.black}]
    absent = dict.fromkeys(sorted(forfeited(parted, Outcome.FORFEIT_LOSS) - moved), ByeKind.ZERO)
    given = {entry: Bye(entry, kind) if kind else None for entry, kind in {**plan.without_game, **absent}.items()}
    byes = {bye.entry: bye for bye in shown.byes} | dict.fromkeys(moved) | given
    games = [game for game in pinned(shown) if game not in parted]
    ids = count(event.next_game_id())
    for board, table in _tables(event, section, shown, plan.boards, parted).items():
        sides = games_of_board((board.white, board.black), section.rules.games)
        place = next((n for n, game in enumerate(games) if not game.counts or (game.table or 0) > table), len(games))
        games[place:place] = [Game(next(ids), *pair, colours_known=board.colours_known, table=table) for pair in sides]
    seated = _afresh(event, section, shown.number, games) if _is_unseen(shown) else _as_seated(games)
    return replace(shown, games=seated, byes=tuple(filter(None, byes.values())))


def with_colours_swapped(shown: Round, board: Game) -> Round:
    """In both games, where there are two."""
    games = (_turned(game) if game.counts and _same_players(game, board) else game for game in shown.games)
    return replace(shown, games=tuple(games))


def with_colours_given(shown: Round, board: Game, white: int) -> Round:
    """For a board whose colours were not known. In a second game they are the other way round."""
    whites = cycle((white, board.black if white == board.white else board.white))
    games = (
        replace(game if game.white == next(whites) else _turned(game), colours_known=True)
        if game.counts and _same_players(game, board)
        else game
        for game in shown.games
    )
    return replace(shown, games=tuple(games))


def _turned(game: Game) -> Game:
    """Results follow the players."""

    def turned(result: Outcomes | None) -> Outcomes | None:
        return result and replace(result, white=result.black, black=result.white)

    return replace(
        game,
        white=game.black,
        black=game.white,
        result=turned(game.result),
        pairing_result=turned(game.pairing_result),
        rating_result=turned(game.rating_result),
        checked=False,
    )


def at_table(event: Event, section: Section, shown: Round, board: Game, table: int) -> tuple[Round, Game | None]:
    """Also gives the board that was there. Only in a draft does that make way, by taking the other's table."""
    games = pinned(shown)
    own = [game for game in games if _same_players(game, board) and not game.rating_only]
    there = [game for game in games if game.table == table and game not in own]
    if table in taken_tables(event, shown.number, section, (board.white, board.black)) or (there and shown.published):
        used = {game.table for game in games}
        free = next(each for each in free_tables(event, section, shown.number) if each not in used)
        raise Conflict(f"Table {table} has another game. The first free table is {free}.")
    tables = {game.id: table for game in own} | {game.id: own[0].table for game in there}
    moved = (replace(game, table=tables.get(game.id, game.table)) for game in games)
    return replace(shown, games=_as_seated(moved)), next(iter(there), None)


def _same_players(game: Game, other: Game) -> bool:
    return {game.white, game.black} == {other.white, other.black}


def _tables(
    event: Event, section: Section, shown: Round, boards: Sequence[Board], parted: Sequence[Game]
) -> dict[Board, int]:
    """The table that a player needs all day if it is free, else the one where a player sits, else one that these
    boards have left, else the first free.
    """
    sits_at = {side: game.table for game in parted for side in (game.white, game.black)}
    kept = fixed_tables(event, shown.number)
    left = sorted(table for table in sits_at.values() if table and table not in kept)
    used = {game.table for game in pinned(shown) if game not in parted}
    taken = {board: taken_tables(event, shown.number, section, (board.white, board.black)) for board in boards}
    choices: list[Callable[[Board], Iterable[int | None]]] = [
        lambda board: (section.entry(entry).fixed_table for entry in (board.white, board.black)),
        lambda board: (sits_at.get(host) for host in board.hosts),
        lambda _: chain(left, free_tables(event, section, shown.number)),
    ]
    given: dict[Board, int] = {}
    for choice, board in product(choices, boards):
        free = (each for each in choice(board) if each not in used and each not in taken[board])
        if board not in given and (table := next(filter(None, free), None)):
            used.add(given.setdefault(board, table))
    return given


def _is_unseen(shown: Round) -> bool:
    """Whether no player, and no choice of the director's, ties a board to its table."""
    return not (shown.published or shown.revision or any(record.own_tables for record in shown.records))


def _afresh(event: Event, section: Section, number: int, games: Sequence[Game]) -> tuple[Game, ...]:
    counting = [game for game in games if game.counts]
    if section.system.is_swiss:
        before = cards(section, number - 1, Purpose.PAIRING)
        scores, numbers = {entry: score(card, section.scoring) for entry, card in before.items()}, section.numbers()
        counting.sort(key=lambda game: board_rank((game.white, game.black), scores, numbers))
    return (*with_fixed_tables(event, section, counting, number), *(game for game in games if not game.counts))


def _as_seated(games: Iterable[Game]) -> tuple[Game, ...]:
    """From games with their tables written out. An extra game always has its own."""
    return tuple(
        replace(game, table=None) if game.table == board and not game.rating_only else game
        for board, game in enumerate(games, start=1)
    )
