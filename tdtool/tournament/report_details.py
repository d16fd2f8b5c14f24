"""What the federations' reports need beyond the players and the games."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class EventDetails:
    affiliate: str = ""


@dataclass(frozen=True, slots=True)
class SectionDetails:
    scholastic: str = ""
