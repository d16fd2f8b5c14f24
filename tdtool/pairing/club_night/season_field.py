"""What a club night's field has beyond the players' cards."""

from dataclasses import replace

from tdtool.pairing.interface import Field
from tdtool.tournament.club_night import SeasonSoFar
from tdtool.tournament.evenings import dates_of
from tdtool.tournament.ladder import ladder
from tdtool.tournament.model import Section


def with_season(section: Section, field: Field) -> Field:
    """A round that was paired keeps its ladder, ratings and challenges, which the section alone cannot give."""
    dates = (*dates_of(section), section.evening.day)[: field.round]
    record = section.round(field.round).record if field.round < section.next_round else None
    if record is None or not record.season.ladder:
        return replace(field, season=SeasonSoFar(tuple(ladder(section, field.round - 1)), dates))
    then = {each.entry: each.rating for each in record.inputs}
    competitors = tuple(replace(each, rating=then.get(each.entry, each.rating)) for each in field.competitors)
    return replace(field, competitors=competitors, agreed=record.agreed, season=record.season)
