"""The cells of a table's row that describe a player."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from tdtool.errors import BadInput
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.tables.column_kinds import SILENT, read_as
from tdtool.formats.tables.column_values import Cells, settle
from tdtool.formats.tables.name_cells import without_marks, without_title
from tdtool.formats.tables.rating_cells import (
    ask_about_unreadable_ratings,
    fill_ratings,
    restore_ratings,
    warn_of_low_ratings,
    warn_of_uncounted_games,
)
from tdtool.formats.tables.stray_cells import put_in_place
from tdtool.formats.tables.table import Row, Table
from tdtool.formats.tables.withdrawal_marks import ask_about_withdrawals
from tdtool.tournament.fields import FIELDS, Player, in_filling_order, says_paid, with_field
from tdtool.tournament.model import Entry, Person
from tdtool.tournament.notation import listing
from tdtool.tournament.values import fold

# A bad value in one of these would make a pairing or a rating wrong. In the others it is left out with a warning.
ESSENTIAL = {
    "name",
    "rating",
    "assigned",
    "games",
    "k",
    "peak",
    "floor",
    "club_rating",
    "deviation",
    "volatility",
    "withdrawn_from",
}
PERSONAL = {key for key, field in FIELDS.items() if field.owner == "person"}
HALVES = ("particle", "last_name", "second_surname"), ("first_name", "middle_name")
LOWEST_WITH_A_TITLE = 1600
BLANK = Person(0, ""), Entry(0, 0, 0)


def players_of(table: Table, rows: Sequence[Row], source: str, warnings: list[str], inquiry: Inquiry) -> list[Player]:
    """A player for each row. Ids and pairing numbers count from 1."""
    cells = cells_of(table, rows, warnings, inquiry)
    ask_about_unreadable_ratings(cells)
    warn_of_low_ratings(cells)
    warn_of_uncounted_games(cells)
    ask_about_withdrawals(cells)
    players = list(_players(cells, source))
    for row, (person, entry) in zip(cells.rows, players, strict=True):
        if person.title and entry.rating and entry.rating < LOWEST_WITH_A_TITLE and not table.cell(row, "title"):
            text = (
                f"{person.title} in {cells.where(row, 'name')} was taken for a title, but the rating is {entry.rating}."
            )
            cells.doubt(text, row, "name")
    return players


def cells_of(table: Table, rows: Sequence[Row], warnings: list[str], inquiry: Inquiry) -> Cells:
    """Each row's texts, in a form that needs neither its column nor its neighbours to be understood."""
    rows = put_in_place(table, rows, warnings, inquiry)
    cells = Cells(table, rows, [texts_of(table, row) for row in rows], warnings, inquiry)
    settle(cells)
    restore_ratings(cells)
    fill_ratings(cells)
    return cells


def texts_of(table: Table, row: Row, *, titles_in_names: bool = True) -> dict[str, str]:
    """The row's text for each roster field that the table has."""
    cells = dict(zip(table.meanings, row.cells, strict=True))
    texts = {"name": "", **{meaning: text for meaning, text in cells.items() if meaning in FIELDS}}
    if phone := cells.get("phone"):
        texts["contact"] = ", ".join(filter(None, [texts.get("contact"), phone]))
    if not texts["name"]:
        halves = (" ".join(filter(None, map(cells.get, half))) for half in HALVES)
        texts["name"] = ", ".join(half for half in halves if half)
    if titles_in_names:
        with_team = "name" in cells and table.headings[table.meanings.index("name")].lower().endswith("(team)")
        with_team = with_team or any("Cross Table" in title.text for title in table.above[:3])
        texts["name"], team = without_marks(texts["name"], with_team=with_team)
        if team and not texts.get("club"):
            texts["club"] = team
        name, title = without_title(texts["name"])
        if title and (texts.get("title", "").lower() in SILENT or read_as("title", texts["title"]) == title):
            texts |= {"name": name, "title": title}
    return texts


def namesakes(people: list[Person]) -> list[str]:
    names = Counter(fold(person.name) for person in people)
    found = {"name": list(dict.fromkeys(person.name for person in people if names[fold(person.name)] > 1))}
    for key in ("fide_id", "uschess_id"):
        ids = Counter(getattr(person, key) for person in people)
        found[FIELDS[key].label] = [each for each, count in ids.items() if each and count > 1]
    return [
        f"More than one player has the {what} {listing(same)}. All were kept." for what, same in found.items() if same
    ]


def _players(cells: Cells, source: str) -> Iterator[Player]:
    # Most columns have few different texts, and a frozen entry is slow to fill in field by field.
    parse, entry_of = cache(lambda key, text: FIELDS[key].parse(text)), cache(partial(_entry, source))
    for number, (row, texts) in enumerate(zip(cells.rows, cells.texts, strict=True), start=1):
        details, faults = dict[str, Any](), dict[str, BadInput]()
        for key, text in texts.items():
            if key in PERSONAL and (text or key == "name"):
                try:
                    details[FIELDS[key].attribute] = parse(key, text)
                except BadInput as error:
                    faults[key] = error
        entry, others = entry_of(*(each for each in texts.items() if each[1] and each[0] not in PERSONAL))
        for key, fault in (faults | others).items():
            if key in ESSENTIAL:
                raise BadInput(f"{cells.where(row, key)}: {fault}") from fault
            cells.doubt(f"Left out of {cells.where(row, key)}: {fault}", row, key)
        yield Person(number, **details), replace(entry, id=number, person=number, number=number)


def _entry(source: str, *texts: tuple[str, str]) -> tuple[Entry, dict[str, BadInput]]:
    player, faults = BLANK, {}
    for key, text in in_filling_order(dict(texts)):
        # Swiss-Manager gives an unrated player a K of 0.
        if not (key == "paid" and says_paid(text)) and (key, text) != ("k", "0"):
            try:
                player = with_field(player, key, text, source)
            except BadInput as error:
                faults[key] = error
    return player[1], faults
