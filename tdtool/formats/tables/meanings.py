"""What the columns of a roster or a crosstable mean, by their headings and their cells."""

import re
from collections import defaultdict

from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.tables import heading_words
from tdtool.formats.tables.column_kinds import Column, column_of, holds
from tdtool.formats.tables.column_values import NATIONAL_CLASS
from tdtool.formats.tables.headings import (
    BY_CELLS,
    IGNORED,
    NAME_PARTS,
    ROUND,
    SUGGESTED,
    heading_key,
    known_as,
    round_of,
    words_of,
)
from tdtool.formats.tables.table import Row, Table
from tdtool.formats.tables.unheaded import name_words
from tdtool.tournament.fields import YES
from tdtool.tournament.value_words import FEDERATIONS
from tdtool.tournament.values import fold, plain_number

Known = dict[int, tuple[str, int]]  # by column: its meaning and rank
START_NUMBERS = set(map(heading_key, heading_words.START_NUMBER.split()))
CODES = set(FEDERATIONS.values())
BARE_IDS = ("id", "id#", "idno", "idnumber", "playerid", "memberid", "membershipid", "membernumber")
NO_RATING = "No column was recognised as the rating."
# Nothing is paired or rated by these, so the likelier column is taken without a question.
UNDISPUTED = ("contact", "phone", "rank")


def by_headings(sheet: str, headings: list[str], body: list[Row]) -> Table:
    meanings = [ROUND if round_of(heading) else IGNORED for heading in headings]
    bare = [index for index, heading in enumerate(headings) if heading.isdigit()]
    if len(bare) > 1 and [headings[index] for index in bare] == [str(n + 1) for n in range(len(bare))]:
        meanings = [ROUND if index in bare else meaning for index, meaning in enumerate(meanings)]
    players = [row for row in body if not row.is_lone] or body  # a lone cell may be a note
    columns = [column_of(players, index) for index in range(len(headings))]
    known = {
        index: found
        for index, heading in enumerate(headings)
        if meanings[index] != ROUND and (found := _borne_out(heading, columns[index], len(players)))
    }
    known, warnings = _with_wide_name(known, headings, columns)
    known = _with_names_settled(_beside_the_others(known, headings, columns, meanings), headings, body)
    rivals = {}
    for meaning, indexes in _by_meaning(known, headings, columns, players).items():
        meanings[indexes[0]] = meaning
        if len(indexes) > 1 and meaning not in UNDISPUTED:
            rivals[meaning] = indexes
    if "rating" not in meanings and "club_rating" in meanings:
        meanings[meanings.index("club_rating")] = "rating"
        rivals = {"rating" if meaning == "club_rating" else meaning: each for meaning, each in rivals.items()}
    for index, heading in enumerate(headings):
        if not heading and "title" not in meanings and not meanings[index] and _are_titles(columns[index]):
            meanings[index] = "title"
        elif heading_key(heading) in BARE_IDS and (meaning := _bare_id(columns[index], headings, meanings)):
            meanings[index] = meaning
            warnings += [f"Column “{heading}” was read as the US Chess ID."] * (meaning == "uschess_id")
        elif heading_key(heading) in BARE_IDS and holds(columns[index], "fide_id") and "rating" in meanings:
            warnings.append(f"Column “{heading}” was left out, because it does not say whose IDs these are.")
        elif index not in known and _asks_for_byes(heading, columns[index]):
            warnings.append(f"Column “{heading}” was left out, because its cells name no rounds. Enter those byes.")
    unknown = [each for index, each in enumerate(headings) if each and not meanings[index] and index not in known]
    if "rating" not in meanings and unknown:
        warnings.append(f"{NO_RATING} Left out: {', '.join(unknown[:8])}.")
    return Table(sheet, headings, meanings, body, warnings, rivals)


def _are_titles(column: Column) -> bool:
    return holds([cell for cell in column if not NATIONAL_CLASS.fullmatch(cell)], "title")


def _with_wide_name(known: Known, headings: list[str], columns: list[Column]) -> tuple[Known, list[str]]:
    """Name can be merged over two columns: a title or a flag and the name, or the name's halves."""

    def mostly(index: int, words: range) -> bool:
        return 2 * sum(name_words(cell.title()) in words for cell in columns[index]) > len(columns[index])

    names = [index for index, (meaning, _) in known.items() if meaning in ("name", *NAME_PARTS)]
    if len(names) != 1 or known[left := names[0]][0] != "name" or headings[left + 1 : left + 2] != [""]:
        return known, []
    others, right = {index: each for index, each in known.items() if index != left}, left + 1
    if mostly(right, range(1, 7)) and (not columns[left] or _are_titles(columns[left])):
        return others | {right: known[left]} | ({left: ("title", SUGGESTED)} if columns[left] else {}), []
    is_other = any(holds(columns[right], each) for each in ("title", "sex")) or set(columns[right]) & CODES
    if mostly(left, range(1, 2)) and mostly(right, range(1, 3)) and not is_other:
        warning = f"Columns {column_letters(left)} and {column_letters(right)} were read as Surname and First name."
        return others | {left: ("last_name", 0), right: ("first_name", 0)}, [warning]
    return known, []


def _asks_for_byes(heading: str, column: Column) -> bool:
    found = known_as(heading, by_keywords=True)
    is_of_one_round = re.search("[0-9]", heading) and len(words_of(heading)) < 4  # and is read as that round
    return bool(found and found[0] == "byes" and not is_of_one_round) and any(cell.lower() in YES for cell in column)


def _borne_out(heading: str, column: Column, players: int) -> tuple[str, int] | None:
    """What the heading means above these cells."""
    found, key = known_as(heading, by_keywords=True), heading_key(heading)
    if found is None:
        return None
    meaning, rank = found
    if rank >= SUGGESTED:
        fitting = (each for each in BY_CELLS.get(key, (meaning,)) if holds(column, each) or not column)
        return next(((each, rank) for each in fitting), None)
    # In Poland a ranking is a rating, and in England a grade is.
    are_places = all(len(cell) < 5 and cell.isdecimal() and int(cell) <= players for cell in column)
    if meaning in ("rank", "grade") and key != "gr" and not are_places and holds(column, "rating"):
        return "rating", SUGGESTED
    # On a form, a title is Mr or Ms.
    if meaning in ("grade", "title") and column and not holds(column, meaning):
        return found if meaning == "title" and not holds(column, "salutation") else None
    return found


def _beside_the_others(known: Known, headings: list[str], columns: list[Column], meanings: list[str]) -> Known:
    """Without the columns that their neighbours show to mean something else."""
    found, rounds = {meaning for meaning, _ in known.values()}, meanings.count(ROUND)
    kept = {}
    for index, (meaning, rank) in known.items():
        key, column = heading_key(headings[index]), columns[index]
        is_group = key == "gr" and "federation" in found  # Swiss-Manager's; in the US it is the school grade
        counts_these_games = (
            meaning == "games"
            and ROUND in meanings[:index]
            and all(cell.isdecimal() and len(cell) < 3 and int(cell) <= rounds for cell in column)
        )
        # Beside rounds, a wrong number must stop the reading. In a roster it is a member's or a phone's.
        is_other_number = (
            meaning == "no" and not rounds and bool(column) and not holds([*map(plain_number, column)], "no")
        )
        # Chess-Results ends its list of all groups with a second Name, which is the group's.
        ends_with_group = index == len(headings) - 1 and headings[index] in headings[:index] and "no" in found
        if meaning == "name" and ends_with_group and len(set(column)) < len(column):
            kept[index] = "section", rank
        elif key == "family" and "first_name" in found and not found & {"name", "last_name"}:
            kept[index] = "last_name", 0
        elif not (is_group or counts_these_games or is_other_number or (key == "n" and ROUND in meanings[:index])):
            kept[index] = meaning, rank
    return kept


def _with_names_settled(known: Known, headings: list[str], body: list[Row]) -> Known:
    """A column called Name can be the whole name, the half that the others lack, or whoever filled in the form."""

    def having(meaning: str) -> list[int]:
        return sorted((index for index in known if known[index][0] == meaning), key=lambda index: known[index][1])

    def repeats(whole: int, part: int) -> bool:
        pairs = [(fold(row.cells[whole]), fold(row.cells[part])) for row in body[:50] if row.cells[part]]
        return 2 * sum(half in name and half != name for name, half in pairs) > len(pairs)

    known = dict(known)
    names, lasts, firsts = having("name"), having("last_name"), having("first_name")
    # Microsoft Forms begins with ID, two times, and the email and name of the account.
    if 4 in names and heading_key(headings[0]) == "id" and 3 in having("contact") and len(names + lasts) > 1:
        del known[4]
        names.remove(4)
    halves = lasts[:1] + firsts[:1]
    for index in names:
        if halves and not repeats(index, halves[0]):
            if len(halves) == 1:
                known[index] = "first_name" if lasts else "last_name", known[index][1]
            elif any(row.cells[halves[0]] for row in body):
                del known[index]
    return known


def _by_meaning(known: Known, headings: list[str], columns: list[Column], rows: list[Row]) -> dict[str, list[int]]:
    """Each meaning's columns, the likeliest first. One that is empty or says the same again is no rival."""
    found = defaultdict(list)
    for index in sorted(known, key=lambda index: (known[index][1], index)):
        found[known[index][0]].append(index)
    if start_numbers := [index for index in found.get("no", ()) if heading_key(headings[index]) in START_NUMBERS]:
        found["no"] = start_numbers  # a plain No beside it counts the lines
    for meaning, indexes in found.items():
        if len(indexes) > 1:
            different = {tuple(row.cells[each] for row in rows): each for each in reversed(indexes) if columns[each]}
            found[meaning] = [index for index in indexes if index in different.values()] or indexes[:1]
    return found


def _bare_id(column: Column, headings: list[str], meanings: list[str]) -> str:
    """Whose ID it is shows only in its company. A national one of another country is left out."""
    if ROUND in meanings and "no" not in meanings and holds(column, "no") and "1" in column:
        return "no"
    american = "state" in meanings or any(re.search("uscf|uschess|^rtng$", heading_key(each)) for each in headings)
    return "uschess_id" if american and "uschess_id" not in meanings and holds(column, "uschess_id") else IGNORED
