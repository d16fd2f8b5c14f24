"""How soon the command answers, and the app."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from tdtool.actions.tournament_list import tournament_list
from tdtool.store.events import FILE_NAME, EventStore
from tests.benchmarks import commands
from tests.benchmarks.case import Case
from tests.benchmarks.made_up import swiss


def stored(folder, tournaments):
    """Each has 60 players and nine rounds."""
    names = [f"Made-up Open {number}" for number in range(1, tournaments + 1)]
    with closing(EventStore(folder / "stored" / FILE_NAME)) as store:
        for name in names:
            store.create(name, "create", replace(swiss(60), name=name), "Created")
        tournament_list(store, folder / "stored")  # as the app does with each backup
    with closing(sqlite3.connect(folder / "stored.sqlite")) as db, db:
        db.execute("CREATE TABLE events (name)")
        db.executemany("INSERT INTO events VALUES (?)", [(name,) for name in names])


CASES = [
    Case(
        "start-help",
        "`tdtool --help`",
        None,
        "",
        None,
        commands.tdtool_help,
        commands.click_help,
        "A bare click command",
        same_answer=False,
    ),
    Case(
        "start-page",
        "From start to the first page",
        10,
        "tournaments",
        stored,
        commands.tdtool_serves,
        commands.waitress_serves,
        "Bare Flask under waitress",
    ),
]
