"""An event: its people, sections, entries, rounds and games, and the director's decisions.

Everything here is immutable and is stored. Points, ranks and rating changes are not here: they are computed.
The field names are also the keys of the JSON file and of the database's records, so a field may be added
(with a default) but not renamed or dropped without a migration.
"""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from tdtool.errors import NotFound
from tdtool.tournament.apart_rules import ApartRules
from tdtool.tournament.club_night import Evening, LadderMove
from tdtool.tournament.entry_rules import EntryRules, Fee
from tdtool.tournament.kept_records import KeptRecord
from tdtool.tournament.knockout import Ruling
from tdtool.tournament.pairing_record import PairingInput as PairingInput
from tdtool.tournament.pairing_record import PairingRecord as PairingRecord
from tdtool.tournament.pairing_rules import PairingRules, all_play_all, knockout_rounds
from tdtool.tournament.pairing_rules import PairingSystem as PairingSystem
from tdtool.tournament.prize_fund import PrizeFund, PrizeTerms
from tdtool.tournament.ranking_rules import RankingRules
from tdtool.tournament.report_details import EventDetails, SectionDetails
from tdtool.tournament.results import REQUESTED_BYES, ByeKind, Colour, OutcomePair, Result, Scoring
from tdtool.tournament.teams import Team, TeamMatch

EVERY_SYSTEM = "*"
ASSIGNED = "assigned"  # the source of a rating that the director gave


class Numbering(StrEnum):
    RATING = "rating"  # kept in the order of C.04.2, 2.2
    GIVEN = "given"  # from a file or a drawing of lots


class NormEvent(StrEnum):
    """The kinds of event for which the title regulations (B.01, 1.4) make exceptions."""

    ORDINARY = "ordinary"
    NATIONAL = "national"  # a national championship final, or national team championship
    ZONAL = "zonal"  # or sub-zonal
    TEAM_CHAMPIONSHIP = "team_championship"  # World or Continental, of teams or clubs
    WORLD_CUP = "world_cup"


class Streak(StrEnum):
    """A player's earlier games, where all ended alike. US Chess rates such a player by its special formula."""

    WINS = "wins"
    LOSSES = "losses"


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    title: str | None = None
    federation: str | None = None
    fide_id: str | None = None
    uschess_id: str | None = None
    born: str | None = None  # "1990" or "1990-11-30"
    sex: str | None = None  # "m" or "w"
    club: str | None = None
    state: str | None = None
    expires: datetime.date | None = None  # the last day of US Chess membership
    grade: int | None = None  # at school; 0 is kindergarten
    family: str | None = None  # any code that relatives share
    contact: str | None = None

    @property
    def birth_year(self) -> int | None:
        return int(self.born[:4]) if self.born else None

    def ages_on(self, day: datetime.date) -> list[int]:
        """None without a birth date, and two, the older first, where the year alone leaves it open."""
        if not self.born:
            return []
        birthdays = [self.born[5:]] if self.born[5:] else ["01-01", "12-31"]
        return [day.year - int(self.born[:4]) - (birthday > f"{day:%m-%d}") for birthday in birthdays]


@dataclass(frozen=True, slots=True)
class RatingInputs:
    """What a rating calculation starts from. None leaves the value to the system's rule."""

    rating: int | float | None = None  # US Chess and the club's list keep decimals
    games: int | None = None  # rated games before the event; None means established
    k: int | None = None
    peak: int | None = None
    floor: int | None = None
    unrated: bool | None = None  # in this system, whatever rating is used for pairing
    rated_on: datetime.date | None = None  # the date of `rating`
    # FIDE
    period_games: int | None = None  # in other events of the same rating period
    period_surplus: int | float | None = None  # the score less the expected score in those games
    pooled_games: int | None = None  # an unrated player's earlier games against rated opponents,
    pooled_average: int | float | None = None  # those opponents' average rating,
    pooled_score: int | float | None = None  # and the points from them
    # US Chess
    streak: Streak | None = None
    adult: bool | None = None  # for a newcomer with no birth date
    life_master: bool | None = None
    prize_limit: int | None = None  # 1800 after winning $4,000 or more in a section or prize for under 1800
    career_wins: int | None = None  # these three before the event
    career_draws: int | None = None
    career_events: int | None = None  # with at least three rated games
    # Glicko-2
    deviation: int | float | None = None
    volatility: float | None = None


NO_INPUTS = RatingInputs()


@lru_cache(maxsize=4096, typed=True)
def _rating_alone(rating: int | None) -> RatingInputs:
    """Most entries have nothing else, and filling in all the other fields is slow."""
    return RatingInputs(rating)


@dataclass(frozen=True, slots=True)
class Entry:
    """A person's place in a section. Games point at `id`, so `number`, the pairing number, is free to change."""

    id: int
    person: int
    number: int
    rating: int | None = None  # for pairing and prizes; frozen for the event
    rating_source: str | None = None
    rating_inputs: Mapping[str, RatingInputs] = field(default_factory=dict)  # by system, or EVERY_SYSTEM
    requested_byes: Mapping[int, ByeKind] = field(default_factory=dict)  # for rounds not yet paired
    withdrawn_from: int | None = None  # the first round in which they are not paired
    virtual_points: tuple[Fraction, ...] = ()  # acceleration, from round 1 on
    house: bool = False  # paired only to make the field even (US Chess 28M1)
    replaces: int | None = None  # in a re-entry, the entry that was given up
    checked_in: bool = False
    fee: Fee = field(default_factory=Fee)
    fixed_table: int | None = None
    exempt_from_bye: bool = False  # is not to be the odd player
    expelled: bool = False  # out of the standings and prizes; the games stand
    assigned_from: str | None = None  # where an assigned rating came from
    waived: tuple[str, ...] = ()  # the problems that the director lets stand
    prize_terms: PrizeTerms | None = None
    kept_records: tuple[KeptRecord, ...] = ()

    @property
    def published_rating(self) -> int | None:
        """The rating for pairing, unless that was assigned: then the one that it stands in for, if any."""
        if self.rating_source != ASSIGNED:
            return self.rating
        exact = self.own_inputs(EVERY_SYSTEM).rating
        return None if exact is None else int(exact + 0.5)

    def inputs_for(self, system: str) -> RatingInputs:
        """The system's own inputs, then those given for every system, then the published rating."""
        inputs = _rating_alone(self.published_rating)
        for key in (EVERY_SYSTEM, system):
            if given := self.rating_inputs.get(key):
                # A rating for every system is the pairing rating with its decimals, which FIDE does not keep.
                if key == EVERY_SYSTEM and (system.startswith("fide") or not self._rounds_to_rating(given.rating)):
                    given = replace(given, rating=None)
                values = {each.name: getattr(given, each.name) for each in fields(given)}
                inputs = replace(inputs, **{name: value for name, value in values.items() if value is not None})
        return replace(inputs, rating=None) if inputs.unrated else inputs

    def own_inputs(self, system: str) -> RatingInputs:
        """Only what was given for this very system."""
        return self.rating_inputs.get(system, NO_INPUTS)

    def with_inputs(self, system: str, inputs: RatingInputs) -> "Entry":
        given = {**self.rating_inputs, system: inputs}
        return replace(self, rating_inputs={key: each for key, each in given.items() if each != NO_INPUTS})

    @property
    def games_before(self) -> int:
        """The most rated games before the event that any system is told of."""
        return max((inputs.games or 0 for inputs in self.rating_inputs.values()), default=0)

    def is_withdrawn_in(self, round_number: int) -> bool:
        return self.withdrawn_from is not None and round_number >= self.withdrawn_from

    def is_due_in(self, round_number: int) -> bool:
        """For a round that is still to be paired."""
        return round_number not in self.requested_byes and not self.is_withdrawn_in(round_number)

    def _rounds_to_rating(self, exact: float | None) -> bool:
        return exact is not None and int(exact + 0.5) == self.published_rating


@dataclass(frozen=True, slots=True)
class Game:
    """A game between two entries, either of which may belong to another section."""

    id: int
    white: int
    black: int
    result: Result | None = None
    pairing_result: OutcomePair | None = None  # stands in for the result when pairing: an unfinished game
    rating_result: Result | None = None  # stands in for the result when rating: a late correction
    rating_only: bool = False  # an extra game, outside pairing and standings
    colours_known: bool = True  # if not, `white` and `black` only tell the sides apart
    table: int | None = None  # where it is played, if not at its board number
    note: str = ""
    play_off: bool = False  # settles a level knockout round or match; it gives no points and is not rated
    stage: int = 1  # which of its tie's play-offs it belongs to
    armageddon: bool = False  # a play-off that Black wins by a draw
    checked: bool = False  # its result was entered a second time, and agreed

    @property
    def counts(self) -> bool:
        """Whether it is part of the pairing and the standings."""
        return not (self.rating_only or self.play_off)


def players_in(games: Iterable[Game]) -> set[int]:
    return {side for game in games for side in (game.white, game.black)}


@dataclass(frozen=True, slots=True)
class Bye:
    entry: int
    kind: ByeKind
    opponent_unknown: bool = False  # it only carries the points of a game that an imported file did not give in full


@dataclass(frozen=True, slots=True)
class Round:
    """Games in board order. An entry with neither a game nor a bye was absent."""

    number: int
    games: tuple[Game, ...] = ()
    byes: tuple[Bye, ...] = ()
    published: bool = True  # otherwise a draft, which only the director sees
    record: PairingRecord | None = None  # None for a round that came from a file
    merged_records: tuple[PairingRecord, ...] = ()  # of other schedules, from before they joined this one
    matches: tuple[TeamMatch, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    closing: bool = False  # a match that was won was ended here, before its planned last game
    revision: int = 0  # how often its pairing was changed after it was published

    @property
    def records(self) -> list[PairingRecord]:
        return [*filter(None, [self.record]), *self.merged_records]

    @property
    def unfinished(self) -> list[Game]:
        """The games that the section waits for. An extra game holds nothing up."""
        return [game for game in self.games if game.result is None and not game.rating_only]

    @property
    def undecided(self) -> list[Game]:
        """Those of them that have no temporary result either, so that a Swiss cannot be paired on."""
        return [game for game in self.unfinished if game.pairing_result is None]

    @property
    def first_games(self) -> list[Game]:
        """One for each pair: the games that count, without the second where two play twice."""
        firsts: dict[frozenset[int], Game] = {}
        for game in self.games:
            if game.counts:
                firsts.setdefault(frozenset((game.white, game.black)), game)
        return list(firsts.values())

    @property
    def left_over(self) -> list[int]:
        """The entries that the pairing gave no game. A knockout, or a round of merged schedules, can have several."""
        return [bye.entry for bye in self.byes if bye.kind not in REQUESTED_BYES]

    @property
    def odd_player(self) -> int | None:
        return next(iter(self.left_over), None)


@dataclass(frozen=True, slots=True)
class ForbiddenPairs:
    """No two of these entries may meet in these rounds."""

    entries: tuple[int, ...]
    first_round: int = 1
    last_round: int | None = None

    def holds_in(self, round_number: int) -> bool:
        return self.first_round <= round_number <= (self.last_round or round_number)


@dataclass(frozen=True, slots=True)
class Penalty:
    entry: int
    points: Fraction  # taken from the score in the standings; a bonus is negative
    round: int = 1
    reason: str = ""


@dataclass(frozen=True, slots=True)
class PrizePaid:
    entry: int
    prize: str
    cents: int  # none for a trophy; negative if it was paid back
    team: str = ""  # the prize is this team's, and `entry` one of its players


@dataclass(frozen=True, slots=True)
class Decisions:
    """What no rule can derive from the games."""

    first_colour: Colour | None = None
    play_offs: tuple[tuple[int, ...], ...] = ()  # each the entries in finishing order; before tie-breaks
    lots: tuple[tuple[int, ...], ...] = ()  # each the entries in the order drawn; after tie-breaks
    penalties: tuple[Penalty, ...] = ()
    prizes_paid: tuple[PrizePaid, ...] = ()
    ladder_moves: tuple[LadderMove, ...] = ()
    recalled: tuple[int, ...] = ()  # rounds unpaired after publication, each once for every pairing that was seen
    team_orders: tuple[tuple[str, ...], ...] = ()  # each the names of teams that tie-breaks left level, best first


@dataclass(frozen=True, slots=True)
class ClubRules:
    k: int | None = None  # None: by the rule below, whose lines are tried in order
    floor: int = 100
    start_rating: int = 1200
    new_k: int = 40
    new_games: int = 30  # a player with fewer is new
    top_k: int = 10
    top_rating: int = 2400
    junior_k: int = 40
    junior_age: int | None = None  # a junior until the end of the year of this birthday; None: no such line
    usual_k: int = 20
    provisional_games: int = 10  # a rating that rests on fewer is provisional
    by_game: bool = False  # otherwise all games of an event are rated from the ratings at its start
    below_peak: int | None = None  # a floor this far under the peak


@dataclass(frozen=True, slots=True)
class Merge:
    """A schedule joins another section, which pairs them all from this round on."""

    into: int
    round: int


@dataclass(frozen=True, slots=True)
class Section:
    id: int
    name: str = "Open"
    system: PairingSystem = PairingSystem.DUTCH
    planned_rounds: int | None = None
    numbering: Numbering = Numbering.RATING
    scoring: Scoring = field(default_factory=Scoring)
    tiebreaks: tuple[str, ...] | None = None  # None: the usual ones for the system
    rating_systems: tuple[str, ...] = ("fide",)
    club_rules: ClubRules = field(default_factory=ClubRules)
    bonus_threshold: int | None = None  # US Chess's B, where it is not the one of the event's date
    norm_event: NormEvent = NormEvent.ORDINARY
    round_dates: tuple[datetime.date | None, ...] = ()
    forbidden_pairs: tuple[ForbiddenPairs, ...] = ()
    decisions: Decisions = field(default_factory=Decisions)
    entries: tuple[Entry, ...] = ()  # in the order of their ids
    rounds: tuple[Round, ...] = ()
    rules: PairingRules = field(default_factory=PairingRules)
    first_table: int | None = None  # None: after those of the section before
    merge: Merge | None = None
    time_control: str = ""  # a note, where it is not the event's
    cut_from: int | None = None  # the same in all sections that one field was cut into as quads
    evening: Evening = field(default_factory=Evening)
    teams: tuple[Team, ...] = ()
    apart: ApartRules = field(default_factory=ApartRules)
    entry_rules: EntryRules = field(default_factory=EntryRules)
    ranking: RankingRules = field(default_factory=RankingRules)
    prizes: PrizeFund = field(default_factory=PrizeFund)
    details: SectionDetails = field(default_factory=SectionDetails)
    rounds_known: bool = True  # if not, an imported file gave games without rounds, and the rounds only hold them
    kept_records: tuple[KeptRecord, ...] = ()

    @property
    def main_id(self) -> int:
        """That of the section that it merges into, if it is a schedule."""
        return self.merge.into if self.merge else self.id

    @property
    def next_round(self) -> int:
        return len(self.rounds) + 1

    @property
    def total_rounds(self) -> int | None:
        """As planned; a round robin has as many as it takes for all to meet, and a knockout to leave one."""
        if self.system.is_round_robin:
            return max(self.rules.cycles * self.rounds_in_a_cycle, len(self.rounds) + self._holds_too_few_games)
        if self.system is PairingSystem.KNOCKOUT:
            return max(knockout_rounds(len(self.entries)), len(self.rounds))
        return self.planned_rounds

    @property
    def _holds_too_few_games(self) -> bool:
        """Games that came without rounds may be held so loosely that those still to play need further rounds."""
        if self.rounds_known or self.system.of_teams:
            return False
        players, meetings = len(self.entries), sum(len(each.first_games) for each in self.rounds)
        return 2 * meetings < self.rules.cycles * players * (players - 1)

    @property
    def rounds_in_a_cycle(self) -> int:
        return all_play_all(len(self.teams if self.system.of_teams else self.entries))

    @property
    def fully_paired(self) -> bool:
        return bool(self.rounds) and (len(self.rounds) == self.total_rounds or self.rounds[-1].closing)

    @property
    def rounds_begun(self) -> int:
        """The last round with a result. One that is only paired does not count in the standings yet."""
        begun = (
            each.number
            for each in self.rounds
            if any(g.result and not g.rating_only for g in each.games) or any(b.opponent_unknown for b in each.byes)
        )
        return max(begun, default=0)

    def by_number(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: entry.number)

    def numbers(self) -> dict[int, int]:
        """Each entry's pairing number."""
        return {entry.id: entry.number for entry in self.entries}

    def competitor_numbers(self) -> dict[int, int]:
        """The pairing numbers of those who are paired: the teams, or the entries."""
        return {team.id: team.number for team in self.teams} if self.system.of_teams else self.numbers()

    def entry(self, entry_id: int) -> Entry:
        return _find(self.entries, entry_id, "That player is not in this section.")

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFound(f"Round {number} has not been paired.")
        return self.rounds[number - 1]

    def with_entry(self, entry: Entry) -> "Section":
        return replace(self, entries=_swap(self.entries, entry))

    def with_round(self, changed: Round) -> "Section":
        rounds = tuple(changed if each.number == changed.number else each for each in self.rounds)
        return replace(self, rounds=rounds)


@dataclass(frozen=True, slots=True)
class Event:
    """The ids of people, sections, entries and games are each unique across the event."""

    name: str
    place: str = ""
    federation: str = ""
    start: datetime.date | None = None
    end: datetime.date | None = None
    arbiter: str = ""
    deputies: tuple[str, ...] = ()
    time_control: str = ""
    people: tuple[Person, ...] = ()
    sections: tuple[Section, ...] = ()
    details: EventDetails = field(default_factory=EventDetails)
    short_names_under: int | None = None  # an age; younger players' surnames are cut to an initial in public

    @property
    def dates(self) -> str:
        days = dict.fromkeys(f"{day.day} {day:%b %Y}" for day in (self.start, self.end) if day)
        return " – ".join(days)

    def section(self, section_id: int) -> Section:
        return _find(self.sections, section_id, "This tournament has no such section.")

    def person(self, person_id: int) -> Person:
        return _find(self.people, person_id, "This tournament has no such player.")

    def entries(self) -> dict[int, Entry]:
        return {entry.id: entry for section in self.sections for entry in section.entries}

    def people_by_entry(self) -> dict[int, Person]:
        people = {person.id: person for person in self.people}
        return {entry_id: people[entry.person] for entry_id, entry in self.entries().items()}

    def names_by_entry(self) -> dict[int, str]:
        return {entry_id: person.name for entry_id, person in self.people_by_entry().items()}

    def next_game_id(self) -> int:
        ids = (game.id for section in self.sections for each in section.rounds for game in each.games)
        return max(ids, default=0) + 1

    def title(self, section: Section) -> str:
        return self.name if len(self.sections) == 1 else f"{self.name}: {section.name}"

    def only(self, section: Section) -> "Event":
        """The event cut down to one section. Games across sections are left out."""
        entries, people = {entry.id for entry in section.entries}, {entry.person for entry in section.entries}
        rounds = (
            replace(each, games=tuple(game for game in each.games if {game.white, game.black} <= entries))
            for each in section.rounds
        )
        kept = tuple(person for person in self.people if person.id in people)
        return replace(self, people=kept, sections=(replace(section, rounds=tuple(rounds)),))

    def with_section(self, section: Section) -> "Event":
        return replace(self, sections=_swap(self.sections, section))


_Part = TypeVar("_Part", Person, Entry, Section)


def _find(parts: tuple[_Part, ...], wanted: int, missing: str) -> _Part:
    for part in parts:
        if part.id == wanted:
            return part
    raise NotFound(missing)


def _swap(parts: tuple[_Part, ...], changed: _Part) -> tuple[_Part, ...]:
    return tuple(changed if part.id == changed.id else part for part in parts)
