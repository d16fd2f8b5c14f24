"""Bare Flask routes over SQLite. A page's cells are stored ready, so nothing is ranked or checked."""

import gzip
import itertools
import sqlite3

from flask import Flask, request

from tests.benchmarks.answers import names_in
from tests.benchmarks.kept import kept

TABLE = "<table>{% for row in rows %}<tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>{% endfor %}</table>"
PHONES = 500


def database(path, rows):
    path.unlink(missing_ok=True)
    db = sqlite3.connect(path)
    db.execute("PRAGMA synchronous=EXTRA")  # as safe as ours
    db.execute(f"CREATE TABLE rows ({', '.join(f'c{n}' for n in range(len(rows[0])))})")
    with db:
        db.executemany(f"INSERT INTO rows VALUES ({', '.join('?' * len(rows[0]))})", rows)
    return db


def with_table(label, folder):
    app, db = Flask(__name__), database(folder / "bare.sqlite", kept(folder, label))
    template = app.jinja_env.from_string(TABLE)
    return app, lambda: template.render(rows=db.execute("SELECT * FROM rows"))


def page(label, folder, _size, timed):
    app, draw = with_table(label, folder)
    app.add_url_rule("/", "page", draw)
    client = app.test_client()
    return names_in(timed(lambda: client.get("/").text))


def hall(folder, _size, timed):
    (app, draw), ready = with_table("standings", folder), []

    @app.get("/")
    def packed():
        if not ready:
            ready.append(gzip.compress(draw().encode(), 6))
        return ready[0], {"Content-Encoding": "gzip"}

    def crowd():
        for _ in range(PHONES):
            data = client.get("/", headers={"Accept-Encoding": "gzip"}).data
        return data

    client = app.test_client()
    return names_in(gzip.decompress(timed(crowd, before=ready.clear)).decode())


def save(folder, size, timed):
    app, db = Flask(__name__), database(folder / "bare.sqlite", [("",)] * (9 * size // 2))

    @app.post("/")
    def result():
        with db:
            changed = db.execute("UPDATE rows SET c0 = :result WHERE rowid = :game", request.json)
        return {"saved": changed.rowcount}

    client, games = app.test_client(), itertools.count(1)
    return bool(timed(lambda: client.post("/", json={"game": next(games), "result": "0-0"}).json)["saved"])
