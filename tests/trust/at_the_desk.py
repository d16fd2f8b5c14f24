"""A running tdtool as a page's script meets it, and its data as SQLite alone reads it. All players are made up."""

import json
import os
import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

from tdtool.store.events import FILE_NAME, EventStore
from tdtool.store.journal import new_key

IN_FULL = bool(os.environ.get("TDTOOL_TEST_WHOLE_CORPUS"))
STORED_AS = {"1-0": ["win", "loss"], "0-1": ["loss", "win"], "½-½": ["draw", "draw"]}


class Tab:
    """Raises OSError or HTTPException if the server goes away."""

    def __init__(self, server, token):
        self._connection, self._token = HTTPConnection("127.0.0.1", server.port, timeout=60), token

    def ask(self, path, body=None, kind="application/json"):
        headers = {"Content-Type": kind, "X-CSRF-Token": self._token} if body else {}
        self._connection.request("POST" if body else "GET", path, body, headers)
        response = self._connection.getresponse()
        return response, response.read().decode()

    def enter(self, event_id, game, result, version, key=None):
        change = {"key": key or new_key(), "version": version, "game": game, "result": result}
        return json.loads(self.ask(f"/t/{event_id}/1/result", json.dumps(change))[1])

    def submit(self, path, **form):
        return self.ask(path, urlencode({"key": new_key(), **form}), "application/x-www-form-urlencoded")[0]

    def close(self):
        self._connection.close()


def stored_in(folder, *events):
    """Their ids and versions."""
    with closing(EventStore(folder / FILE_NAME)) as store:
        return {each.id: each.version for each in (store.create(new_key(), "create", e, "Created") for e in events)}


def on_disk(path):
    """By event and game: the round, White, Black, and the result as a list or None. The file must check clean."""
    with closing(sqlite3.connect(path, timeout=30)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        rows = db.execute("SELECT event, body FROM records WHERE kind = 'game'").fetchall()
    games = {}
    for event_id, body in rows:
        record = json.loads(body)
        game, result = record["part"], record["part"]["result"]
        sides = result and [result["white"], result["black"]]
        games[event_id, game["id"]] = (record["round"], game["white"], game["black"], sides)
    return games
