"""A table with one player a row: a roster, or a crosstable if it has a column a round."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction

from tdtool.errors import BadInput
from tdtool.formats.assembly import PlayerRow, assemble
from tdtool.formats.columns import IGNORED, MEANINGS, ROUND, Row, Table
from tdtool.formats.reading import Reading, located
from tdtool.tournament.consistency import MAX_PLAYERS
from tdtool.tournament.fields import FIELDS, Player, in_filling_order, says_paid, with_field
from tdtool.tournament.model import Entry, Event, Numbering, Person, Section
from tdtool.tournament.notation import listing, parse_cell
from tdtool.tournament.numbering import renumbered
from tdtool.tournament.values import FIDE_TITLES, fold, parse_name, parse_whole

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
TOTAL = re.compile(r"(grand |sub)?(totals?|sum|average|mean):?", re.IGNORECASE)
# Alone in its row, such a text is a note and not the name of an unrated player.
NOTE = re.compile(r".*(: |://|\d{4}|\d+ \w|©).*|(\S+ ){6,}.*|[*#].*|total .*|[\W_]+", re.IGNORECASE)
NO_NAMES = "no column of players' names was found. A roster needs a heading such as Name, or Surname and First name"


def read_players(table: Table, name: str, source: str) -> Reading:
    """The table as an event called `name`. A Section column divides it into sections."""
    if not table.has_names:
        raise BadInput(NO_NAMES)
    if twice := [m for m, count in Counter(table.meanings).items() if count > 1 and m not in (IGNORED, ROUND)]:
        raise BadInput(f"more than one column is marked as {MEANINGS[twice[0]]}")
    warnings = list(table.warnings)
    groups: dict[str, list[PlayerRow]] = defaultdict(list)
    spellings: dict[str, str] = {}
    unnamed = "No section" if any(cell(table, row, "section") for row in table.rows) else "Open"
    rows_by_id = dict(enumerate(player_rows(table, warnings), start=1))
    for player_id, row in rows_by_id.items():
        written = parse_name(cell(table, row, "section") or unnamed)
        group = groups[spellings.setdefault(fold(written), written)]
        if len(group) == MAX_PLAYERS:
            raise BadInput(f"it has more than {MAX_PLAYERS} players in a section")
        group.append(_player_row(table, row, player_id, len(group) + 1, source, warnings))
    if not groups:
        raise BadInput("it has headings but no players")
    people = sorted((row.person for rows in groups.values() for row in rows), key=lambda person: person.id)
    event = Event(name, people=tuple(people))
    for section_id, (section_name, rows) in enumerate(groups.items(), start=1):
        # Rounds refer to the table's own numbers, so those stay. A bare list is numbered by rating.
        given = "no" in table.meanings or ROUND in table.meanings
        section = Section(section_id, section_name, numbering=Numbering.GIVEN if given else Numbering.RATING)
        section = replace(section, planned_rounds=_planned_rounds(table, rows))
        section = assemble(section, rows, warnings, system_known=False, first_game=event.next_game_id())
        event = replace(event, sections=(*event.sections, section))
        event = event if given else renumbered(event, section_id)
    paid_up = frozenset(entry for entry, row in rows_by_id.items() if says_paid(cell(table, row, "paid")))
    return Reading(event, warnings + namesakes(people), paid_up=paid_up)


def player_rows(table: Table, warnings: list[str]) -> list[Row]:
    """The rows that hold a player. Totals and notes are left out, with a warning."""
    rows = []
    for row in table.rows:
        filled = [text for text in row.cells if text]
        name = texts_of(table, row)["name"]
        if len(filled) == 1 and filled[0] == cell(table, row, "no") and filled[0].isdigit():
            continue  # a numbered line that nobody filled in
        is_note = NOTE.fullmatch(name) if name else not filled[0].isdigit()
        if (len(filled) == 1 and is_note) or TOTAL.fullmatch(filled[0]):
            warnings.append(f"Left out {table.where(row)}, which is not a player: “{filled[0][:60]}”.")
        else:
            rows.append(row)
    return rows


def cell(table: Table, row: Row, meaning: str) -> str:
    return row.cells[table.meanings.index(meaning)] if meaning in table.meanings else ""


def texts_of(table: Table, row: Row, *, titles_in_names: bool = True) -> dict[str, str]:
    """The row's text for each roster field that the table has."""
    texts = {meaning: text for meaning, text in zip(table.meanings, row.cells, strict=True) if meaning in FIELDS}
    if phone := cell(table, row, "phone"):
        texts["contact"] = ", ".join(filter(None, [texts.get("contact"), phone]))
    halves = (cell(table, row, "last_name"), cell(table, row, "first_name"))
    name = texts.pop("name", "") or ", ".join(half for half in halves if half)
    title, _, rest = name.partition(" ")
    if titles_in_names and "title" not in texts and rest and title in (*FIDE_TITLES, "NM"):
        name, texts["title"] = rest, title
    return {"name": name, **texts}


def pairing_number(table: Table, row: Row) -> int:
    with located(table.where(row, table.meanings.index("no"))):
        number = parse_whole(cell(table, row, "no").removesuffix("."), "a pairing number", 1, MAX_PLAYERS)
        if number is None:
            raise BadInput("the player has no number.")
    return number


def namesakes(people: list[Person]) -> list[str]:
    names = Counter(fold(person.name) for person in people)
    found = {"name": list(dict.fromkeys(person.name for person in people if names[fold(person.name)] > 1))}
    for key in ("fide_id", "uschess_id"):
        ids = Counter(getattr(person, key) for person in people)
        found[FIELDS[key].label] = [each for each, count in ids.items() if each and count > 1]
    return [
        f"More than one player has the {what} {listing(same)}. All were kept." for what, same in found.items() if same
    ]


def _player_row(table: Table, row: Row, player_id: int, place: int, source: str, warnings: list[str]) -> PlayerRow:
    number = pairing_number(table, row) if "no" in table.meanings else place
    player: Player = Person(player_id, ""), Entry(player_id, player_id, number)
    for key, text in in_filling_order(texts_of(table, row)):
        if key == "paid" and says_paid(text):
            continue
        try:
            player = with_field(player, key, text, source) if text or key == "name" else player
        except BadInput as error:
            where = table.where(row, table.meanings.index(key) if key in table.meanings else None)
            if key in ESSENTIAL:
                raise BadInput(f"{where}: {error}") from error
            warnings.append(f"Left out of {where}: {error}")
    if any(fold(text) == "withdrawn" for text in row.cells):
        warnings.append(f"{player[0].name} is marked as withdrawn in {table.where(row)}, but is entered like the rest.")
    lines = []
    for round_number, column in table.round_columns.items():
        with located(table.where(row, column)):
            lines += parse_cell(row.cells[column], round_number)
    return PlayerRow(table.where(row), *player, lines, _points(cell(table, row, "points")))


def _points(text: str) -> Fraction | None:
    plain = text.replace(" ", "").replace("½", ".5").replace(",", ".")
    return Fraction(plain) if re.fullmatch(r"[0-9]{0,4}\.?[0-9]{1,4}", plain) else None


def _planned_rounds(table: Table, rows: list[PlayerRow]) -> int | None:
    """Columns for rounds to come tell how many there are, unless there is one only, added to hold byes."""
    last = max(table.round_columns, default=0)
    lines = [line for row in rows for line in row.lines]
    paired = max((line.round for line in lines if line.opponent), default=0)
    return last if last > paired + 1 or (last > paired and all(line.round < last for line in lines)) else None
