"""The hall's templates and static files. They know nothing of Flask, so the web site is drawn from the same ones."""

import hashlib
from collections.abc import Mapping
from functools import cache

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from tdtool.formats.assigned_ratings import is_assigned, with_assigned_marked
from tdtool.formats.direction import in_order
from tdtool.formats.report import NO, Column, Report
from tdtool.formats.round_sheet import game_kind, seat_note
from tdtool.shipped import shipped_folder
from tdtool.tournament import notation, spelling, unknowns
from tdtool.tournament.corrections import is_corrected
from tdtool.tournament.names import surname_first

SITE_FILES = ("hall/hall.css", "hall/find.js", "icon.svg")
HALL_FILES = (*SITE_FILES, "hall/updates.js", "hall/projector.js", "hall/deputy.js")
# What a phone held upright has no room for.
MINOR = {"No", "Title", "Rating", "Rated", "Fed", "Club", "Seed"}

Links = Mapping[tuple[str, str], int]  # an entry by its pairing number and name


def draw(template: str, **values: object) -> str:
    return in_order(_templates().get_template(f"hall/{template}").render(values))


@cache
def static_files(paths: tuple[str, ...] = HALL_FILES) -> dict[str, bytes]:
    """By the name under which the pages ask for them."""
    folder = shipped_folder("templates") / "static"
    return {path.rpartition("/")[2]: (folder / path).read_bytes() for path in paths}


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(shipped_folder("templates")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(
        notation=notation,
        unknowns=unknowns,
        game_kind=game_kind,
        seat_note=seat_note,
        is_assigned=is_assigned,
        with_assigned_marked=with_assigned_marked,
        is_corrected=is_corrected,
        surname_first=surname_first,
        other_spellings=_other_spellings,
        column_class=_column_class,
        table_rows=_table_rows,
        # In their addresses, so that a phone can keep the files for good and still gets a newer tdtool's.
        files_version=hashlib.sha256(b"".join(static_files().values())).hexdigest()[:8],
    )
    return templates


def _other_spellings(name: str) -> str:
    return " ".join(dict.fromkeys(spelling.spellings(name))) if spelling.has_other_spellings(name) else ""


def _column_class(report: Report, column: Column) -> str:
    minor = column.heading in MINOR or (report.kind == "round" and column.heading == "Pts")
    flags = {
        "strong": column.strong,
        "minor": minor and report.kind != "crosstable",
        "result": column.heading == "Result",
        "note": column.heading == "Note",
        "wraps": column.wraps,
    }
    return " ".join([column.align, *(name for name, is_set in flags.items() if is_set)])


def _table_rows(report: Report, links: Links) -> Markup:
    """A name leads to its player's card. Joined here, because a template's loop takes several times as long."""
    openings = [f'<td class="{_column_class(report, column)}">' for column in report.columns]
    numbering = [column == NO for column in report.columns]
    escaped, parts = cache(lambda text: str(escape(text))), []
    for row in report.texts():
        number = ""
        parts.append("<tr>")
        for opening, is_number, text in zip(openings, numbering, row, strict=True):
            number = text if is_number else number
            entry, safe = links.get((number, text)), escaped(text)
            parts.append(
                f'{opening}<a href="player-{entry}.html">{safe}</a></td>' if entry else f"{opening}{safe}</td>"
            )
        parts.append("</tr>\n")
    return Markup("".join(parts))
