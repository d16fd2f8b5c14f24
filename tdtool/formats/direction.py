"""Keeping right-to-left names from moving what stands beside them.

By Unicode's bidirectional algorithm, figures and signs after such a name run on in its direction, so that "A 1–0 B" is
drawn backwards. `templates/static/direction.js` does the same for the director's pages.
"""

import re

LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
WITHIN_A_NAME = "(?:[,.'’\"\u200c\u200d]|&#3[49];){0,2}[ -]?"
LAST_LETTER = re.compile(f"({LETTER})(?!{WITHIN_A_NAME}{LETTER})")
CONTROLS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def in_order(text: str) -> str:
    """Plain text or HTML without overrides, and with a left-to-right mark wherever right-to-left text ends."""
    return text if text.isascii() else LAST_LETTER.sub("\\1\u200e", CONTROLS.sub("", text))
