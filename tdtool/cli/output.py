"""What commands print: one JSON value or a table on stdout, warnings on stderr."""

import json
from collections.abc import Collection, Iterable, Sequence

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value instead of a table.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, default=float))


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def print_table(
    title: str, headings: Sequence[str], rows: Iterable[Sequence[object]], *, left: Collection[str] = ()
) -> None:
    """Columns are aligned to the right, except those named in `left`. None is an empty cell."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(Text(heading), justify="left" if heading in left else "right")
    for row in rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 1000  # a file or a pipe has no margin to fold names at
    console.print(Text(title, style="bold"))
    console.print(table)
