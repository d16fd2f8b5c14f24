"""The columns of a roster. The grid, a paste and a file all fill a player in through these."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tdtool.errors import BadInput
from tdtool.tournament import values
from tdtool.tournament.bye_requests import parse_byes, show_byes
from tdtool.tournament.entry_rules import LAST_GRADE, Fee
from tdtool.tournament.listed import LIST_OF, is_from_a_list
from tdtool.tournament.model import ASSIGNED, EVERY_SYSTEM, Entry, Person
from tdtool.tournament.money import money_text, parse_cents

MAX_ROUNDS = 99
MAX_K = 800
MAX_TABLE = 9999
YES, NO = ("yes", "y", "x", "true"), ("no", "n", "false")


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    parse: Callable[[str], Any]
    attribute: str
    owner: str  # "person", "entry", or the rating system whose input it is
    show: Callable[[Any], str | int | float | None] = lambda value: value


def parse_k(text: str) -> int | None:
    return values.parse_whole(text, "a K factor", 1, MAX_K)


def parse_deviation(text: str) -> int | float | None:
    return values.parse_decimal(text, "a rating deviation", 1, 350)


def parse_volatility(text: str) -> int | float | None:
    with suppress(BadInput):
        if (volatility := values.parse_decimal(text, "a volatility", 0, 1)) != 0:
            return volatility
    raise BadInput(f"“{text[:40]}” is not a volatility: it must be above 0 and at most 1, such as 0.06.")


def parse_grade(text: str) -> int | None:
    """At school: K, which is 0, or 1 to 12, also as `5th` and `Grade 5`."""
    plain = values.plain_number(text).lower()
    if plain in values.NOTHING:
        return None
    if plain in ("k", "kg", "kindergarten"):
        return 0
    match = re.fullmatch(r"(?:grade ?)?([0-9]{1,2})(?:st|nd|rd|th)?(?: grade)?", plain)
    if not match or int(match[1]) > LAST_GRADE:
        raise BadInput(f"“{text[:40]}” is not a school grade: write K, or 1 to {LAST_GRADE}.")
    return int(match[1])


def grade_text(grade: int | None) -> str | int | None:
    return "K" if grade == 0 else grade


def _parse_yes(text: str) -> bool:
    plain = values.keyword(text)
    if plain not in {*YES, "1", *NO, "0", *values.NOTHING}:
        raise BadInput(f"“{text[:40]}” is neither yes nor no.")
    return plain in (*YES, "1")


def says_paid(text: str) -> bool:
    """In full, without the amount."""
    return values.keyword(text) in (*YES, "paid")


def _parse_paid(text: str) -> Fee:
    if says_paid(text):
        raise BadInput(f"“{text[:40]}” needs a fee under Check-in, Entry rules. Or write the amount.")
    nothing = values.keyword(text) in {*NO, "unpaid", *values.NOTHING}
    return Fee(paid=0 if nothing else parse_cents(unicodedata.normalize("NFKC", text)) or 0)


_parse_games = partial(values.parse_whole, what="a number of games", lowest=0, highest=99_999)
_parse_round = partial(values.parse_whole, what="a round", lowest=1, highest=MAX_ROUNDS)
_parse_table = partial(values.parse_whole, what="a table", lowest=1, highest=MAX_TABLE)

FIELDS = {
    "name": Field("Name", values.parse_name, "name", "person"),
    "rating": Field("Rating", values.parse_rating, "rating", "entry"),
    "title": Field("Title", values.parse_title, "title", "person"),
    "federation": Field("Fed", values.parse_federation, "federation", "person"),
    "fide_id": Field("FIDE ID", values.parse_id, "fide_id", "person"),
    "uschess_id": Field("US Chess ID", values.parse_id, "uschess_id", "person"),
    "born": Field("Birth", values.parse_born, "born", "person"),
    "sex": Field("Sex", values.parse_sex, "sex", "person"),
    "club": Field("Club", values.parse_text, "club", "person"),
    "state": Field("State", values.parse_text, "state", "person"),
    "expires": Field("Expires", values.parse_expiry, "expires", "person", lambda date: date and date.isoformat()),
    "byes": Field("Byes", parse_byes, "requested_byes", "entry", show_byes),
    "withdrawn_from": Field("Out from", _parse_round, "withdrawn_from", "entry"),
    "games": Field("Games", _parse_games, "games", EVERY_SYSTEM),
    "k": Field("K", parse_k, "k", EVERY_SYSTEM),
    "peak": Field("Peak", values.parse_rating, "peak", EVERY_SYSTEM),
    "floor": Field("Floor", values.parse_rating, "floor", EVERY_SYSTEM),
    "club_rating": Field("Club rating", values.parse_rating, "rating", "elo"),
    "deviation": Field("RD", parse_deviation, "deviation", "glicko2"),
    "volatility": Field("Volatility", parse_volatility, "volatility", "glicko2"),
    "assigned": Field("Assigned", values.parse_rating, "rating", "entry"),
    "assigned_from": Field("Assigned from", values.parse_text, "assigned_from", "entry"),
    "grade": Field("Grade", parse_grade, "grade", "person", grade_text),
    "family": Field("Family", values.parse_text, "family", "person"),
    "contact": Field("Contact", values.parse_text, "contact", "person"),
    "fixed_table": Field("Fixed table", _parse_table, "fixed_table", "entry"),
    "exempt_from_bye": Field("No odd bye", _parse_yes, "exempt_from_bye", "entry", lambda yes: "yes" if yes else None),
    "paid": Field("Paid", _parse_paid, "fee", "entry", lambda fee: money_text(fee.paid) if fee.paid else None),
}

Player = tuple[Person, Entry]


def field_value(player: Player, key: str) -> str | int | float | None:
    (person, entry), field = player, FIELDS[key]
    if key == "assigned" and entry.rating_source != ASSIGNED:
        return None
    owner = person if field.owner == "person" else entry if field.owner == "entry" else entry.own_inputs(field.owner)
    return field.show(getattr(owner, field.attribute))


def file_value(player: Player, key: str) -> str | int | float | None:
    """For a table that has the Assigned column too, so that its Rating can be the published one."""
    return player[1].published_rating if key == "rating" else field_value(player, key)


def in_filling_order(texts: Mapping[str, str]) -> list[tuple[str, str]]:
    """An assigned rating goes over the published one, wherever its column stands."""
    return sorted(texts.items(), key=lambda item: {"assigned": 1, "assigned_from": 2}.get(item[0], 0))


def with_field(player: Player, key: str, text: str, source: str) -> Player:
    """The player with one field set from `text`. `source` says where a rating came from."""
    (person, entry), field = player, FIELDS[key]
    change = {field.attribute: field.parse(text)}
    if field.owner == "person":
        return replace(person, **change), entry
    if key == "paid":
        return person, replace(entry, fee=replace(change["fee"], due=entry.fee.due))
    if key == "assigned" or (key == "rating" and entry.rating_source == ASSIGNED):
        return person, _with_assigned(entry, change["rating"], source)
    if key == "assigned_from" and change[key] and entry.rating:
        entry = _with_assigned(entry, entry.rating, source)
    if key in ("k", "games"):
        entry = _with_federation_inputs(entry, key, None)
    if field.owner != "entry":
        return person, entry.with_inputs(field.owner, replace(entry.own_inputs(field.owner), **change))
    if key == "rating" and change[key] != entry.rating:
        change["rating_source"] = source if change[key] else None
        if entry.rating is not None:
            entry = _with_federation_inputs(entry, key, change[key], only_if=entry.rating)
    if key == "rating" and (change[key] != entry.rating or values.rating_with_decimals(text)):
        entry = _with_exact_rating(entry, values.rating_with_decimals(text))
    player = person, replace(entry, **change)
    if key == "rating" and (games := values.provisional_games(text)) is not None:
        return with_field(player, "games", str(games), source)
    return player


def with_published_rating(entry: Entry, rating: int | None) -> Entry:
    """For an entry whose rating is assigned: the one that calculations start from. Its decimals stay if they fit."""
    return entry if rating == entry.published_rating else _with_exact_rating(entry, rating)


def _with_exact_rating(entry: Entry, rating: int | float | None) -> Entry:
    inputs = entry.own_inputs(EVERY_SYSTEM)
    return entry if rating == inputs.rating else entry.with_inputs(EVERY_SYSTEM, replace(inputs, rating=rating))


def _with_assigned(entry: Entry, rating: int | None, source: str) -> Entry:
    """With None the published rating is back. To assign the very rating that was typed says that there is none."""
    published = entry.published_rating
    if rating is None:
        if entry.rating_source != ASSIGNED:
            return entry
        return replace(entry, rating=published, rating_source=source if published else None, assigned_from=None)
    if rating == published and entry.rating_source != ASSIGNED and not is_from_a_list(entry.rating_source):
        published = None
    return with_published_rating(replace(entry, rating=rating, rating_source=ASSIGNED), published)


def _with_federation_inputs(entry: Entry, attribute: str, value: int | None, only_if: int | None = None) -> Entry:
    """A system's own input outranks the roster's, so what a list put there must make way for what is typed."""
    for system in entry.rating_inputs.keys() & LIST_OF.keys():
        inputs = entry.own_inputs(system)
        if only_if is None or abs((getattr(inputs, attribute) or 0) - only_if) <= 0.5:
            change: dict[str, Any] = {attribute: value}
            entry = entry.with_inputs(system, replace(inputs, **change))
    return entry
