"""The tables that a director pins up. Pages, the workbook and the HTML file all show these same cells."""

from collections.abc import Sequence

from tdtool.formats.kind_reports import kind_reports
from tdtool.formats.report import NAME, NO, NOTE, POINTS, RATING, Cell, Column, Report, tidied
from tdtool.formats.round_sheet import round_report
from tdtool.rating.systems import RatedSection, rate_section
from tdtool.standings.table import Standings, standings
from tdtool.standings.tiebreaks import Value
from tdtool.tournament import notation
from tdtool.tournament.cards import wall_chart
from tdtool.tournament.corrections import with_marks
from tdtool.tournament.model import Event, PairingSystem, Section

TITLE, FEDERATION = Column("Title", "center"), Column("Fed", "center")


def play_reports(event: Event, section: Section, posted: RatedSection | None = None) -> list[Report]:
    table = standings(event, section)
    rounds = (round_report(event, section, each) for each in section.rounds)
    own = kind_reports(event, section, posted)
    return [*own, crosstable_report(section, table), standings_report(table), *rounds]


def section_ratings(event: Event, section: Section, posted: RatedSection | None = None) -> list[RatedSection]:
    """Under each of the section's systems. `posted` is its club Elo as the club's ledger has it, if it is there."""
    computed = (system for system in section.rating_systems if not (posted and system == posted.system))
    return [*(rate_section(event, section, system) for system in computed), *filter(None, [posted])]


def standings_report(table: Standings) -> Report:
    columns = [Column("Rank"), NO, TITLE, NAME, RATING, FEDERATION, Column("Club", "left"), POINTS]
    rows: list[list[Cell]] = [
        [
            *(row.rank, row.entry.number, row.person.title, row.person.name, row.entry.rating),
            *(row.person.federation, row.person.club, row.points, *_totals(row.values), row.note),
        ]
        for row in table.rows
    ]
    report = Report(
        "standings",
        "Standings",
        f"Standings {table.heading}",
        [*columns, *_tiebreak_columns(table), NOTE],
        rows,
        table.legend,
        warnings=table.warnings,
    )
    return tidied(report, optional=("Title", "Fed", "Club", "Note"))


def crosstable_report(section: Section, table: Standings) -> Report:
    """In the order of pairing numbers, so that an opponent's number is easy to find."""
    rounds, cells = chart_cells(section)
    cells, marks = with_marks(section, cells)
    columns = [NO, TITLE, NAME, RATING, FEDERATION, *(Column(f"R{n}", "center") for n in range(1, rounds + 1))]
    rows: list[list[Cell]] = [
        [
            *(row.entry.number, row.person.title, row.person.name, row.entry.rating, row.person.federation),
            *cells[row.entry.id],
            *(row.points, row.rank, *_totals(row.values), row.note),
        ]
        for row in sorted(table.rows, key=lambda row: row.entry.number)
    ]
    report = Report(
        "crosstable",
        "Crosstable",
        f"Crosstable {table.heading}",
        [*columns, POINTS, Column("Rank"), *_tiebreak_columns(table), NOTE],
        rows,
        f"{notation.LEGEND}{marks} {table.legend}",
        warnings=table.warnings,
    )
    return tidied(report, optional=("Title", "Fed", "Note"))


def chart_cells(section: Section) -> tuple[int, dict[int, list[str]]]:
    """How many rounds a crosstable has columns for, and each entry's cells in them."""
    chart, numbers = wall_chart(section), section.numbers()
    rounds = max(section.total_rounds or 0, *(card[-1].round for card in chart.values() if card), 0)
    if section.system is PairingSystem.KNOCKOUT:  # nobody is absent: they are out
        chart = {entry: [line for line in card if not line.absent] for entry, card in chart.items()}
    return rounds, {entry: notation.round_cells(card, numbers, rounds) for entry, card in chart.items()}


def _totals(values: Sequence[Value]) -> list[Cell]:
    return [value.total for value in values]


def _tiebreak_columns(table: Standings) -> list[Column]:
    decimals = {"BH": 1, "SB": 2, **dict.fromkeys(["US-MM", "US-SOLKOFF", "US-CUM", "US-OPPCUM"], 1)}
    return [Column(each.code, decimals=decimals.get(each.kind, 0), hint=each.name) for each in table.tiebreaks]
