"""Made-up names that are markup, SQL, a formula, several lines, terminal codes and right-to-left text at once."""

from dataclasses import fields, is_dataclass, replace
from itertools import count

from tdtool.tournament.model import ASSIGNED, Entry, Event, Game, Penalty, Person, PrizePaid, Section
from tdtool.tournament.prize_fund import Category
from tdtool.tournament.teams import Team

MARKUP, RICH_MARKUP, LAST_WORD = "<i id=x>", "[b]", "שלום"
ESCAPE, OVERRIDE = "\x1b", "\u202e"
BEGINNINGS = ("=1+", "אב ", "@A", "+", "-", "علي ")
FREE_TEXTS = {
    Event: ("name", "place", "arbiter", "time_control"),
    Section: ("name", "time_control"),
    Person: ("name",),
    Game: ("note",),
    Team: ("name", "nickname"),
    Penalty: ("reason",),
    PrizePaid: ("prize",),
    Category: ("name",),
}


def typed(number):
    """What is left of `raw` on one line. Its first 33 characters, which TRF keeps, tell it from the others."""
    beginning = BEGINNINGS[number % len(BEGINNINGS)]
    return f"{beginning}{number} Made-up {MARKUP}\"');DROP TABLE records;--{RICH_MARKUP} {LAST_WORD}"


def raw(number):
    return typed(number).replace(" Made-up", f"{ESCAPE}\r\nMade-up").replace(LAST_WORD, OVERRIDE + LAST_WORD)


def in_a_tag(number):
    """As the value of a PGN tag, which cannot hold a line break. With many escapes a file is taken for no text."""
    return raw(number).replace(ESCAPE, "").replace("\r\n", " ").replace('"', '\\"')


def awkward(event, first=100):
    """With such a text wherever one can stand. Person n is named `raw(n)`, and three clubs share the players."""
    numbers = count(first)

    def filled(part):
        if isinstance(part, tuple):
            return tuple(map(filled, part))
        if not is_dataclass(part):
            return part
        values = {each.name: filled(getattr(part, each.name)) for each in fields(part)}
        values |= {name: raw(next(numbers)) for name in FREE_TEXTS.get(type(part), ())}
        # A file is refused if a player's other details are not as a form would leave them.
        if isinstance(part, Entry) and part.id == 5:
            values |= {"rating_source": ASSIGNED, "assigned_from": typed(97)}
        if isinstance(part, Person):
            values |= {"contact": typed(part.id), "family": part.family and typed(96)}
            values |= {"name": raw(part.id), "club": raw(90 + part.id % 3)}
        return replace(part, **values)

    return replace(filled(event), deputies=(raw(98),), details=replace(event.details, city=typed(99)))
