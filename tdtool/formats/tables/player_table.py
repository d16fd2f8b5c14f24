"""A table with one player a row: a roster, or a crosstable if it has a column a round."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tdtool.errors import BadInput
from tdtool.formats.crosstables.section import read_section
from tdtool.formats.inquiry import Doubt, Inquiry
from tdtool.formats.reading import Reading, located, refuse_too_many_players, refuse_too_many_sections
from tdtool.formats.tables.headings import IGNORED, MEANINGS, ROUND
from tdtool.formats.tables.player_cells import namesakes, players_of
from tdtool.formats.tables.player_rows import player_rows
from tdtool.formats.tables.sign_ups import without_repeats
from tdtool.formats.tables.table import Row, Table
from tdtool.formats.tables.title_lines import with_titles
from tdtool.tournament.consistency import MAX_PLAYERS
from tdtool.tournament.fields import Player, says_paid
from tdtool.tournament.model import Event
from tdtool.tournament.values import fold, parse_name, parse_whole

PLACE = re.compile(r"[T=]?([0-9]{1,4})(?:[.=º°]|st|nd|rd|th| ?[-–] ?[0-9]{1,4}\.?)?")
NO_NAMES = "no column of players' names was found. A roster needs a heading such as Name, or Surname and First name"


def read_players(table: Table, name: str, source: str, inquiry: Inquiry) -> Reading:
    """The table as an event, called `name` unless it has a title. A Section column divides it into sections."""
    if not table.has_names:
        raise BadInput(NO_NAMES)
    if twice := [m for m, count in Counter(table.meanings).items() if count > 1 and m not in (IGNORED, ROUND)]:
        raise BadInput(f"more than one column is marked as {MEANINGS[twice[0]]}")
    warnings = list(table.warnings)
    rows = without_repeats(table, player_rows(table, warnings), inquiry)
    groups = _by_section(table, rows, inquiry)
    players = players_of(table, rows, source, warnings, inquiry)
    event = with_titles(Event(name, people=tuple(person for person, _ in players)), table.above)
    if len(groups) > 1:  # the first title may end with the first section's name
        event = replace(event, name=re.sub(rf"(?<=\S)(:| [-–]+) {re.escape(next(iter(groups)))}$", "", event.name))
    for section_name, places in groups.items():
        own_rows = [rows[place] for place in places]
        numbers = _pairing_numbers(table, own_rows, warnings)
        own: list[Player] = [
            (person, entry if entry.number == number else replace(entry, number=number))
            for (person, entry), number in zip((players[place] for place in places), numbers, strict=True)
        ]
        event = read_section(event, section_name, table, own_rows, own, warnings, inquiry)
    paid = (entry.id for (_, entry), row in zip(players, rows, strict=True) if says_paid(table.cell(row, "paid")))
    warnings = list(dict.fromkeys(warnings + namesakes(list(event.people))))
    return Reading(event, warnings, paid_up=frozenset(paid if "paid" in table.meanings else ()))


def pairing_number(table: Table, row: Row) -> int:
    with located(table.where(row, table.meanings.index("no"))):
        number = parse_whole(table.cell(row, "no").removesuffix("."), "a pairing number", 1, MAX_PLAYERS)
        if number is None:
            raise BadInput("the player has no number.")
    return number


def _by_section(table: Table, rows: Sequence[Row], inquiry: Inquiry) -> dict[str, list[int]]:
    """Each section's name, and its places among the rows."""
    if not rows:
        raise BadInput("it has headings but no players")
    written = _sections_written(table, rows, inquiry)
    unnamed, spellings = "No section" if any(written) else "Open", dict[str, str]()
    names = {text: parse_name(text or unnamed) for text in dict.fromkeys(written)}
    names = {text: spellings.setdefault(fold(name), name) for text, name in names.items()}
    groups = defaultdict(list)
    for place, text in enumerate(written):
        groups[names[text]].append(place)
    refuse_too_many_sections(len(groups))
    refuse_too_many_players(max(map(len, groups.values())))
    return groups


def _sections_written(table: Table, rows: Sequence[Row], inquiry: Inquiry) -> list[str]:
    """People write a section beside its first player alone."""
    written = [table.cell(row, "section") for row in rows]
    named = [fold(text) for text in written if text]
    if not written[0] or all(written) or not 1 < len(set(named)) == len(named):
        return written
    where = table.where(rows[written.index("")], table.meanings.index("section"))
    choices = {"above": "the section above", "none": "no section"}
    if inquiry.ask("empty-sections", f"Each section is named once, and {where} is empty.", choices, "above") == "none":
        return written
    for place, text in enumerate(written):
        written[place] = text or written[place - 1]
    return written


def _pairing_numbers(table: Table, rows: Sequence[Row], warnings: list[str]) -> list[int]:
    """Without a column for them, or where that holds places with ties, the rows are counted."""
    places = list(range(1, len(rows) + 1))
    if "no" not in table.meanings:
        return places
    texts = [table.cell(row, "no") for row in rows]
    if _are_places(texts, shared="points" in table.meanings):
        return places
    given = [pairing_number(table, row) if text else 0 for row, text in zip(rows, texts, strict=True)]
    free = iter(range(max(given) + 1, max(given) + len(rows) + 1))
    for place, row in enumerate(rows):
        if not given[place]:
            given[place] = next(free)
            text = f"The player in {table.where(row)} has no number, and was given No. {given[place]}."
            warnings.append(Doubt(text, row.number, table.meanings.index("no")))
    return given


def _are_places(texts: Sequence[str], *, shared: bool) -> bool:
    """Such as 1, 2, nothing, 4; and beside points, 1, 2, 2, 4 or 1, 2-3, 2-3, 4."""
    before = ""
    for place, text in enumerate(texts, start=1):
        match = PLACE.fullmatch(text)
        if text and not (match and int(match[1]) == place) and not (shared and text == before):
            return False
        before = text
    return True
