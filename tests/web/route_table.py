"""An address for each of the director's routes. They come from the route table, so a new route is covered too."""

import re
from dataclasses import replace

from tdtool.forecast.choices import Choices
from tdtool.formats.pgn.games import read_one_game
from tdtool.rating.club import postings
from tdtool.rating.club.model import Speed
from tests.clubs import Books, june
from tests.reviewing import FOOLS_MATE


def store_of(app):
    return app.extensions["events"]


def addresses(app, method, event):
    stored = store_of(app).create("first-key", "create", event, "Created")
    books = Books()
    books.rate(event, stored.id, members={person.id: 0 for person in event.people})
    books.play(1, "1-0", 2)
    books.apply(postings.post_adjustment(books.club, june(3), Speed.STANDARD, 1, 25, event.name))
    store_of(app).club.replace_with("club-key", books.club, event.name)
    store_of(app).back_up()
    values = {"event_id": stored.id, "section_id": 1, "number": 1, "extension": "xlsx", "filename": "tdtool.css"}
    values |= {"source": 1, "game_id": 1, "step": "refresh", "topic": "results", "picture": "results.png"}
    game = replace(read_one_game(FOOLS_MATE).game, white=event.name, tags={"Event": event.name})
    values["review_id"] = app.extensions["reviewer"].request(game).id
    values["key"] = app.extensions["matches"].keep("match-key", Choices((event.name, event.name), games=4, results="1"))
    for rule in app.url_map.iter_rules():
        name = "tabulator.js" if rule.rule.startswith("/library") else store_of(app).backups.all()[0].name
        if method in rule.methods:
            yield re.sub(r"<(?:[^:>]+:)?(\w+)>", lambda part, name=name: str(values.get(part[1], name)), rule.rule)
