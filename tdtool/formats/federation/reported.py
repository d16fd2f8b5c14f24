"""Sections as a federation is told of them: one game a round, numbers without gaps, results as they are to be rated."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tdtool.formats.double_rounds import unfolded
from tdtool.formats.federation.official_ratings import official_rating, systems_of
from tdtool.formats.trf.writer import with_virtual_points
from tdtool.pairing.wishes import with_bans_spelled_out
from tdtool.rating.fide import edition_on
from tdtool.tournament.cards import rated_result
from tdtool.tournament.evenings import dates_of
from tdtool.tournament.listed import FIDE
from tdtool.tournament.model import Decisions, Entry, Event, Game, Round, Section, players_in
from tdtool.tournament.pairing_rules import Acceleration
from tdtool.tournament.periods import Period, round_periods
from tdtool.tournament.play import without_drafts
from tdtool.tournament.results import ByeKind, Outcome, Result
from tdtool.tournament.sections import restricted, sections_by_entry
from tdtool.tournament.teams import without_members
from tdtool.tournament.ties import won_in_round
from tdtool.tournament.time_control import time_controls_of
from tdtool.tournament.unknowns import missing_opponents

EXTRA_GAMES = "Extra games"
USUAL_RESULTS = {(Outcome.WIN, Outcome.LOSS), (Outcome.DRAW, Outcome.DRAW), (Outcome.LOSS, Outcome.WIN)}


@dataclass(frozen=True, slots=True)
class Placed:
    """A game with the section and the round that hold it."""

    section: Section
    round: int
    game: Game


@dataclass(frozen=True, slots=True)
class Reported:
    section: Section  # as it is written; its entries have the federation's ratings
    source: Section  # as it was played; extra games take their time control and details from it
    first_day: datetime.date | None
    last_day: datetime.date | None
    extra: bool = False


@dataclass(frozen=True, slots=True)
class Filing:
    """All that one federation is told of the event, or of one period."""

    event: Event  # without drafts
    federation: str
    period: Period | None
    parts: list[Reported]  # only those that have a game
    extras: list[Placed]  # the games that are in the parts for extra games
    left_out: list[Placed]  # those with a player from a section that the federation does not rate

    @property
    def sections(self) -> list[Section]:
        return [section for section in self.event.sections if systems_of(section, self.federation)]

    def title(self, part: Reported) -> str:
        return f"{self.event.name}: {part.section.name}" if part.extra else self.event.title(part.source)


def filing_for(event: Event, federation: str, period: Period | None = None) -> Filing:
    event = without_drafts(event)
    rated = {entry: each for entry, each in sections_by_entry(event).items() if systems_of(each, federation)}
    parts, strays = [], []
    for section in event.sections:
        rounds = rounds_in(event, section, period)
        strays += [Placed(section, each.number, game) for each in rounds for game in each.games if game.rating_only]
        if systems_of(section, federation):
            plain, misfits = _plain(event, section, federation, rounds, whole=period is None)
            strays += misfits
            days = [dates_of(section)[each.number - 1] for each in rounds]
            if any(each.games for each in plain.rounds):
                parts.append(Reported(plain, section, *_span(event, days, period)))
    strays = [each for each in strays if each.game.result is None or rated_result(each.game)]
    extras = [each for each in strays if each.game.white in rated and each.game.black in rated]
    left_out = [each for each in strays if (each.game.white in rated) != (each.game.black in rated)]
    parts += _extra_parts(event, federation, period, extras, rated)
    return Filing(event, federation, period, parts, extras, left_out)


def rounds_in(event: Event, section: Section, period: Period | None) -> list[Round]:
    periods = round_periods(event, section)
    return [each for each in section.rounds if period is None or periods.get(each.number) == period]


def adds_up(result: Result) -> bool:
    """Whether a played game gave one point between the two, as 0–0 and ½–0 do not."""
    return (result.white, result.black) in USUAL_RESULTS


def last_rated_round(section: Section, federation: str) -> int | None:
    """FIDE rates no game after a match is won, unless it has agreed to (B.02, 6.2)."""
    return won_in_round(section) if federation == FIDE and not section.rules.knockout.rate_all_games else None


def _span(
    event: Event, days: Sequence[datetime.date | None], period: Period | None
) -> tuple[datetime.date | None, datetime.date | None]:
    known = list(filter(None, days))
    if known and (period or len(known) == len(days)):
        return min(known), max(known)
    return event.start, event.end


def _plain(
    event: Event, section: Section, federation: str, rounds: Sequence[Round], *, whole: bool
) -> tuple[Section, list[Placed]]:
    """The section with only these rounds, and the games for which they have no room."""
    banned = with_bans_spelled_out(event, section) if whole and federation == FIDE else section
    single, wanted = unfolded(with_virtual_points(banned)), {each.number: each for each in rounds}
    rows, last_rated = _rows(section, federation), last_rated_round(section, federation)
    kept, days, misfits = list[Round](), [], []
    for each, day in zip(single.rounds, dates_of(single), strict=True):
        number = (each.number - 1) // section.rules.games + 1
        if number in wanted:
            plain, others = _plain_round(each, rows, rated=number <= (last_rated or number))
            kept.append(replace(plain, number=len(kept) + 1))
            days.append(day)
            misfits += [Placed(section, number, game) for game in others]
    single = replace(single, rounds=tuple(kept), round_dates=tuple(days) if any(days) else ())
    single = _with_those_who_played(single if whole else _without_pairing_rules(single))
    entries = _renumbered(event, federation, ((entry, section) for entry in single.by_number()))
    return replace(single, entries=entries), misfits


def _rows(section: Section, federation: str) -> dict[int, int]:
    """The entry in whose row each entry's games stand. FIDE takes a player once, and so under their latest entry."""
    if federation != FIDE:
        return {entry.id: entry.id for entry in section.entries}
    in_turn = sorted(section.entries, key=lambda entry: (entry.withdrawn_from is None, entry.id))
    latest = {entry.person: entry.id for entry in in_turn}
    return {entry.id: latest[entry.person] for entry in section.entries}


def _plain_round(shown: Round, rows: Mapping[int, int], *, rated: bool) -> tuple[Round, list[Game]]:
    games, others, busy = [], [], set[int]()
    for game in (game for game in shown.games if game.counts):
        white, black = rows.get(game.white), rows.get(game.black)
        if white is None or black is None or white in busy or black in busy:
            others.append(game)
            continue
        busy |= {white, black}
        result = game.rating_result or game.result
        if result and result.played and not rated:
            result = replace(result, rated=False)
        as_it_is = result is game.result and white == game.white and black == game.black
        games.append(game if as_it_is else Game(game.id, white, black, result, colours_known=game.colours_known))
    byes = tuple(bye for bye in shown.byes if bye.entry not in busy and rows[bye.entry] == bye.entry)
    return Round(shown.number, tuple(games), byes, matches=shown.matches), others


def _without_pairing_rules(section: Section) -> Section:
    """A period's rounds are numbered from 1, so whatever names a round of the whole event would be false."""
    return replace(
        section,
        planned_rounds=len(section.rounds),
        forbidden_pairs=(),
        decisions=Decisions(),
        entries=tuple(replace(entry, virtual_points=()) for entry in section.entries),
        rules=replace(section.rules, acceleration=Acceleration.NONE),
        teams=tuple(replace(team.afresh(), bans=()) for team in section.teams),
    )


def _with_those_who_played(section: Section) -> Section:
    """Someone who never came has nothing to be rated, and their missing ID would hold up everyone else."""
    kept = players_in(game for each in section.rounds for game in each.games)
    kept |= {bye.entry for each in section.rounds for bye in each.byes if bye.kind in (ByeKind.PAIRING, ByeKind.FULL)}
    kept |= missing_opponents(section.rounds).keys()
    kept |= {entry for team in section.teams if kept.isdisjoint(team.members) for entry in team.members}
    return replace(restricted(section, kept), teams=without_members(section.teams, section.numbers().keys() - kept))


def _renumbered(event: Event, federation: str, players: Iterable[tuple[Entry, Section]]) -> tuple[Entry, ...]:
    lowest = edition_on(event.start or datetime.date.max).lowest_rating if federation == FIDE else 0
    entries = []
    for number, (entry, section) in enumerate(players, start=1):
        rating = official_rating(entry, section, systems_of(section, federation)[0])
        published = rating if rating and rating >= lowest else None
        entries.append(Entry(entry.id, entry.person, number, published, virtual_points=entry.virtual_points))
    return tuple(sorted(entries, key=lambda entry: entry.id))


def _extra_parts(
    event: Event, federation: str, period: Period | None, extras: Sequence[Placed], rated: Mapping[int, Section]
) -> Iterator[Reported]:
    """One for each time control, since that decides how a game is rated."""
    groups: dict[str, list[tuple[Section, Placed]]] = defaultdict(list)
    for each in sorted(extras, key=lambda each: each.round):
        source = each.section if systems_of(each.section, federation) else rated[each.game.white]
        groups[time_controls_of(event, source)[0]].append((source, each))
    entries = event.entries()
    for count, group in enumerate(groups.values(), start=1):
        games = [each for _, each in group]
        sides = [entries[side] for each in games for side in (each.game.white, each.game.black)]
        own = {entry.person: replace(entry, virtual_points=()) for entry in sides}
        rounds, days = _packed(games, {entry.id: own[entry.person].id for entry in sides})
        section = Section(
            -count,  # no section of the event has such an id
            EXTRA_GAMES if count == 1 else f"{EXTRA_GAMES} {count}",
            planned_rounds=len(rounds),
            round_dates=days if any(days) else (),
            entries=_renumbered(event, federation, ((entry, rated[entry.id]) for entry in own.values())),
            rounds=rounds,
        )
        yield Reported(section, group[0][0], *_span(event, [_day_of(each) for each in games], period), extra=True)


def _packed(
    games: Sequence[Placed], rows: Mapping[int, int]
) -> tuple[tuple[Round, ...], tuple[datetime.date | None, ...]]:
    """Each game in the first round after both players' earlier ones. A round has the date of its last game."""
    rounds: dict[int, list[Game]] = defaultdict(list)
    days, latest = {}, defaultdict[int, int](int)
    for each in games:
        game, white, black = each.game, rows[each.game.white], rows[each.game.black]
        number = latest[white] = latest[black] = max(latest[white], latest[black]) + 1
        rounds[number].append(Game(game.id, white, black, rated_result(game), colours_known=game.colours_known))
        days[number] = _day_of(each)
    return tuple(Round(number, tuple(own)) for number, own in rounds.items()), tuple(days.values())


def _day_of(placed: Placed) -> datetime.date | None:
    return dates_of(placed.section)[placed.round - 1]
