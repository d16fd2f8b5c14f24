"""Surnames and given names, from a name that is written either way round."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from tdtool.tournament.spelling import words
from tdtool.tournament.values import fold

PARTICLES = {
    *("van", "von", "de", "der", "den", "del", "di", "da", "dos", "du", "la", "le", "ter", "ten"),
    *("al", "el", "abd", "abu", "bin", "ibn", "عبد", "أبو", "ابو", "بن", "آل", "בן"),
}
SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
# Chinese characters and Hangul, in which the surname is written first.
_SURNAME_FIRST = re.compile("[\u3400-\u9fff\uac00-\ud7a3]")


def split_name(name: str) -> tuple[str, str]:
    """The surname and the given names. Without a comma the surname is the last word, with its "van" or "Jr"."""
    before, comma, after = name.partition(",")
    if comma and not _is_suffix(after):
        return before.strip(), after.strip()
    parts = name.replace(",", " ").split()
    if _SURNAME_FIRST.match(name):
        return parts[0], " ".join(parts[1:])
    start = len(parts) - 1
    if start > 1 and _is_suffix(parts[start]):
        start -= 1
    while start > 1 and parts[start - 1].lower() in PARTICLES:
        start -= 1
    return " ".join(parts[start:]), " ".join(parts[:start])


def surname_order(name: str) -> tuple[str, str]:
    """Whatever the case, accents and apostrophes: Østby stands under O, and O'Neil after Olsen."""
    surname, given = split_name(name)
    return _plain(surname), _plain(given)


def surname_first(name: str) -> str:
    surname, given = split_name(name)
    return f"{surname}, {given}" if given and not _SURNAME_FIRST.match(name) else name


def shortened(name: str, letters: int = 1) -> str:
    """The given names and the surname's first letters, in the order in which they are written."""
    surname, given = split_name(name)
    if not given or len(surname) <= letters:
        return name
    cut = f"{surname[:letters].rstrip(' .')}."
    if name.startswith(f"{surname},"):
        return f"{cut}, {given}"
    return f"{cut} {given}" if _SURNAME_FIRST.match(name) else f"{given} {cut}"


def shortened_apart(names: Iterable[str]) -> dict[str, str]:
    """Each name shortened, with as much of its surname as tells it from the others that have its given names."""
    keys = {name: surname_order(name) for name in names}
    surnames: dict[str, set[str]] = defaultdict(set)
    for surname, given in keys.values():
        surnames[given].add(surname)
    shared: dict[tuple[str, str], int] = defaultdict(int)
    for given, alike in surnames.items():
        for one, other in pairwise(sorted(alike)):
            length = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))
            shared[one, given], shared[other, given] = max(shared[one, given], length), length
    return {name: shortened(name, _letters_beyond(split_name(name)[0], shared[key])) for name, key in keys.items()}


def _letters_beyond(surname: str, shared: int) -> int:
    """How much of a surname as it is written goes past that many of its plain letters."""
    return next((end for end in range(1, len(surname)) if len(_plain(surname[:end])) > shared), len(surname))


def _plain(text: str) -> str:
    return " ".join(words(text)) or fold(text)


def _is_suffix(word: str) -> bool:
    return word.strip(" .").lower() in SUFFIXES
