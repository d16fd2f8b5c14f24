"""Prizes that are based on a number of entries (US Chess 32C4)."""

import math
from dataclasses import dataclass
from fractions import Fraction

from tdtool.tournament.model import Event, Section
from tdtool.tournament.notation import points_text, rounded_text
from tdtool.tournament.results import ONE
from tdtool.tournament.roster import ever_paired
from tdtool.tournament.sections import with_schedules

LARGE_FUND, ITS_GUARANTEE = 500_00, 50


@dataclass(frozen=True, slots=True)
class Turnout:
    entries: Fraction
    based_on: int
    guarantee: int  # a percentage

    @property
    def scale(self) -> Fraction:
        return min(ONE, max(self.entries / self.based_on, Fraction(self.guarantee, 100)))

    def scaled(self, cents: int) -> int:
        """Up to the next cent, so that no prize falls short of the guarantee."""
        return math.ceil(cents * self.scale)

    @property
    def working(self) -> str:
        start = f"Based on {self.based_on} entries, with {points_text(self.entries)} counted"
        if self.scale == ONE:
            return f"{start}: the prizes are paid in full."
        if self.scale > self.entries / self.based_on:
            return f"{start}: the guaranteed {self.guarantee}% is paid."
        return f"{start}: {rounded_text(self.scale * 100, 1).removesuffix('.0')}% is paid."


def turnout(event: Event, section: Section) -> Turnout | None:
    """None unless the prizes are based on entries. The rule's guarantee goes by the fund of the whole event."""
    fund = section.prizes
    if fund.based_on is None:
        return None
    large = sum(each.prizes.announced for each in event.sections if not each.merge) > LARGE_FUND
    guarantee = ITS_GUARANTEE * large if fund.guarantee is None else fund.guarantee
    counted = event.sections if fund.whole_event else with_schedules(event, section)
    paired, entries = ever_paired(event), event.entries()
    main = {entry.id: each.main_id for each in event.sections for entry in each.entries}
    moved = {entry.replaces for entry in entries.values() if main.get(entry.replaces or 0) != main[entry.id]}
    count = Fraction(0)
    for each in counted:
        if each.system.of_teams:
            count += len(each.teams)
            continue
        came = (e for e in each.entries if e.id in paired or e.withdrawn_from is None or e.fee.paid)
        # Someone who has changed section counts where they went.
        again = [main.get(e.replaces or 0) == main[e.id] for e in came if not e.house and e.id not in moved]
        count += again.count(False) + again.count(True) * Fraction(fund.re_entry_percent, 100)
    return Turnout(count, fund.based_on, guarantee)
