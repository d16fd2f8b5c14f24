"""The problem list: entries that were accepted although something about them has to be put right."""

from dataclasses import dataclass

from tdtool.tournament.model import Event


@dataclass(frozen=True, slots=True)
class Problem:
    section: int
    entry: int
    text: str  # a few words without the player's name, as in "No US Chess ID"
    field: str  # the roster's column in which it is put right
    rejected_by: str | None = None  # "fide" or "uschess", if it holds up that federation's report


def problems(event: Event) -> list[Problem]:
    people = event.people_by_entry()
    return [
        Problem(section.id, entry.id, "No US Chess ID", "uschess_id", "uschess")
        for section in event.sections
        if any(system.startswith("uschess") for system in section.rating_systems)
        for entry in section.entries
        if not people[entry.id].uschess_id
    ]
