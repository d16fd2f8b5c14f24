"""Table numbers. The sections of an event share the hall, so no number is given twice."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, count

from tdtool.tournament.model import Event, Game, Round, Section


def tables_of(shown: Round) -> list[int]:
    """Where each game is played."""
    return [game.table or board for board, game in enumerate(shown.games, start=1)]


def first_tables(event: Event) -> dict[int, int]:
    """By section: the number that the director set, else the first after the section before."""
    firsts, following = {}, 1
    for section in event.sections:
        firsts[section.id] = section.first_table or following
        following = firsts[section.id] + tables_needed(section)
    return firsts


def tables_needed(section: Section) -> int:
    if section.system.of_teams:
        return len(section.teams) // 2 * section.rules.teams.boards
    return len({entry.person for entry in section.entries}) // 2  # a re-entry needs no second seat


def table_ranges(event: Event) -> dict[int, range]:
    """By section, the tables kept for it: enough for all of its players."""
    firsts = first_tables(event)
    return {each.id: range(firsts[each.id], firsts[each.id] + tables_needed(each)) for each in event.sections}


def range_text(tables: range) -> str:
    return f"{tables[0]}–{tables[-1]}" if len(tables) > 1 else "".join(map(str, tables))


def overlaps(event: Event) -> list[str]:
    """A warning for any two sections that are meant to have the same tables."""
    ranges = table_ranges(event)
    return [
        f"{one.name} and {other.name} both have table{'s' * (len(shared) > 1)} {range_text(shared)}. "
        "Whichever is paired second gets the next free ones."
        for one, other in combinations(event.sections, 2)
        for own, theirs in [(ranges[one.id], ranges[other.id])]
        if (shared := range(max(own.start, theirs.start), min(own.stop, theirs.stop)))
    ]


def free_tables(event: Event, section: Section, round_number: int) -> Iterator[int]:
    """From the section's first, leaving out those that are taken or kept for a player."""
    taken = taken_tables(event, round_number, but_for=section) | fixed_tables(event, round_number).keys()
    return (table for table in count(first_tables(event)[section.id]) if table not in taken)


def spare_table(event: Event, round_number: int) -> int:
    """The first free one after those kept for the sections, so that no pairing still to come has to move."""
    taken = taken_tables(event, round_number) | fixed_tables(event, round_number).keys()
    last = max(tables.stop for tables in table_ranges(event).values())
    return next(table for table in count(last) if table not in taken)


def fixed_tables(event: Event, round_number: int) -> dict[int, int]:
    """By table, an entry that it is kept for all day: also during a bye, or while their section is not yet paired."""
    entries = (entry for section in event.sections if not section.system.of_teams for entry in section.entries)
    return {
        each.fixed_table: each.id for each in entries if each.fixed_table and not each.is_withdrawn_in(round_number)
    }


def taken_tables(
    event: Event, round_number: int, but_for: Section | None = None, board: Collection[int] = ()
) -> set[int]:
    """By a game of that round, or by one of any round that is still on.

    The section that is being seated gives up that round's tables. Only in a Swiss does an open game of another of
    its rounds keep one: other kinds are paired ahead, or pass over a result that never came. It does not keep it from
    a `board` with one of its own players, which has to wait for it anyway.
    """
    return {
        table
        for section in event.sections
        for each in section.rounds
        for game, table in zip(each.games, tables_of(each), strict=True)
        if each.number == round_number or game.result is None
        if game.rating_only
        or not (but_for and but_for.id == section.id)
        or (section.system.is_swiss and each.number != round_number and {game.white, game.black}.isdisjoint(board))
    }


def pinned(shown: Round) -> list[Game]:
    """The games with their tables written out, so that they keep them in another order."""
    return [replace(game, table=table) for game, table in zip(shown.games, tables_of(shown), strict=True)]


def seated(
    games: Sequence[Game], tables: Iterator[int], fixed: Mapping[frozenset[int], int] | None = None
) -> tuple[Game, ...]:
    """The games of a round at these tables, in order. Two players keep their table for a second game."""
    given = dict(fixed or {})
    placed = []
    for board, game in enumerate(games, start=1):
        players = frozenset((game.white, game.black))
        if players not in given:
            given[players] = next(tables)
        placed.append(replace(game, table=None if given[players] == board else given[players]))
    return tuple(placed)


def with_fixed_tables(event: Event, section: Section, games: Sequence[Game], round_number: int) -> tuple[Game, ...]:
    """The games of a round that nobody has seen yet, seated afresh: at a player's own table, or else in order."""
    wanted = {entry.id: entry.fixed_table for entry in section.entries if not section.system.of_teams}
    own: dict[frozenset[int], int] = {}
    for game in games:
        board = frozenset((game.white, game.black))
        asked = {table for side in board if (table := wanted.get(side))}
        if asked and (free := asked - taken_tables(event, round_number, section, board) - set(own.values())):
            own.setdefault(board, min(free))
    return seated(games, free_tables(event, section, round_number), own)


def away_from_their_tables(section: Section, shown: Round) -> dict[int, int]:
    """By entry, the fixed table of each player who does not sit at it, or at the opponent's."""
    wanted = {entry.id: entry.fixed_table for entry in section.entries if entry.fixed_table}
    return {
        side: wanted[side]
        for game, table in zip(shown.games, tables_of(shown), strict=True)
        if game.result is None and table not in (wanted.get(game.white), wanted.get(game.black))
        for side in (game.white, game.black)
        if side in wanted
    }
