"""Which rating a report may call the federation's."""

from functools import lru_cache

from tdtool.rating.change import round_half_up
from tdtool.rating.club.entering import SOURCE as CLUB_LIST
from tdtool.tournament.listed import LIST_NAMES, LIST_OF, is_from_a_list
from tdtool.tournament.model import ASSIGNED, EVERY_SYSTEM, Entry, Section


def systems_of(section: Section, federation: str) -> list[str]:
    """Those of this federation by which the section is rated."""
    return [system for system in section.rating_systems if LIST_OF.get(system) == federation]


def official_rating(entry: Entry, section: Section, system: str) -> int | None:
    """None for a player who has no rating there, or whose rating may be somebody else's."""
    own = entry.rating_inputs.get(system)
    if own and own.unrated:
        return None
    assigned = entry.rating if entry.rating_source == ASSIGNED else None
    if own and own.rating and own.rating != assigned:
        return round_half_up(own.rating)
    # Under an assigned rating, the published one is among the inputs for every system.
    rating = entry.own_inputs(EVERY_SYSTEM).rating if assigned else entry.rating
    known = rating != assigned and _is_federations(entry.rating_source, section.rating_systems, LIST_OF[system])
    return round_half_up(rating) if rating and known else None


@lru_cache
def _is_federations(source: str | None, systems: tuple[str, ...], federation: str) -> bool:
    if source and is_from_a_list(source):
        return source.startswith(LIST_NAMES[federation])
    only_one = all(LIST_OF.get(system, federation) == federation for system in systems)
    return only_one and source != CLUB_LIST
