"""The five steps that rate a section (section 1), and their short form for one player."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from operator import attrgetter

from tdtool.rating.change import RatedGame, RatingChange, games_by_person, round_half_up
from tdtool.rating.uschess.matches import why_not_rated
from tdtool.rating.uschess.passes import Player, Terms, first_estimate, one_pass
from tdtool.rating.uschess.rules import POOLS, QUICK, REGULAR, rules_on
from tdtool.rating.uschess.starts import SOURCES, Pairs, start_of
from tdtool.rating.uschess.time_control import is_dual_rated
from tdtool.rating.uschess.working import Step, rating_change
from tdtool.tournament.model import Entry, Event, Person, RatingInputs, Section
from tdtool.tournament.ties import match_of
from tdtool.tournament.time_control import time_controls_of
from tdtool.tournament.values import fold


@dataclass(frozen=True, slots=True)
class _Member:
    """One person in one section, which is the unit of rating, with the games of all their entries there."""

    section: int
    who: Hashable
    entries: tuple[int, ...]
    player: Player
    games: tuple[RatedGame, ...]  # without the opponents' ratings, which differ from step to step

    def met(self, ratings: Mapping[int, float]) -> list[float]:
        return [ratings[game.opponent] for game in self.games]


def rate(
    event: Event, section: Section, system: str, *, day: date, k: int | None = None, bonus: int | None = None
) -> dict[int, RatingChange]:
    """Each entry's new rating. `day` picks the rules; `k` replaces every K, and `bonus` the bonus threshold."""
    if match_of(section) and (cause := why_not_rated([entry.inputs_for(system) for entry in section.entries])):
        return {entry.id: _not_rated(entry.inputs_for(system).rating, cause) for entry in section.entries}
    # An opponent from another section is worth what their own games make them, so steps 1 to 4 cover the event.
    members = _members(event.with_section(section), system, day, k, bonus)
    starts = {entry: member.player.start.rating for member in members for entry in member.entries}
    playing = [member for member in members if member.games]
    estimates = _by_entry(
        (member, first_estimate(member.player, member.met(starts)))
        for member in playing
        if member.player.start.games == 0
    )
    strengths = starts | estimates
    first_pass = _by_entry((member, one_pass(member.player, member.met(strengths)).rating) for member in playing)
    elsewhere = {member.who for member in playing if member.section != section.id}
    changes: dict[int, RatingChange] = {}
    for member in members:
        if member.section == section.id:
            games = [game._replace(opponent_rating=first_pass[game.opponent]) for game in member.games]
            change = rating_change(member.player, games, _earlier_steps(member, estimates, first_pass))
            changes |= dict.fromkeys(member.entries, _with_entry_notes(change, member, member.who in elsewhere))
    return changes


def rate_player(
    inputs: RatingInputs,
    games: Sequence[RatedGame],
    system: str,
    *,
    day: date,
    dual: bool = False,
    born: str | None = None,
    k: int | None = None,
    bonus: int | None = None,
) -> RatingChange:
    """One pass against the ratings in `games`, then the floors. Games with the same `opponent` are rematches."""
    inputs = replace(inputs, rating=None if inputs.unrated else inputs.rating, k=inputs.k if k is None else k)
    terms = _terms(system, day, dual, bonus)
    start = start_of(inputs, {}, born, day, terms.rules)
    scores, opponents = tuple(float(game.score) for game in games), tuple(game.opponent for game in games)
    return rating_change(Player(inputs, start, terms, scores, opponents), games)


def _not_rated(before: float | None, cause: str) -> RatingChange:
    unchanged = RatingChange() if before is None else RatingChange(before, round_half_up(before), 0.0, exact=before)
    return replace(unchanged, note=f"Not rated: {cause}", working=(("Match", f"not rated: {cause}"),))


def _terms(system: str, day: date, dual: bool, bonus: int | None) -> Terms:
    rules = rules_on(day)
    return Terms(system, rules, rules.bonus_threshold if bonus is None else bonus, dual and system == REGULAR)


def _members(event: Event, system: str, day: date, k: int | None, bonus: int | None) -> list[_Member]:
    people, members = event.people_by_entry(), []
    who = {entry: _identity(person) for entry, person in people.items()}
    for section in event.sections:
        dual = {REGULAR, QUICK} <= set(section.rating_systems) or is_dual_rated(time_controls_of(event, section)[0])
        terms = _terms(system, day, dual, section.bonus_threshold if bonus is None else bonus)
        terms = replace(terms, match=match_of(section) is not None)
        last_day = event.end or max(filter(None, (event.start, *section.round_dates)), default=day)
        played = games_by_person(event, section, dict.fromkeys(people, 0))
        groups: dict[Hashable, list[Entry]] = defaultdict(list)
        for entry in section.entries:
            groups[who[entry.id]].append(entry)
        for person, entries in groups.items():
            inputs = _inputs(entries, system, k)
            others = {key: _merged([entry.own_inputs(key) for entry in entries]) for key in SOURCES if key != system}
            born = max((people[entry.id].born or "" for entry in entries), key=lambda text: (len(text), text))
            start = start_of(inputs, others, born or None, last_day, terms.rules)
            start = replace(start, assumed=_assumed_rating(entries, section, system) + start.assumed)
            pooled = (game for own in {entry.person for entry in entries} for game in played[own])
            games = tuple(sorted((game for game in pooled if who[game.opponent] != person), key=attrgetter("round")))
            scores, opponents = tuple(float(game.score) for game in games), tuple(who[game.opponent] for game in games)
            player = Player(inputs, start, terms, scores, opponents)
            members.append(_Member(section.id, person, tuple(entry.id for entry in entries), player, games))
    return members


def _identity(person: Person) -> Hashable:
    """A re-entry typed as a second player is known by its member ID. The name guards against a mistyped ID."""
    return (person.uschess_id.lstrip("0"), fold(person.name)) if person.uschess_id else person.id


def _inputs(entries: Sequence[Entry], system: str, k: int | None) -> RatingInputs:
    """A K given for every system is FIDE's or the club's: US Chess's changes with each event."""
    return _merged(
        [replace(entry.inputs_for(system), k=entry.own_inputs(system).k if k is None else k) for entry in entries]
    )


def _merged(inputs: Sequence[RatingInputs]) -> RatingInputs:
    """What any of a person's entries gives. Where they differ the higher value holds, whichever came first."""
    if len(inputs) == 1:
        return inputs[0]
    given = {field.name: {getattr(each, field.name) for each in inputs} - {None} for field in fields(RatingInputs)}
    return RatingInputs(**{name: max(values) for name, values in given.items() if values})


def _assumed_rating(entries: Sequence[Entry], section: Section, system: str) -> Pairs:
    ratings = {entry.inputs_for(system).rating for entry in entries} - {None}
    if len(ratings) > 1:
        return (("rating", "the entries' highest"),)
    own = any(entry.own_inputs(system).rating is not None for entry in entries)
    pools = [pool for pool in POOLS if pool in section.rating_systems]
    return (("rating", "the rating for pairing"),) if ratings and not own and pools and system != pools[0] else ()


def _by_entry(ratings: Iterable[tuple[_Member, float]]) -> dict[int, float]:
    return {entry: rating for member, rating in ratings for entry in member.entries}


def _earlier_steps(member: _Member, estimates: Mapping[int, float], first_pass: Mapping[int, float]) -> list[Step]:
    own, steps = member.entries[0], []
    if own in estimates:
        steps.append(("First estimate", f"{estimates[own]:.2f}: used only in the opponents' first pass"))
    if own in first_pass:
        steps.append(("First pass", f"{first_pass[own]:.2f}: against the opponents' ratings before the event"))
        steps.append(("Second pass", "from the start again, against the opponents' ratings after their first pass"))
    return steps


def _with_entry_notes(change: RatingChange, member: _Member, plays_elsewhere: bool) -> RatingChange:
    notes = [change.note] if change.note else []
    if len(member.entries) > 1:
        notes.append(f"{len(member.entries)} entries rated as one")
    if plays_elsewhere:
        notes.append("games in another section are rated apart")
    return replace(change, note="; ".join(notes).capitalize())
