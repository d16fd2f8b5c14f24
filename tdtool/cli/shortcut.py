from pathlib import Path

import click

from tdtool.cli.serve import USUAL_PORT, data_option, port_option
from tdtool.errors import BadInput
from tdtool.outside.shortcuts import make_shortcuts
from tdtool.store.trouble import cause_of


@click.command()
@data_option
@port_option
def shortcut(data: Path | None, port: int) -> None:
    """Put a shortcut to the app on the desktop and in the system's menu."""
    # With -P, nothing in the folder that it starts in can pass for a module.
    arguments = ["-P", "-m", "tdtool", "serve", "--no-terminal"]
    arguments += ["--data", str(data.resolve())] if data else []
    arguments += ["--port", str(port)] if port != USUAL_PORT else []
    try:
        made = make_shortcuts(arguments)
    except OSError as error:
        path = Path(error.filename or "The shortcut")
        raise BadInput(f"{path} cannot be written: {cause_of(path, error)}.") from error
    for path in made:
        click.echo(f"Made {path}")
    click.echo("Open it to start tdtool. “Quit”, at the top of every page, stops it.")
