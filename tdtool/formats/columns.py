"""Finding the table in a sheet: its heading row, and what each column means."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from tdtool.errors import BadInput
from tdtool.formats.sheets import Sheet, column_letters
from tdtool.tournament.fields import FIELDS, MAX_ROUNDS, parse_grade
from tdtool.tournament.values import NOTHING, TITLES, UNRATED, fold, parse_rating, tidy

IGNORED, ROUND = "", "round"
# What a column can be, and how the preview calls it.
MEANINGS = {
    IGNORED: "Leave out",
    "no": "Pairing number",
    "last_name": "Surname",
    "first_name": "First name",
    **{key: field.label for key, field in FIELDS.items()},
    "phone": "Phone",
    "section": "Section",
    ROUND: "A round's games",
    "points": "Points",
}
# Headings in lower case without accents or spaces. Where two columns fit, the earlier word wins.
HEADINGS = {
    "no": "no sno startno startnumber startrank pairingnumber pairingno tpn nr snr stnr noini num number pair #",
    "name": "name fullname playername player playersname participant spieler nom nombre nome naam",
    "last_name": "surname lastname familyname last nachname apellidos apellido cognome achternaam nazwisko prijmeni",
    "first_name": "firstname givenname forename first vorname prenom voornaam imie jmeno",
    "rating": "rating rtg elo rtng rtgi fiderating fideelo elofide elorating fidertg standardrating uscfrating "
    "uschessrating regularrating currentrating prerating rtgn nationalrating dwz",
    "title": "title fidetitle tit titel titre titulo",
    "federation": "fed federation country nation land pais",
    "fide_id": "fideid idfide fideno fidenumber fidecode fin",
    "uschess_id": "uschessid uscfid uscfno uscfnumber",
    "born": "birth born birthdate dateofbirth dob birthyear yearofbirth yob birthday bday geburtsdatum narozen",
    "sex": "sex gender sexo",
    "club": "club clubcity team school verein klub clube clubecidade",
    "state": "state",
    "expires": "expires expiry expiration expirationdate expirydate expdate uscfexpiration membershipexpires",
    "byes": "byes byerounds bye requestedbyes",
    "withdrawn_from": "outfrom",
    "games": "games ratedgames gamesplayed",
    "k": "k kfactor",
    "peak": "peak peakrating",
    "floor": "floor ratingfloor",
    "club_rating": "clubrating clubelo",
    "deviation": "rd deviation ratingdeviation",
    "volatility": "volatility",
    "assigned": "assigned assignedrating",
    "assigned_from": "assignedfrom",
    "grade": "schoolgrade gradelevel grade gr grd",
    "family": "family familycode familyid household",
    "contact": "contact email emailaddress mail contactemail parentemail",
    "phone": "phone phonenumber telephone tel mobile cell cellphone telefon",
    "fixed_table": "fixedtable fixedboard",
    "exempt_from_bye": "nooddbye nobye exemptfrombye",
    "paid": "paid amountpaid feepaid feespaid entryfeepaid",
    "section": "section",
    "points": "pts points score total",
}
_KNOWN = {word: (meaning, rank) for meaning, words in HEADINGS.items() for rank, word in enumerate(words.split())}
_ROUND_HEADING = re.compile(r"(?:r|rd|rnd|round|runde|ronde|ronda)([0-9]{1,2})|([0-9]{1,2})(?:rd|round)")
HEADING_SEARCH_ROWS = 60


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as the spreadsheet counts
    cells: list[str]


@dataclass(frozen=True)
class Table:
    sheet: str
    headings: list[str]  # all empty when there is no heading row
    meanings: list[str]
    rows: list[Row]
    warnings: list[str]

    @property
    def has_names(self) -> bool:
        return "name" in self.meanings or "last_name" in self.meanings

    @cached_property
    def round_columns(self) -> dict[int, int]:
        """Each round's column. Rounds go by their headings where these name them, else from left to right."""
        columns = [index for index, meaning in enumerate(self.meanings) if meaning == ROUND]
        named = [_round_of(self.headings[index]) or 0 for index in columns]
        usable = all(named) and len(set(named)) == len(named)
        return dict(zip(named if usable else range(1, len(columns) + 1), columns, strict=True))

    def where(self, row: Row, column: int | None = None) -> str:
        place = f"sheet {self.sheet}, row {row.number}" if self.sheet else f"row {row.number}"
        return place if column is None else f"{place}, column {self.headings[column] or column_letters(column)}"

    def understood_as(self, meanings: Sequence[str]) -> "Table":
        return replace(self, meanings=list(meanings), warnings=[])


def find_table(sheet: Sheet) -> Table:
    """The sheet's table. Where no column of names was found, `has_names` is false."""
    filled = [(number, [tidy(cell) for cell in row]) for number, row in enumerate(sheet.rows, start=1)]
    filled = [(number, cells) for number, cells in filled if any(cells)]
    width = max((index + 1 for _, cells in filled for index, cell in enumerate(cells) if cell), default=0)
    rows = [Row(number, (cells + [""] * width)[:width]) for number, cells in filled]
    scores = [_heading_score(row.cells) for row in rows[:HEADING_SEARCH_ROWS]]
    if not any(scores):
        return _by_content(sheet.name, rows, width)
    top = scores.index(max(scores))
    headings = rows[top].cells
    body = [row for row in rows[top + 1 :] if row.cells != headings]
    meanings, warnings = _meanings(headings, body)
    for index, heading in enumerate(headings):
        values = {row.cells[index] for row in body} - {""}
        if not heading and "title" not in meanings and values and values <= set(TITLES):
            meanings[index] = "title"
    return Table(sheet.name, headings, meanings, body, [*sheet.warnings, *warnings])


def _key(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", fold(heading))


def _known(heading: str) -> tuple[str, int] | None:
    return _KNOWN.get(_key(heading)) or _KNOWN.get(_key(re.sub(r"\(.*\)", "", heading)))


def _round_of(heading: str) -> int | None:
    match = _ROUND_HEADING.fullmatch(_key(heading))
    number = int(match[1] or match[2]) if match else 0
    return number if 1 <= number <= MAX_ROUNDS else None


def _heading_score(cells: list[str]) -> int:
    meanings = {known[0] for cell in cells if (known := _known(cell))}
    return len(meanings) if meanings & {"name", "last_name"} or meanings >= {"family", "first_name"} else 0


def _meanings(headings: list[str], body: list[Row]) -> tuple[list[str], list[str]]:
    meanings = [ROUND if _round_of(heading) else IGNORED for heading in headings]
    bare = [index for index, heading in enumerate(headings) if heading.isdigit()]
    if len(bare) > 1 and [headings[index] for index in bare] == [str(n + 1) for n in range(len(bare))]:
        meanings = [ROUND if index in bare else meaning for index, meaning in enumerate(meanings)]
    warnings = []
    for (meaning, _), index in sorted(_candidates(headings, body)):
        if meaning in meanings:
            used = headings[meanings.index(meaning)]
            warnings.append(
                f"Two columns could be the {MEANINGS[meaning]}: “{used}” was used, not “{headings[index]}”."
            )
        else:
            meanings[index] = meaning
    if "name" in meanings and ("first_name" in meanings) != ("last_name" in meanings):
        # "Name" beside one half of the name is the other half.
        meanings[meanings.index("name")] = "last_name" if "first_name" in meanings else "first_name"
    if "rating" not in meanings and "club_rating" in meanings:
        meanings[meanings.index("club_rating")] = "rating"
    unknown = [each for each, meaning in zip(headings, meanings, strict=True) if each and meaning == IGNORED]
    if "rating" not in meanings and unknown:
        warnings.append(f"No column was recognised as the rating. Left out: {', '.join(unknown[:8])}.")
    return meanings, warnings


def _candidates(headings: list[str], body: list[Row]) -> list[tuple[tuple[str, int], int]]:
    """What each known heading means here, and its column. Two of them can mean two things."""
    known = {index: found for index, heading in enumerate(headings) if (found := _known(heading))}
    meanings = {meaning for meaning, _ in known.values()}
    for index, (meaning, _) in list(known.items()):
        cells = [row.cells[index] for row in body if fold(row.cells[index]) not in NOTHING | UNRATED]
        if meaning == "grade" and 2 * _count_read(parse_grade, cells) < len(cells):
            # In England a grade is a rating, such as 150 or 1850.
            del known[index]
            if "rating" not in meanings and _count_read(parse_rating, cells) == len(cells):
                known[index] = "rating", 0
        elif _key(headings[index]) == "family" and "first_name" in meanings and not meanings & {"name", "last_name"}:
            known[index] = "last_name", 0
    return [(found, index) for index, found in known.items()]


def _count_read(parse: Callable[[str], object], cells: Collection[str]) -> int:
    count = 0
    for text in cells:
        with suppress(BadInput):
            parse(text)
            count += 1
    return count


def _by_content(sheet: str, rows: list[Row], width: int) -> Table:
    """With no heading that we know, a list is taken for a roster only if it has names and ratings."""

    def first_column(pattern: str, share: float) -> int | None:
        counts = (sum(bool(re.fullmatch(pattern, row.cells[index])) for row in rows) for index in range(width))
        return next((index for index, count in enumerate(counts) if count >= max(2, share * len(rows))), None)

    headings, rating = [""] * width, first_column(r"[1-9]\d\d|[12]\d{3}", 0.5)
    if rating is not None and fold(top := rows[0].cells[rating]) not in NOTHING | UNRATED and not top[0].isdigit():
        headings, rows = rows[0].cells, rows[1:]
    name = first_column(r"[^\W\d]\D*[ ,]\D+", 0.8)
    meanings, warnings = [IGNORED] * width, []
    if name is not None and rating is not None and not any(headings):
        meanings[name], meanings[rating] = "name", "rating"
        warnings.append(
            f"There are no headings: column {column_letters(name)} was read as the name "
            f"and column {column_letters(rating)} as the rating."
        )
    return Table(sheet, headings, meanings, rows, warnings)
