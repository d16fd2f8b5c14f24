"""What the title regulations ask of a section as a whole: its schedule, its host, and who took part."""

import re
from collections import Counter
from dataclasses import dataclass

from tdtool.rating.change import round_half_up
from tdtool.rating.norms import regulations as rules
from tdtool.rating.norms.record import Player, Schedule
from tdtool.tournament.cards import Card, Line, Purpose, cards
from tdtool.tournament.model import Event, NormEvent, PairingSystem, Section
from tdtool.tournament.pairing_rules import all_play_all
from tdtool.tournament.results import ByeKind, Outcome


@dataclass(frozen=True, slots=True)
class Visitors:
    """The rated players from outside the host federation (1.4.3d), each count in the round where it is lowest."""

    players: int
    federations: int
    masters: int

    @property
    def enough(self) -> bool:
        return (
            self.players >= rules.VISITORS
            and self.federations >= rules.VISITING_FEDERATIONS
            and self.masters >= rules.VISITING_MASTERS
        )


@dataclass(frozen=True, slots=True)
class Field:
    schedule: Schedule
    host: str
    host_given: bool
    players: dict[int, Player]  # by entry, with those of other sections
    cards: dict[int, Card]
    scoreless: frozenset[int]  # in a round robin, the unrated entries with nothing from rated ones (1.4.2b)
    visitors: Visitors | None  # None unless it is a Swiss that has begun
    large_open: bool  # a Swiss of the size and strength that one norm of an application must come from (1.5.6)

    def exemption(self, player: Player) -> str | None:
        """Why the federation rules do not bind this player (1.4.3a to d)."""
        if self.schedule.kind is NormEvent.NATIONAL and player.federation == self.host:
            return "a home player in a national championship (1.4.3a, b)"
        if self.schedule.kind is NormEvent.ZONAL:
            return "a zonal or sub-zonal (1.4.3c)"
        if self.visitors and self.visitors.enough:
            return "a Swiss with enough foreign players (1.4.3d)"
        return None


def field_of(event: Event, section: Section) -> Field:
    """A player with no federation is taken to be of the host's, and a missing host to be the commonest federation."""
    people, played = event.people_by_entry(), cards(section, purpose=Purpose.RATING)
    given = event.federation.strip().upper()
    host_given = re.fullmatch("[A-Z0-9]{3}", given) is not None
    flags = Counter(people[entry.id].federation or "" for entry in section.by_number())
    del flags[rules.FIDE_FLAG]
    host = given if host_given else max(flags, key=flags.__getitem__, default="")
    players = {}
    for entry in event.entries().values():
        person, rating = people[entry.id], entry.inputs_for("fide").rating
        whole = None if rating is None else round_half_up(rating)
        players[entry.id] = Player(entry.id, entry.number, person.name, whole, person.title, person.federation or host)
    schedule = _schedule(section, played)
    swiss = not schedule.cycles and schedule.kind is not NormEvent.WORLD_CUP
    rounds = _regulars_by_round(section, played, players) if swiss else []
    scoreless = _scoreless(played, players) if schedule.cycles else frozenset()
    large = bool(rounds) and schedule.kind is not NormEvent.TEAM_CHAMPIONSHIP and all(map(_is_large, rounds))
    return Field(schedule, host, host_given, players, played, scoreless, _visitors(rounds, host), large)


def _schedule(section: Section, played: dict[int, Card]) -> Schedule:
    players, rounds = len(section.entries), max(section.total_rounds or 0, len(section.rounds))
    if section.system is not PairingSystem.BERGER:
        return Schedule(rounds, players, section.norm_event)
    meetings = Counter((entry, line.opponent) for entry, card in played.items() for line in card if line.opponent)
    cycles = max(meetings.values(), default=1)
    # A double round robin may have both games of a pair in one round.
    in_one_round = any(len(card) > len(section.rounds) for card in played.values())
    cycle = all_play_all(players)
    return Schedule(max(rounds, cycle if in_one_round else cycle * cycles), players, section.norm_event, cycles)


def _scoreless(played: dict[int, Card], players: dict[int, Player]) -> frozenset[int]:
    def scored(line: Line) -> bool:
        rated = line.opponent is not None and players[line.opponent].rating is not None
        return rated and line.outcome in (Outcome.WIN, Outcome.DRAW)

    unrated = (entry for entry in played if players[entry].rating is None)
    return frozenset(entry for entry in unrated if not any(map(scored, played[entry])))


def _regulars_by_round(section: Section, played: dict[int, Card], players: dict[int, Player]) -> list[list[Player]]:
    """Who was there in each round, of the players who miss at most one. A pairing bye is not a round missed."""
    found: list[list[Player]] = [[] for _ in section.rounds]
    for entry, card in played.items():
        there = {line.round for line in card if _was_there(line)}
        if len(section.rounds) - len(there) <= rules.MOST_ROUNDS_MISSED:
            for number in there:
                found[number - 1].append(players[entry])
    return found


def _was_there(line: Line) -> bool:
    return (
        line.played
        or line.outcome is ByeKind.PAIRING
        or (line.opponent is not None and line.outcome is not Outcome.FORFEIT_LOSS)
    )


def _visitors(rounds: list[list[Player]], host: str) -> Visitors | None:
    not_foreign = (host, rules.FIDE_FLAG, rules.NO_MEMBER)
    visitors = [[each for each in there if each.rating and each.federation not in not_foreign] for there in rounds]
    if not visitors:
        return None
    return Visitors(
        min(map(len, visitors)),
        min(len({each.federation for each in there}) for there in visitors),
        min(sum(each.title in rules.MASTERS for each in there) for there in visitors),
    )


def _is_large(there: list[Player]) -> bool:
    ratings = [each.norm_rating for each in there]
    return len(ratings) >= rules.OPEN_PLAYERS and sum(ratings) >= rules.OPEN_AVERAGE * len(ratings)
