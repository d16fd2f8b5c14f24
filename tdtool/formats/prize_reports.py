"""The prize list, and the standings of schools or clubs."""

from fractions import Fraction
from itertools import pairwise

from tdtool.formats.report import NAME, POINTS, RATING, Cell, Column, Report, tidied
from tdtool.standings.prizes.best_scores import added_tiebreaks, club_standings, ranks_clubs
from tdtool.standings.prizes.payments import won
from tdtool.standings.prizes.prize_list import PrizeList, Stage, prize_list
from tdtool.standings.table import standings
from tdtool.tournament.model import Event, Section
from tdtool.tournament.money import money_text
from tdtool.tournament.notation import count_of, listing, points_text, spoken
from tdtool.tournament.prize_fund import Split
from tdtool.tournament.publishing import without_private_details

SPLITS = {
    Split.EVEN: "Equal scores share their prizes evenly",
    Split.HORT: "Equal scores share their prizes by the Hort system",
    Split.TIEBREAK: "Cash goes by tie-break",
}
PLACE = Column("Place", "center")


def prize_report(event: Event, section: Section, *, public: bool = False) -> Report | None:
    """Best first, one row a winner; a column "Amount" holds cash. None if the section has no prizes."""
    if not section.prizes.categories:
        return None
    prizes, names = prize_list(event, section, settling=False), _names(event, public)
    rows: list[list[Cell]] = []
    for wins in prizes.by_payee().values():
        winner, own = wins[0].winner, won(wins)
        rows.append(
            [
                own.text,
                winner.team or names[own.entry],
                winner.row.entry.rating if winner.row else None,
                winner.place,
                winner.points,
                Fraction(own.cents, 100) if own.cents else None,
                "; ".join(dict.fromkeys(filter(None, (win.note or win.winner.feat for win in wins)))),
            ]
        )
    prize, note = Column("Prize", "left", wraps=True), Column("Note", "left", wraps=True)
    columns = [prize, NAME, RATING, PLACE, POINTS, Column("Amount", decimals=2, strong=True), note]
    heading = "Prize list" if prizes.stage is Stage.FINAL else f"Provisional prize list {prizes.table.heading}"
    legend = " ".join([*fund_sentences(prizes, section), *_unawarded(prizes)])
    return tidied(Report("table", "Prizes", heading, columns, rows, legend), ("Rating", "Amount", "Note"))


def fund_sentences(prizes: PrizeList, section: Section) -> list[str]:
    """How the amounts add up, and the rules that they follow."""
    if not (section.prizes.announced or prizes.cents):
        return []
    unawarded = sum(each.cents or 0 for each in prizes.unawarded)
    sums = f"Fund {money_text(prizes.fund)}; awarded {money_text(prizes.cents)}"
    found = [sums + f"; not awarded {money_text(unawarded)}" * bool(unawarded) + "."]
    if prizes.adjusted:
        side = "more" if prizes.adjusted > 0 else "less"
        found.append(f"Amounts set by the director make that {money_text(abs(prizes.adjusted))} {side} than the fund.")
    if prizes.turnout:
        found.append(prizes.turnout.working)
    return [*found, f"{SPLITS[section.prizes.split]}."]


def best_scores_report(event: Event, section: Section, *, public: bool = False) -> Report | None:
    """Clubs by their best scores, with the players who count. None if the section does not rank clubs."""
    rules = section.prizes.best_scores
    if not (rules and ranks_clubs(section)):
        return None
    table, names = standings(event, section), _names(event, public)
    clubs = club_standings(event, section, table)
    added = [table.tiebreaks[position] for position in added_tiebreaks(table)]
    columns = [
        PLACE,
        Column("Team", "left", strong=True),
        POINTS,
        *(Column(each.code, decimals=1, hint=each.name) for each in added),
        Column("Players who count", "left", wraps=True),
    ]
    rows: list[list[Cell]] = [
        [
            club.place,
            club.name,
            club.points,
            *club.values,
            ", ".join(f"{spoken(names[row.entry.id])} ({points_text(row.points)})" for row in club.counted),
        ]
        for club in clubs
    ]
    legend = (
        f"The best {count_of(rules.counted, 'score')} of each team with {count_of(rules.fewest, 'player')} or more."
    )
    if added:
        legend += f" Sums for those players: {'; '.join(f'{each.code}: {each.name}' for each in added)}."
    for above, below in pairwise(clubs):
        if (above.points, above.values) == (below.points, below.values) and above.rank != below.rank:
            legend += f" {above.name} is above {below.name} by a play-off or by lot."
    return tidied(Report("table", "Best scores", f"Team standings {table.heading}", columns, rows, legend))


def _names(event: Event, public: bool) -> dict[int, str]:
    shown = without_private_details(event) if public else event
    return shown.names_by_entry()


def _unawarded(prizes: PrizeList) -> list[str]:
    parts = [f"{each.prize} {f'({money_text(each.cents)})' if each.cents else 'trophy'}" for each in prizes.unawarded]
    return [f"Not awarded: {listing(parts, len(parts))}."] if parts else []
