"""`python -m tdtool.cli.reproduce FILE`, for whoever receives a bug report. A director has no use for it."""

from typing import BinaryIO

import click

from tdtool.actions.bug_report import reproduced
from tdtool.errors import BadInput


@click.command()
@click.argument("file", type=click.File("rb"))
def reproduce(file: BinaryIO) -> None:
    """Pair the field of a bug report with both Dutch engines. Exits with 1 if they differ."""
    try:
        outcomes = reproduced(file.read())
    except BadInput as error:
        raise click.UsageError(str(error)) from error
    for each in outcomes:
        click.echo(
            f"{each.engine} {each.version}: {each.trouble or each.games}{f' bye {each.bye}' if each.bye else ''}"
        )
    same = len({(frozenset(each.games.split()), each.bye, each.trouble) for each in outcomes}) == 1
    click.echo("They agree." if same else "They differ.")
    raise SystemExit(0 if same else 1)


if __name__ == "__main__":
    reproduce()
