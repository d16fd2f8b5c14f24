"""What US Chess's published crosstables hold, in any of their layouts, and the event that they make.

The ratings after the event are not among it, so that no calculation can depend on them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from tdtool.errors import BadInput
from tdtool.formats.agreement import PlayerRow
from tdtool.formats.assembly import assemble
from tdtool.formats.reading import Reading, refuse_too_many_players
from tdtool.formats.uschess_rounds import Cell, Row, arrange
from tdtool.rating import uschess
from tdtool.tournament.model import Entry, Event, Numbering, PairingSystem, Person, RatingInputs, Section
from tdtool.tournament.notation import listing

ONLINE = "O"
OVER_THE_BOARD = {"R": uschess.REGULAR, "Q": uschess.QUICK, "B": uschess.BLITZ}
POOL_CODES = OVER_THE_BOARD | {ONLINE + code: system for code, system in OVER_THE_BOARD.items()}


@dataclass(frozen=True, slots=True)
class Before:
    """A rating before the event, in one pool. The unrated have neither figure."""

    rating: float | None = None
    published: int | None = None
    games: int | None = None  # if provisional


@dataclass(slots=True)
class Standing:
    where: str
    number: int
    person: Person  # without an id yet
    points: Fraction | None
    cells: list[Cell]
    ratings: dict[str, Before] = field(default_factory=dict)  # by the codes of POOL_CODES
    fide_rating: int | None = None


@dataclass
class Crosstable:
    name: str
    standings: list[Standing] = field(default_factory=list)

    @property
    def codes(self) -> list[str]:
        return [code for code in POOL_CODES if any(code in each.ratings for each in self.standings)]

    @cached_property
    def has_decimals(self) -> bool:
        return any((before.rating or 0) % 1 for each in self.standings for before in each.ratings.values())

    def floor(self, before: Before) -> int | None:
        """A round figure tells of a floor only among ratings that are not rounded."""
        established = before.games is None and self.has_decimals
        return uschess.floor_stood_on(before.rating) if before.rating and established else None

    @property
    def online(self) -> bool:
        return any(code.startswith(ONLINE) for code in self.codes)


def checked_pool(code: str) -> str:
    if code not in POOL_CODES:
        raise BadInput(f"“{code[:20]}” is not one of US Chess's rating systems: {listing(POOL_CODES)}.")
    return code


def checked_rating(rating: float) -> float | None:
    """Zero is unrated."""
    if not 0 <= rating <= uschess.HIGHEST_RATING:
        raise BadInput(f"{rating:g} is not a rating.")
    return (int(rating) if rating == int(rating) else rating) or None


def read_crosstables(event: Event, tables: Sequence[Crosstable], source: str, warnings: list[str]) -> Reading:
    """`event` with a section for each table. Rows with the same member ID are one person."""
    people: dict[object, Person] = {}
    for section_id, table in enumerate(tables, start=1):
        _check_size(table)
        first_entry, rows = len(event.entries()) + 1, []
        lines, round_robin = arrange(
            [Row(s.where, s.number, s.person.name, s.cells) for s in table.standings], warnings
        )
        for entry_id, standing in enumerate(table.standings, start=first_entry):
            person = replace(standing.person, id=len(people) + 1)
            person = people.setdefault(person.uschess_id or entry_id, person)
            entry = _with_ratings(Entry(entry_id, person.id, standing.number), standing, table, source)
            rows.append(PlayerRow(standing.where, person, entry, lines[standing.number], standing.points))
        section = Section(
            section_id,
            table.name,
            PairingSystem.BERGER if round_robin else PairingSystem.USCHESS,
            max((line.round for row in rows for line in row.lines), default=None),
            Numbering.GIVEN,
            rating_systems=tuple(dict.fromkeys(POOL_CODES[code] for code in table.codes)) or (uschess.REGULAR,),
        )
        section = assemble(section, rows, warnings, system_known=False, first_game=event.next_game_id())
        event = replace(event, people=tuple(people.values()), sections=(*event.sections, section))
        warnings += _pool_warnings(table)
    return Reading(event, list(dict.fromkeys(warnings)))


def _check_size(table: Crosstable) -> None:
    if not table.standings:
        raise BadInput(f"the crosstable of {table.name} has no players")
    refuse_too_many_players(len(table.standings))
    first = table.standings[0]
    # US Chess lists a member's FIDE event abroad as one row, with ratings in place of the opponents' numbers.
    if len(table.standings) == 1 and any((cell.opponent or 0) >= 1000 for cell in first.cells):
        raise BadInput(f"{first.where}: this is an adjustment for a foreign FIDE event, which tdtool does not rate")


def _with_ratings(entry: Entry, standing: Standing, table: Crosstable, source: str) -> Entry:
    codes = table.codes
    for code in codes:
        before = standing.ratings.get(code, Before())
        inputs = RatingInputs(
            before.rating, before.games, floor=table.floor(before), unrated=before.rating is None or None
        )
        entry = entry.with_inputs(POOL_CODES[code], inputs)
    entry = entry.with_inputs("fide", RatingInputs(standing.fide_rating))
    rating = standing.ratings.get(codes[0], Before()).published if codes else None
    return replace(entry, rating=rating, rating_source=source if rating else None)


def _pool_warnings(table: Crosstable) -> list[str]:
    warnings = []
    for code in table.codes:
        pool = uschess.POOLS[POOL_CODES[code]]
        floors = ((each.person.name, table.floor(each.ratings.get(code, Before()))) for each in table.standings)
        if held := [f"{name} ({floor})" for name, floor in floors if floor]:
            warnings.append(f"A {pool} rating of exact hundreds was taken to be a floor: {listing(held, 5)}.")
        played = (each for each in table.standings if any(cell.played for cell in each.cells))
        if missing := [each.person.name for each in played if code not in each.ratings]:
            warnings.append(f"No {pool} rating is shown for {listing(missing, 5)}: read as unrated.")
    if table.online:
        warnings.append(
            "Online ratings were read as the over-the-board ones of the same speed. "
            "The formulas are the same, but online there are no floors between 100 and 150."
        )
    return warnings
