"""Who wins what."""

from dataclasses import dataclass

from tdtool.tournament.model import Event, Section


@dataclass(frozen=True, slots=True)
class Award:
    entry: int
    prize: str  # as it is read out: "1st", "2nd–3rd", "Best under 1800"
    cents: int = 0  # none for a trophy


def awards(event: Event, section: Section) -> list[Award]:
    """As the standings are now, best first. A player may have cash, a trophy and special prizes."""
    return []
