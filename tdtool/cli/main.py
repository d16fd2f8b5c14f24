"""The `tdtool` command. It imports only the module of the command that was asked for."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from tdtool import __version__
from tdtool.errors import NoLegalPairing, TdtoolError

COMMANDS = {
    "serve": "Start the app and open it in the browser.",
    "shortcut": "Put a shortcut to the app on the desktop.",
    "players": "List the players of a roster or a tournament.",
    "pair": "Pair a round.",
    "check": "Check pairings against the FIDE Dutch system.",
    "standings": "Rank the players, with tie-breaks.",
    "rate": "Compute rating changes.",
    "norms": "Compute performances and FIDE title norms.",
    "convert": "Write a tournament in another format.",
    "review": "Review games: accuracy, win% and blunders.",
    "insights": "Say what a player's games show: clock, openings, drift.",
    "openings": "Score the games that reached a position, and each next move.",
    "match": "Forecast a match, and fit and test the model behind it.",
    "chances": "Simulate the rest of a tournament: first place and prizes.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"tdtool.cli.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TdtoolError as error:
            from tdtool.cli.output import say

            say(f"Error: {error}", err=True)
            ctx.exit(1 if isinstance(error, NoLegalPairing) else 2)


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tdtool")
@click.pass_context
def tdtool(ctx: click.Context) -> None:
    """Pair, rank and rate chess tournaments. With no command, start the app."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(import_module("tdtool.cli.serve").serve)


def main() -> None:
    # A Windows pipe has a code page that lacks most players' names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Loading modules and reading an event make many objects and no garbage; at the exit, none is worth collecting.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    tdtool(prog_name="tdtool")
