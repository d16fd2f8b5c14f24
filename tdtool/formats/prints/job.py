"""Several sheets of several sections, as one job for the printer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from tdtool.formats.prints import boards, by_name, charts, honours
from tdtool.formats.prints.order import Options, Order
from tdtool.formats.prints.sheet import NothingToPrint, Sheet
from tdtool.tournament.model import Event, Section
from tdtool.tournament.notation import listing

LABELS = {
    "boards": "Pairings by board",
    "names": "Pairings by name",
    "slips": "Result slips",
    "wall": "Wall chart",
    "standings": "Standings",
    "crosstable": "Crosstable",
    "teams": "Team standings",
    "cards": "Place cards",
    "check-in": "Check-in list",
    "prizes": "Prize list",
    "certificates": "Certificates",
}
_OF_A_SECTION = {
    "boards": boards.pairings_by_board,
    "slips": boards.result_slips,
    "wall": charts.wall_sheet,
    "standings": charts.standings_sheet,
    "crosstable": charts.crosstable_sheet,
    "teams": honours.team_sheets,
    "cards": honours.place_cards,
    "prizes": honours.prize_list,
    "certificates": honours.certificates,
}
_BY_SURNAME = {"names": by_name.pairings_by_name, "check-in": by_name.check_in_list}


@dataclass(slots=True)
class Job:
    sheets: list[Sheet] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # for each sheet that cannot be made, why not


def print_job(event: Event, sections: Sequence[Section], wanted: Iterable[str], options: Options) -> Job:
    """In the order of `LABELS`, so that what is posted together, or cut together, comes out together."""
    order, job, chosen = Order(event, options), Job(), set(wanted)
    for kind in filter(chosen.__contains__, LABELS):
        reasons: dict[str, list[str]] = {}
        for names, make in _parts(order, kind, sections):
            try:
                # A team section's standings are among its team sheets too.
                job.sheets += [each for each in make() if kind != "teams" or each not in job.sheets]
            except NothingToPrint as reason:
                reasons.setdefault(str(reason), []).append(names)
        for why, where in reasons.items():
            whose = f" of {listing(where)}" if len(sections) > 1 else ""
            job.left_out.append(f"{LABELS[kind]}{whose}: {why}")
    return job


def _parts(order: Order, kind: str, sections: Sequence[Section]) -> Iterator[tuple[str, Callable[[], Iterable[Sheet]]]]:
    together = []
    for section in sections:
        if not section.entries:
            yield section.name, _no_players
        elif kind in _OF_A_SECTION:
            yield section.name, partial(_OF_A_SECTION[kind], order, section.id)
        elif order.options.one_list and (kind == "check-in" or len(section.rounds) >= (order.options.round or 1)):
            together.append(section.id)
        else:
            yield section.name, partial(_BY_SURNAME[kind], order, [section.id])
    if together:
        yield "", partial(_BY_SURNAME[kind], order, together)


def _no_players() -> list[Sheet]:
    raise NothingToPrint("There are no players yet.")
