"""The director's pages and the hall's, each asked for just after a result was saved, so that nothing is remembered."""

import gzip
import secrets
from dataclasses import replace
from functools import cache, partial

from tdtool.formats import reports
from tdtool.formats.round_sheet import round_report
from tdtool.standings.table import standings
from tdtool.web.hall.app import create_hall_app
from tdtool.web.hall.deputy import Desk
from tdtool.web.hall.shelf import Shelf
from tests.benchmarks.answers import names_in
from tests.benchmarks.apps import app_with, text_of
from tests.benchmarks.case import Case
from tests.benchmarks.kept import keep, kept
from tests.benchmarks.made_up import PLAYERS, ROUNDS, swiss
from tests.benchmarks.peers import bare_flask

PEER = "Bare Flask and SQLite"


@cache
def inputs(folder, players):
    event = swiss(players)
    section = event.sections[0]
    table = standings(event, section)
    keep(folder, "event", event)
    keep(folder, "round", round_report(event, section, section.rounds[-1]).texts())
    keep(folder, "standings", reports.standings_report(table, places=True).texts())
    keep(folder, "crosstable", reports.crosstable_report(section, table, places=True).texts())


class Director:
    def __init__(self, event, folder):
        self.client, stored = app_with(event, folder)
        self.event_id, self.version, self.base = stored.id, stored.version, f"/t/{stored.id}/1"
        self.games = list(event.sections[0].rounds[-1].games)
        self.draw = next(game for game in self.games if game.result.white == game.result.black)

    def save(self, game, result):
        change = {"key": secrets.token_hex(), "version": self.version, "game": game.id, "result": result}
        self.version = self.client.post(f"{self.base}/result", json=change).json["saved"][-1]
        return self.version

    def change_and_change_back(self):
        for result in ("1-0", "½-½"):
            self.save(self.draw, result)

    def page(self, path, timed):
        return timed(lambda: text_of(self.client.get(f"{self.base}/{path}")), before=self.change_and_change_back)


def save(folder, _size, timed):
    director = Director(kept(folder, "event"), folder)
    first = director.version
    return timed(lambda: director.save(director.games.pop(), "0-0")) > first


def page(path, folder, _size, timed):
    return names_in(Director(kept(folder, "event"), folder).page(path, timed))


def norms(folder, _size, timed):
    """With 300 more rating points for all, and titles, so that much of the field are candidates."""
    event = kept(folder, "event")
    section = event.sections[0]
    entries = tuple(replace(entry, rating=entry.rating + 300) for entry in section.entries)
    titles = {entry.person: "GM" if entry.rating > 2550 else "IM" for entry in entries if entry.rating > 2400}
    people = tuple(replace(person, title=titles.get(person.id)) for person in event.people)
    event = replace(event, people=people).with_section(replace(section, entries=entries))
    assert names_in(Director(event, folder).page("norms", timed))


def hall(folder, _size, timed):
    director = Director(kept(folder, "event"), folder)
    store = director.client.application.extensions["events"]
    app = create_hall_app(Desk(store, director.event_id, None, None, ""), "localhost")
    client = app.test_client()

    def outdate():
        director.change_and_change_back()
        app.extensions["shelf"] = Shelf(store, director.event_id)  # the old one would keep its pages for a second

    def crowd():
        for _ in range(bare_flask.PHONES):
            data = client.get("/standings-1.html", headers={"Accept-Encoding": "gzip"}).data
        return data

    return names_in(gzip.decompress(timed(crowd, before=outdate)).decode())


def case(name, title, *sides):
    return Case(name, title, PLAYERS, "players", inputs, *sides)


def table_page(label, path):
    return case(f"page-{label}", f"The {label} page", partial(page, path), partial(bare_flask.page, label), PEER)


CASES = [
    case("save", "Save a result", save, bare_flask.save, PEER),
    table_page("round", f"rounds/{ROUNDS}"),
    table_page("standings", "standings"),
    table_page("crosstable", "crosstable"),
    case("page-norms", "The norms page", norms),
    case("hall", f"The hall's standings for {bare_flask.PHONES} phones", hall, bare_flask.hall, PEER),
]
