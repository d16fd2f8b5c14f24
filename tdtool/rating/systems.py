"""Rating a section under one of the systems."""

import datetime
from dataclasses import dataclass, replace

from tdtool.errors import BadInput
from tdtool.rating import elo, fide
from tdtool.rating.change import RatedGame, RatingChange
from tdtool.tournament.cards import rated_games
from tdtool.tournament.model import Entry, Event, Person, Section
from tdtool.tournament.results import GAME_SCORES, Outcome

SYSTEMS = {"fide": "FIDE", "elo": "Club Elo"}


@dataclass(frozen=True, slots=True)
class RatedPlayer:
    entry: Entry
    person: Person
    rating: RatingChange


@dataclass(frozen=True, slots=True)
class RatedSection:
    system: str
    players: list[RatedPlayer]  # by pairing number
    warnings: list[str]


def rate_section(
    event: Event, section: Section, system: str, *, day: datetime.date | None = None, k: int | None = None
) -> RatedSection:
    """`day` picks the rules (else the event's start, else today); `k` replaces every player's K."""
    if system not in SYSTEMS:
        raise BadInput(f"There is no rating system “{system}”. Choose from {', '.join(SYSTEMS)}.")
    day = day or event.start or datetime.date.today()
    inputs = {entry_id: entry.inputs_for(system) for entry_id, entry in event.entries().items()}
    ratings = {
        entry_id: elo.starting_rating(each, section.club_rules) if system == "elo" else each.rating
        for entry_id, each in inputs.items()
    }
    people, cards, players = event.people_by_entry(), rated_games(event), []
    for entry in section.by_number():
        games = [
            RatedGame(line.round, line.opponent, rating, GAME_SCORES[line.outcome])
            for line in cards[entry.id]
            if line.opponent is not None and isinstance(line.outcome, Outcome)
            if (rating := ratings[line.opponent]) is not None
        ]
        own, person = inputs[entry.id] if k is None else replace(inputs[entry.id], k=k), people[entry.id]
        if system == "elo":
            change = elo.rate(own, games, section.club_rules)
        else:
            change = fide.rate(own, person.birth_year, games, day)
        players.append(RatedPlayer(entry, person, change))
    oldest = fide.EDITIONS[0].since
    too_old = system == "fide" and day < oldest
    warnings = [f"FIDE's rules before {oldest.year} are not included: today's were used."] if too_old else []
    return RatedSection(system, players, warnings)
