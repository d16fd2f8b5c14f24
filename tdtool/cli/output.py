"""What commands print: one JSON value or a table on stdout, warnings on stderr, and a workbook if asked."""

import json
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tdtool.errors import BadInput
from tdtool.formats.direction import in_order

if TYPE_CHECKING:
    from tdtool.formats.report import Report

GAP = "   "
LINE_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]+")
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value instead of a table.")


def _only_xlsx(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() != ".xlsx":
        raise BadInput(f"{path}: --output writes an Excel workbook, so its name must end in .xlsx.")
    return path


output_option = click.option(
    "--output", type=click.Path(path_type=Path), callback=_only_xlsx, help="Also write an Excel workbook."
)


def save_workbook(path: Path, title: str, reports: Iterable["Report"], details: Sequence[str] = ()) -> None:
    from tdtool.actions.files import save
    from tdtool.formats.workbook.sheet_writer import write_reports

    save(path, write_reports(title, reports, details))


def as_text(line: str) -> str:
    """One line that a terminal will only show. It obeys control characters, and a name from a file can hold any."""
    return in_order(line if line.isprintable() else CONTROLS.sub("", LINE_BREAKS.sub(" ", line)))


def say(text: str = "", *, err: bool = False) -> None:
    """For whatever may quote a file. Our own lines end in a bare line feed, and only those are kept."""
    click.echo("\n".join(map(as_text, re.split("(?<!\r)\n", text))), err=err)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, default=float))


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(as_text(f"Warning: {warning}"), err=True)


def print_table(
    title: str, headings: Sequence[str], rows: Iterable[Sequence[object]], *, left: Collection[str] = ()
) -> None:
    """Columns are aligned to the right, except those named in `left`. None is an empty cell."""
    title = as_text(title)
    cells = [["" if cell is None else as_text(str(cell)) for cell in row] for row in (headings, *rows)]
    if sys.stdout.isatty():
        _print_fitted(title, cells, left)
        return
    # A file or a pipe has no margin to fold names at, and rich takes longer over 500 boards than pairing them does.
    widths = [max(map(_width, column)) for column in zip_longest(*cells, fillvalue="")]
    lines = [
        GAP.join(
            cell + " " * (width - _width(cell)) if heading in left else " " * (width - _width(cell)) + cell
            for cell, width, heading in zip(row, widths, headings, strict=False)
        )
        for row in cells
    ]
    click.echo("\n".join([title, lines[0], "─" * _width(lines[0]), *lines[1:]]))


def print_report(report: "Report", title: str | None = None) -> None:
    left = [column.heading for column in report.columns if column.align == "left"]
    heading = report.heading if title is None else f"{title}. {report.heading}"
    print_table(heading, [column.heading for column in report.columns], report.texts(), left=left)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _print_fitted(title: str, cells: Sequence[Sequence[str]], left: Collection[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in cells[0]:
        table.add_column(Text(heading), justify="left" if heading in left else "right")
    for row in cells[1:]:
        table.add_row(*map(Text, row))
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 1000
    console.print(Text(title, style="bold"))
    console.print(table)
