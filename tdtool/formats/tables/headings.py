"""What a column of a roster or a crosstable can mean, and the headings that say so."""

import re
from functools import lru_cache

from tdtool.formats.tables import heading_words as words
from tdtool.tournament.fields import FIELDS, MAX_ROUNDS
from tdtool.tournament.values import MAX_TEXT, fold

IGNORED, ROUND = "", "round"
# What a column can be, and how the preview calls it.
MEANINGS = {
    IGNORED: "Leave out",
    "no": "Pairing number",
    "rank": "Place",
    "last_name": "Surname",
    "first_name": "First name",
    "middle_name": "Middle name",
    "particle": "Start of the surname",
    "second_surname": "Second surname",
    **{key: field.label for key, field in FIELDS.items()},
    "phone": "Phone",
    "section": "Section",
    ROUND: "A round's games",
    "points": "Points",
}
NAME_PARTS = ("last_name", "first_name", "middle_name", "particle", "second_surname")
# From this rank on a heading only suggests its meaning, and the cells must bear it out.
SUGGESTED = 1000


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|#", fold(text).lower().replace("ł", "l"))


def heading_key(heading: str) -> str:
    return "".join(words_of(heading))


_KNOWN = {
    heading_key(word): (meaning, rank)
    for meaning, text in words.HEADINGS.items()
    for rank, word in enumerate(text.split())
}
_PARTS = {word: meaning for word, (meaning, _) in _KNOWN.items() if meaning in ("name", "last_name", "first_name")}
_LONGEST_PART = max(map(len, _PARTS))
BY_CELLS = {heading_key(word): meanings for word, meanings in words.BY_CELLS.items()}
_PLAYER, _OTHERS, _NOT_BEFORE = (set(words_of(text)) for text in (words.PLAYER, words.OTHERS, words.NOT_BEFORE))
_NOT_ITSELF = set(words_of(words.NOT_ITSELF))
_FILLER = _PLAYER | set(words_of(words.FILLER))
_KEYWORDS = [(meaning, [set(words_of(group)) for group in groups]) for meaning, *groups in words.KEYWORDS]
_ROUND = "|".join(words_of(words.ROUNDS))
_ROUND_HEADING = re.compile(
    rf"(?:{_ROUND})(?:no|#)?([0-9]{{1,2}})|([0-9]{{1,2}})(?:st|nd|rd|th|e|re|ere|eme|a|o|и)?(?!g$|t$)(?:{_ROUND})"
)
# What follows is a hint to those who fill in the form, another language, or what else the column holds.
_AFTERTHOUGHT = re.compile(r"[(\[?/|]| [-–] | (?:as|if|exactly) ", re.IGNORECASE)


@lru_cache(maxsize=4096)
def known_as(heading: str, *, by_keywords: bool = False) -> tuple[str, int] | None:
    """The heading's meaning and its rank. Of two columns with one meaning, the lower rank is the likelier.

    `by_keywords` is for a text that is surely a heading: the cell "Elm School" has one too.
    """
    if len(heading) > 2 * MAX_TEXT or re.search(r"\+ ?/? ?[-−]|[±%Δ]", heading):
        return None
    if found := _spelt_out(heading):
        return found
    start = _AFTERTHOUGHT.split(heading.lstrip("(["), maxsplit=1)[0]
    asked, everything = set(words_of(start)), set(words_of(heading))
    found = _spelt_out(start) or (_by_keywords(asked) if by_keywords else None)
    # A long hint can mention anything: "Rating (0 if you are new)".
    telling = everything if len(everything - asked) <= 2 else asked
    if found is None or (telling & _OTHERS and found[0] not in ("contact", "phone")):
        return None
    return None if found[0] == "rating" and telling & _NOT_BEFORE and "pre" not in telling else found


def meaning_of(heading: str) -> str:
    """IGNORED for a heading that is not known."""
    return known[0] if (known := known_as(heading)) else IGNORED


def _spelt_out(heading: str) -> tuple[str, int] | None:
    """Of a heading that has no word too many, but for those of a question."""
    every = words_of(heading)
    if found := _KNOWN.get(key := "".join(every)):
        return found
    if key in BY_CELLS:
        return BY_CELLS[key][0], SUGGESTED
    key = "".join(word for word in every if word not in _FILLER)
    meaning, rank = _KNOWN.get(key) or ("name" if _is_both_names(key) else IGNORED, 0)
    if meaning in ("name", *NAME_PARTS):
        return meaning, 0 if _PLAYER.intersection(every) else rank
    return (meaning, SUGGESTED) if meaning else None


def _by_keywords(asked: set[str]) -> tuple[str, int] | None:
    meaning = next((meaning for meaning, groups in _KEYWORDS if all(asked & group for group in groups)), None)
    if meaning is None or (meaning in ("club", "section", "byes") and asked & _NOT_ITSELF):
        return None
    return meaning, SUGGESTED


def _is_both_names(key: str) -> bool:
    """Such as "Nom Prénom" and "Фамилия, Имя"."""
    starts = (key[:end] for end in range(min(len(key), _LONGEST_PART + 1)) if key[:end] in _PARTS)
    return any(_PARTS.get(key[len(start) :], _PARTS[start]) != _PARTS[start] for start in starts)


def round_of(heading: str) -> int | None:
    match = _ROUND_HEADING.fullmatch(heading_key(heading[:MAX_TEXT].partition("(")[0]))
    number = int(match[1] or match[2]) if match else 0
    return number if 1 <= number <= MAX_ROUNDS else None


def heading_score(cells: list[str]) -> int:
    meanings = {known[0] for cell in cells if cell and (known := known_as(cell, by_keywords=True))}
    return len(meanings) if meanings & {"name", "last_name"} or meanings >= {"family", "first_name"} else 0
