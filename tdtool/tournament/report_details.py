"""What the federations' reports need beyond the players and the games. An empty text is one not yet given."""

import re
from dataclasses import dataclass, replace

from tdtool.errors import BadInput
from tdtool.tournament.values import MAX_TEXT

MEMBER_ID = "[0-9]{8}"
MOST_OTHER_DIRECTORS = 28  # their IDs, with commas, fill the report's field
MOST_GRAND_PRIX_POINTS = 999
SCHOLASTIC_LEVELS = {
    "": "Not scholastic",
    "S": "Scholastic",
    "P": "Primary, to grade 3",
    "J": "In-school programme, to grade 12",
}


@dataclass(frozen=True, slots=True)
class EventDetails:
    """All but the last are for US Chess."""

    affiliate: str = ""
    chief_id: str = ""
    assistant_id: str = ""
    other_ids: tuple[str, ...] = ()
    city: str = ""
    state: str = ""
    zip_code: str = ""
    arbiter_id: str = ""  # the chief arbiter's, at FIDE

    def __post_init__(self) -> None:
        _check(self.affiliate, "[A-Z][0-9]{7}", "an affiliate's ID: it is a letter and seven digits, as in A1234567")
        _check_directors(self.chief_id, self.assistant_id, *self.other_ids)
        _check(self.city, f".{{1,{MAX_TEXT}}}", "a city")
        _check(self.state, "[A-Z]{2}", "a state: write its two letters, such as NY")
        _check(self.zip_code, "[0-9]{5}(-[0-9]{4})?", "a ZIP code: write it as 12345 or 12345-6789")
        _check(self.arbiter_id, "[0-9]{1,11}", "a FIDE ID: it has up to 11 digits")
        if len(self.other_ids) > MOST_OTHER_DIRECTORS:
            raise BadInput(f"US Chess's report holds at most {MOST_OTHER_DIRECTORS} other directors.")


@dataclass(frozen=True, slots=True)
class SectionDetails:
    scholastic: str = ""
    grand_prix_points: int = 0
    chief_id: str = ""  # these two where they are not the event's
    assistant_id: str = ""

    def __post_init__(self) -> None:
        _check_directors(self.chief_id, self.assistant_id)
        if self.scholastic not in SCHOLASTIC_LEVELS:
            raise BadInput(f"“{self.scholastic[:40]}” is not a scholastic level.")
        if not 0 <= self.grand_prix_points <= MOST_GRAND_PRIX_POINTS:
            raise BadInput(f"A section has from 0 to {MOST_GRAND_PRIX_POINTS} Grand Prix points.")

    def afresh(self) -> "SectionDetails":
        """For a copy of the event. Grand Prix points are granted to one event, and claiming them again is false."""
        return replace(self, grand_prix_points=0)


def _check_directors(*ids: str) -> None:
    for each in ids:
        _check(each, MEMBER_ID, "a director's US Chess ID: it has eight digits")


def _check(text: str, pattern: str, what: str) -> None:
    if text and not re.fullmatch(pattern, text):
        raise BadInput(f"“{text[:40]}” is not {what}.")
