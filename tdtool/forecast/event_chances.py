"""Counting what happens in many endings of a section: first places and prizes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from tdtool.forecast.event_odds import Odds
from tdtool.forecast.leaders import Competing, ranked
from tdtool.forecast.play_out import PlayOut
from tdtool.standings.prizes.pooling import Prize
from tdtool.standings.prizes.prize_list import precedence, prize_list
from tdtool.standings.prizes.working import name_of
from tdtool.standings.table import standings
from tdtool.tournament.model import Event, Section

USUAL_RUNS, MOST_RUNS, USUAL_SEED = 1000, 100_000, 1
Z = 1.96  # for 95%
# A place that is shared is counted in whole parts of this, so that sums do not depend on their order.
WHOLE = math.lcm(*range(1, 17))

PrizeKey = tuple[int, int, bool]  # the category by its precedence, the place, and whether it is cash
Winner = int | str  # an entry, or a team by its name


@dataclass
class Tally:
    """By entry or team. `finish` counts endings, and `first_on` first places, by the competitor's final points."""

    runs: int = 0
    cut_short: int = 0  # endings in which a round could not be paired
    top_score: Counter[int] = field(default_factory=Counter)
    finish: Counter[tuple[int, float]] = field(default_factory=Counter)
    first_on: Counter[tuple[int, float]] = field(default_factory=Counter)  # in parts of WHOLE
    prizes: Counter[tuple[Winner, PrizeKey]] = field(default_factory=Counter)
    any_prize: Counter[Winner] = field(default_factory=Counter)
    cents: Counter[Winner] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))

    def first_given(self, competitor: int, points: float) -> float | None:
        """The chance of first place with these final points, if enough endings had them."""
        endings = self.finish[competitor, points]
        return self.first_on[competitor, points] / WHOLE / endings if endings >= 20 else None


@dataclass(frozen=True, slots=True)
class Prospects:
    """One player's or team's chances. A share of a cash prize counts as that prize."""

    competitor: Competing
    first: float
    top_score: float  # alone or shared, before tie-breaks
    any_prize: float
    cents: float  # on average
    prizes: dict[PrizeKey, float]


@dataclass(frozen=True, slots=True)
class Forecast:
    event: Event
    section: Section
    odds: Odds
    seed: int
    tally: Tally

    def prospects(self) -> list[Prospects]:
        """The likeliest winner first, and then as the standings have them."""
        tally, runs, found = self.tally, self.tally.runs or 1, []
        firsts = Counter[int]()
        for (competitor, _), parts in tally.first_on.items():
            firsts[competitor] += parts
        prizes = defaultdict[Winner, dict[PrizeKey, float]](dict)
        for (winner, prize), count in tally.prizes.items():
            prizes[winner][prize] = count / runs
        for row in ranked(self.event, self.section):
            own = row.name if self.section.system.of_teams else row.id
            chances = firsts[row.id] / WHOLE, tally.top_score[row.id], tally.any_prize[own], tally.cents[own]
            first, top_score, any_prize, cents = (each / runs for each in chances)
            found.append(Prospects(row, first, top_score, any_prize, cents, prizes[own]))
        return sorted(found, key=lambda each: -each.first)

    def contenders_by_prize(self) -> dict[PrizeKey, list[tuple[str, float]]]:
        """Names and chances, the likeliest first. A club is named as it is on the prize list."""
        people, found = (
            self.event.people_by_entry(),
            {key: list[tuple[str, float]]() for key in prize_names(self.section)},
        )
        for (winner, prize), count in self.tally.prizes.items():
            found[prize].append((winner if isinstance(winner, str) else people[winner].name, count / self.tally.runs))
        return {key: sorted(own, key=lambda each: (-each[1], each[0])) for key, own in found.items()}


def simulate(play: PlayOut, seed: int, runs: Iterable[int], into: Tally | None = None) -> Tally:
    """Each run has a seed of its own, so they can be shared out among processes in any way."""
    tally = into or Tally()
    for run in runs:
        section = play.ending(f"{seed}/{run}")
        _count(tally, play.event.with_section(section), section)
    return tally


def margin(chance: float, runs: int) -> float:
    """How far the true chance may be off, 19 times in 20: the longer side of Wilson's interval."""
    centre = (chance + Z * Z / (2 * runs)) / (1 + Z * Z / runs)
    return abs(centre - chance) + Z * math.sqrt(chance * (1 - chance) / runs + (Z / 2 / runs) ** 2) / (1 + Z * Z / runs)


def prize_names(section: Section) -> dict[PrizeKey, str]:
    """Every prize that is announced, in the prize list's order."""
    categories, names = sorted(section.prizes.categories, key=precedence), {}
    for index, category in enumerate(categories):
        for place, cents in enumerate(category.cash, start=1):
            names[index, place, True] = name_of([Prize(index, place, cents)], categories)
        for place in range(1, category.trophies + 1):
            names[index, place, False] = f"{name_of([Prize(index, place)], categories)} trophy"
    return names


def _count(tally: Tally, event: Event, section: Section) -> None:
    table = standings(event, section)
    rows = ranked(event, section, table)
    tally.runs += 1
    tally.cut_short += not section.fully_paired
    winners = [row for row in rows if row.rank == rows[0].rank]
    for row in winners:
        tally.first_on[row.id, float(row.points)] += WHOLE // len(winners)
    tally.top_score.update(row.id for row in rows if row.points == rows[0].points)
    tally.finish.update((row.id, float(row.points)) for row in rows)
    if section.prizes.categories:
        wins = prize_list(event, section, settling=False, table=table).wins
        won = [(win.winner.team or win.winner.players[0], win) for win in wins]
        tally.any_prize.update({winner for winner, _ in won})
        for winner, win in won:
            tally.cents[winner] += win.cents or 0
            tally.prizes.update((winner, (each.category, each.place, bool(each.cents))) for each in win.prizes)
