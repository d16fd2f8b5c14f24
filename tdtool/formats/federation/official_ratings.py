"""Which rating a report may call the federation's."""

from tdtool.rating.club.entering import SOURCE as CLUB_LIST
from tdtool.tournament.listed import LIST_NAMES, LIST_OF, is_from_a_list
from tdtool.tournament.model import ASSIGNED, Entry, Section


def systems_of(section: Section, federation: str) -> list[str]:
    """Those of this federation by which the section is rated."""
    return [system for system in section.rating_systems if LIST_OF.get(system) == federation]


def official_rating(entry: Entry, section: Section, system: str) -> int | None:
    """None for a player who has no rating there, or whose rating may be somebody else's."""
    own = entry.rating_inputs.get(system)
    if own and own.unrated:
        return None
    # Typing over a listed rating carries the new figure into the system's inputs, an assigned one too.
    if own and own.rating and not (entry.rating_source == ASSIGNED and own.rating == entry.rating):
        return int(own.rating + 0.5)
    return entry.rating if _is_federations(entry.rating_source, section, LIST_OF[system]) else None


def _is_federations(source: str | None, section: Section, federation: str) -> bool:
    if source and is_from_a_list(source):
        return source.startswith(LIST_NAMES[federation])
    only_one = all(LIST_OF.get(system, federation) == federation for system in section.rating_systems)
    return only_one and source not in (ASSIGNED, CLUB_LIST)
