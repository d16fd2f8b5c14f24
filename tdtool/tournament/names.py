"""Surnames and given names, from a name that is written either way round."""

from tdtool.tournament.values import fold

PARTICLES = {"van", "von", "de", "der", "den", "del", "di", "da", "dos", "du", "la", "le", "ter", "ten", "al", "el"}
SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}


def split_name(name: str) -> tuple[str, str]:
    """The surname and the given names. Without a comma the surname is the last word, with its "van" or "Jr"."""
    before, comma, after = name.partition(",")
    if comma and not _is_suffix(after):
        return before.strip(), after.strip()
    words = name.replace(",", " ").split()
    start = len(words) - 1
    if start > 1 and _is_suffix(words[start]):
        start -= 1
    while start > 1 and words[start - 1].lower() in PARTICLES:
        start -= 1
    return " ".join(words[start:]), " ".join(words[:start])


def surname_order(name: str) -> tuple[str, str]:
    surname, given = split_name(name)
    return fold(surname), fold(given)


def shortened(name: str) -> str:
    """The given names and the surname's initial, in the order in which they are written."""
    surname, given = split_name(name)
    if not (given and surname):
        return name
    return f"{surname[0]}., {given}" if name.startswith(f"{surname},") else f"{given} {surname[0]}."


def _is_suffix(word: str) -> bool:
    return word.strip(" .").lower() in SUFFIXES
