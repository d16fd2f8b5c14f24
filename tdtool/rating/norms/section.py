"""Each player's performance, norms and last-round needs in a section."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import takewhile

from tdtool.rating.fide_tables import rating_difference
from tdtool.rating.norms import regulations as rules
from tdtool.rating.norms.assumptions import field_assumptions, player_assumptions
from tdtool.rating.norms.conditions import Attempt, attempt, least_games
from tdtool.rating.norms.field import Field, field_of
from tdtool.rating.norms.needs import Need, PairedNeed, paired_need, stand_in, unpaired_need
from tdtool.rating.norms.record import NormGame, Player, Record, score_of
from tdtool.rating.norms.regulations import Title
from tdtool.rating.norms.selection import best_norm
from tdtool.rating.performance import Performance, performance
from tdtool.tournament.cards import Card, Line
from tdtool.tournament.model import Entry, Event, Person, Section
from tdtool.tournament.results import GAME_SCORES, ByeKind, Outcome

# How far under the title's performance a miss is still worth showing: about half a point in nine games.
NEAR = 50
HALF_POINTS = {outcome: int(2 * points) for outcome, points in GAME_SCORES.items()}


class Status(StrEnum):
    MADE = "made"
    WITHIN_REACH = "within_reach"  # in the last round
    MISSED = "missed"
    OPEN = "open"  # more than the last game is still to come


@dataclass(frozen=True, slots=True)
class Norm:
    title: Title
    status: Status
    attempt: Attempt | None  # the games that make it; failing that all that count, if there are any
    need: Need | None = None
    near: bool = False  # missed on one ground only, and not by far in performance
    if_won: Attempt | None = None  # where even a win in the last round, against the best opponent possible, falls short

    @property
    def made(self) -> bool:
        return self.status is Status.MADE


@dataclass(frozen=True, slots=True)
class PlayerNorms:
    player: Player
    person: Person
    card: Card
    record: Record
    performance: Performance | None  # against rated opponents, with no floor
    norms: tuple[Norm, ...]  # for each title open to the player, highest first
    if_a_woman: tuple[Norm, ...]  # made or within reach, where the sex is not given
    assumed: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SectionNorms:
    field: Field
    players: list[PlayerNorms]  # by pairing number
    rounds_given: bool
    assumed: tuple[str, ...]


def section_norms(event: Event, section: Section, number: int | None = None, *, brief: bool = False) -> SectionNorms:
    """For everyone, or for the player with this pairing number alone.

    With `brief`, a norm that is far out of reach has its status and no working, which spares most of the time.
    """
    field, people = field_of(event, section), event.people_by_entry()
    staying = (entry for entry in section.entries if not entry.is_withdrawn_in(field.schedule.rounds))
    top_rating = max((field.players[entry.id].norm_rating for entry in staying), default=rules.UNRATED)
    players = [
        _player_norms(field, section, entry, people, top_rating, brief=brief)
        for entry in section.by_number()
        if number in (None, entry.number)
    ]
    return SectionNorms(
        field, players, section.total_rounds is not None, tuple(field_assumptions(event, section, field))
    )


def why_not_counted(field: Field, line: Line) -> str | None:
    """Why a game that was played, or is to be, counts for no norm (1.4.2)."""
    if line.opponent is None:
        return None
    if field.players[line.opponent].federation == rules.NO_MEMBER:
        return "not of a FIDE federation"
    if line.opponent in field.scoreless:
        return "unrated, with no score against rated players"
    return None if line.rated else "an unrated game"


def _player_norms(
    field: Field, section: Section, entry: Entry, people: dict[int, Person], top_rating: int, *, brief: bool
) -> PlayerNorms:
    player, person, card = field.players[entry.id], people[entry.id], field.cards[entry.id]
    to_come = _to_come(field, section, entry)
    record = _record(field, player, card, complete=not to_come)
    last = to_come[0] if [line.round for line in to_come] == [field.schedule.rounds] else None
    woman = person.sex == "w" or (person.sex is None and (person.title or "").startswith("W"))
    opponent = field.players[last.opponent].norm_rating if last and last.opponent else top_rating
    at_best = _best_performance(record, opponent if last else None)
    no_mix = _lacks_titles_and_federations(record)
    norms = [
        Norm(title, Status.MISSED if last or record.complete else Status.OPEN, None)
        if brief and (no_mix or at_best(title) < title.performance - NEAR)
        else _norm(field, record, title, last, top_rating)
        for title in rules.TITLES
        if person.title not in title.holders and not (title.for_women and person.sex == "m")
    ]
    own = tuple(norm for norm in norms if woman or not norm.title.for_women)
    hopeful = (norm for norm in norms if norm.status in (Status.MADE, Status.WITHIN_REACH))
    if_a_woman = tuple(norm for norm in hopeful if norm.title.for_women and not woman)
    assumed = player_assumptions(field, [*card, *to_come], person, people, sex_unknown=len(own) < len(norms))
    return PlayerNorms(player, person, card, record, _performance(field, card), own, if_a_woman, tuple(assumed))


def _lacks_titles_and_federations(record: Record) -> bool:
    """With no titled or foreign opponent yet, one more game mends neither, and a near miss fails on one ground."""
    met = [game.opponent for game in (*record.games, *filter(None, [record.last_forfeit]))]
    return not (record.exemption or any(each.title or each.federation != record.federation for each in met))


def _best_performance(record: Record, last_opponent: int | None) -> Callable[[Title], int]:
    """A bound for any choice of games: the strongest few opponents, one raised to the floor, at the best percentage."""
    games = [*record.games, *filter(None, [record.last_forfeit])]
    ratings = [*(game.opponent.norm_rating for game in games), *filter(None, [last_opponent])]
    fewest = least_games(record) - 2  # a near miss may be a game short, with its last game to come
    if len(ratings) < fewest:
        return lambda _: 0
    halves = [HALF_POINTS[game.outcome] for game in games] + [HALF_POINTS[Outcome.WIN]] * bool(last_opponent)
    dp = rating_difference(max(Fraction(sum(halves[:end]), 2 * end) for end in range(fewest, len(halves) + 1)))
    raised = len(games) - len({game.opponent.entry for game in games}) + 1 + (record.schedule.cycles > 1)
    return lambda title: sum(sorted([*ratings, *[title.floor] * raised])[-fewest:]) // fewest + 1 + dp


def _norm(field: Field, record: Record, title: Title, last: Line | None, top_rating: int) -> Norm:
    if made := best_norm(record, title):
        return Norm(title, Status.MADE, made)
    so_far = attempt(record, title, record.games) if record.games else None
    if last is None and not record.complete:
        return Norm(title, Status.OPEN, so_far)
    need = _need(field, record, title, last, top_rating) if last else None
    if need and need.within_reach:
        return Norm(title, Status.WITHIN_REACH, so_far, need)
    if_won = None
    if last and not why_not_counted(field, last):
        opponent = need.opponent if isinstance(need, PairedNeed) else stand_in(top_rating, title.name)
        if_won = attempt(record, title, record.ending_with(opponent, Outcome.WIN).games)
    closest = if_won or so_far
    near = (
        so_far is not None
        and closest is not None
        and so_far.performance.rating >= title.performance - NEAR
        and len(closest.games) >= least_games(record) - 1
        and closest.grounds_failed == 1
    )
    return Norm(title, Status.MISSED, so_far, need, near, if_won)


def _need(field: Field, record: Record, title: Title, last: Line, top_rating: int) -> Need:
    if last.opponent is None:
        return unpaired_need(record, title, top_rating)
    return paired_need(record, title, field.players[last.opponent], counts=not why_not_counted(field, last))


def _to_come(field: Field, section: Section, entry: Entry) -> list[Line]:
    """The games without a result, then the rounds not yet paired. A round robin's last opponent is known."""
    card, schedule = field.cards[entry.id], field.schedule
    waiting = [line for line in card if _is_on(line)]
    rounds = [number for number in range(section.next_round, schedule.rounds + 1) if entry.is_due_in(number)]
    if schedule.cycles and rounds == [schedule.rounds]:
        met = Counter(line.opponent for line in card)
        left = (other for other in field.cards if other != entry.id and met[other] < schedule.cycles)
        return [*waiting, *(Line(schedule.rounds, opponent=other) for other in left)]
    return [*waiting, *map(Line, rounds)]


def _record(field: Field, player: Player, card: Card, *, complete: bool) -> Record:
    counted = [line for line in takewhile(lambda line: not _is_on(line), card) if not why_not_counted(field, line)]
    forfeits = (
        NormGame(line.round, field.players[line.opponent], Outcome.LOSS)
        for line in counted
        if line.opponent is not None and (line.round, line.outcome) == (field.schedule.rounds, Outcome.FORFEIT_WIN)
    )
    return Record(
        field.schedule,
        player.federation,
        tuple(_played(field, counted)),
        complete,
        sum(line.outcome in (Outcome.FORFEIT_WIN, ByeKind.PAIRING) for line in card),
        next(forfeits, None),
        field.exemption(player),
    )


def _performance(field: Field, card: Card) -> Performance | None:
    games = [game for game in _played(field, [line for line in card if line.rated]) if game.opponent.rating]
    ratings = [game.opponent.norm_rating for game in games]
    return performance(ratings, score_of(games)) if games else None


def _played(field: Field, card: Card) -> Iterator[NormGame]:
    for line in card:
        if line.opponent is not None and isinstance(line.outcome, Outcome) and line.played:
            yield NormGame(line.round, field.players[line.opponent], line.outcome)


def _is_on(line: Line) -> bool:
    return line.opponent is not None and line.outcome is None
