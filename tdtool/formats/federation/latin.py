"""Text in plain Latin letters, which is all that the federations' lists hold."""

import unicodedata

from tdtool.tournament.names import split_name

# What does not come apart into a letter and an accent.
_SPELLED = str.maketrans(
    dict(zip("øØłŁđĐðÐħĦı‘’ʻ“”–—−", "oOlLdDdDhHi'''\"\"---", strict=True))
    | {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th", "½": "1/2"}
)


def latin(text: str) -> str:
    """Without accents. A text with letters of another alphabet is left as it is."""
    if text.isascii():
        return text
    apart = unicodedata.normalize("NFKD", text.translate(_SPELLED))
    plain = "".join(character for character in apart if not unicodedata.combining(character))
    return plain if plain.isascii() else text


def ascii_text(text: str) -> str:
    """With a question mark for each letter of another alphabet."""
    return "".join(map(latin, text)).encode("ascii", "replace").decode()


def listed_name(name: str) -> str:
    """Surname first. A name that ends in an initial, as many Indian ones do, is in its listed order already."""
    surname, given = split_name(name)
    return f"{surname}, {given}" if given and len(surname.rstrip(".")) > 1 else name
