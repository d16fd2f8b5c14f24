"""Who wins what."""

from dataclasses import dataclass

from tdtool.standings.prizes.prize_list import prize_list
from tdtool.standings.table import Standings
from tdtool.tournament.model import Event, Section


@dataclass(frozen=True, slots=True)
class Award:
    entry: int
    prize: str  # as it is read out: "1st", "2nd–3rd (shared)", "Best under 1800"
    cents: int = 0  # none for a trophy


def awards(event: Event, section: Section, table: Standings | None = None) -> list[Award]:
    """As the standings are now, best first. A player may have cash, a trophy and special prizes.

    A team's prize is given for each of its players, without the cash. A trophy that is not decided is left out.
    """
    if not section.prizes.categories:
        return []
    return [
        Award(entry, f"{win.prize}: {team}") if (team := win.winner.team) else Award(entry, win.prize, win.cents or 0)
        for win in prize_list(event, section, settling=False, table=table).wins
        if not win.undecided
        for entry in win.winner.players
    ]
