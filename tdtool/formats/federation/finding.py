"""Something that the check before a report has found, and where it is put right."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from tdtool.tournament.notation import listing


class Weight(IntEnum):
    STOPS = 0  # there is no report until it is put right
    REJECTED = 1  # by the federation; the director can still have the file
    FROWNED_ON = 2


class Page(StrEnum):
    DETAILS = "details"
    DATES = "dates"
    ROSTER = "roster"
    RATING = "rating"
    ROUND = "round"
    SETTINGS = "settings"
    SECTIONS = "sections"
    REPORT = "report"


@dataclass(frozen=True, slots=True)
class Finding:
    federation: str  # FIDE or USCHESS
    weight: Weight
    text: str  # the same for all findings of one kind
    page: Page
    subject: str  # whom or what it concerns
    section: int | None = None  # None: the whole event
    field: str = ""  # on that page
    entry: int | None = None
    round: int | None = None
    game: int | None = None


def grouped(found: Iterable[Finding]) -> dict[tuple[Weight, str], list[Finding]]:
    """By weight and text, the gravest first."""
    groups: dict[tuple[Weight, str], list[Finding]] = {}
    for each in sorted(found, key=lambda each: each.weight):
        groups.setdefault((each.weight, each.text), []).append(each)
    return groups


def sentences(found: Iterable[Finding]) -> list[str]:
    return [f"{text} ({listing((each.subject for each in own), 4)})." for (_, text), own in grouped(found).items()]
