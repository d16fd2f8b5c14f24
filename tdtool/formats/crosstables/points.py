"""A crosstable's points column, held against its results."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tdtool.formats.agreement import PlayerRow
from tdtool.formats.assembly import has_other_points
from tdtool.formats.inquiry import Doubt, Inquiry
from tdtool.formats.tables.table import Row, Table
from tdtool.tournament.cards import cards, score
from tdtool.tournament.model import Penalty, Section
from tdtool.tournament.notation import decimal_text
from tdtool.tournament.results import HALF, ONE, ZERO, Outcome, Scoring

THREE, TWO = Fraction(3), Fraction(2)
OTHER_SCORINGS = {
    Scoring(THREE, ONE, pairing_bye=THREE): "3 points for a win and 1 for a draw",
    Scoring(TWO, ONE, pairing_bye=TWO): "2 points for a win and 1 for a draw",
    Scoring(pairing_bye=HALF): "half a point for the odd player's bye",
    Scoring(pairing_bye=ZERO): "no point for the odd player's bye",
}
# Fewer players can be in the order of their points, or fit another scoring, by chance.
TELLING = 6
REASON = "As in the points column of the imported table"


def scoring_of(rows: Sequence[PlayerRow], warnings: list[str]) -> Scoring:
    """The usual one, unless the points column fits another throughout."""

    def fits(scoring: Scoring) -> bool:
        return all(row.stated_points == score(row.lines, scoring) for row in rows if row.stated_points is not None)

    if len(rows) < TELLING or fits(Scoring()):
        return Scoring()
    scoring = next(filter(fits, OTHER_SCORINGS), Scoring())
    if scoring in OTHER_SCORINGS:
        warnings.append(f"The points column counts {OTHER_SCORINGS[scoring]}, and so does the tournament.")
    return scoring


def counting_wins_as(win: int, warnings: list[str]) -> Scoring:
    """For a table whose cells are the points themselves."""
    scoring = next(each for each in OTHER_SCORINGS if each.win == win)
    warnings.append(f"The cells count {OTHER_SCORINGS[scoring]}, and so does the tournament.")
    return scoring


def with_stated_points(
    section: Section,
    table: Table,
    rows: Sequence[Row],
    read: Sequence[PlayerRow],
    warnings: list[str],
    inquiry: Inquiry,
) -> Section:
    """Where the two differ the results hold, unless the director has the difference kept as a bonus or a penalty."""
    odd = [(row, each) for row, each in zip(rows, read, strict=True) if has_other_points(section, each)]
    if not odd:
        return section
    played, column = cards(section), table.meanings.index("points")
    penalties, made_good = [], []
    for row, each in odd:
        card = played[each.entry.id]
        points, stated = score(card, section.scoring), each.stated_points or ZERO
        if points == stated:  # once a disagreement was settled
            continue
        text = f"{each.person.name} has {decimal_text(stated)} in {table.where(row, column)}, but the results add up to"
        warnings.append(Doubt(f"{text} {decimal_text(points)}.", row.number, column))
        forfeits = [line.round for line in card if line.outcome is Outcome.FORFEIT_LOSS]
        made_good.append(bool(forfeits) and stated - points == HALF)
        penalties.append(Penalty(each.entry.id, points - stated, min(forfeits, default=len(section.rounds)), REASON))
    if not penalties:
        return section
    # Arbiters give half a point to a player who was paired by mistake, and the round's cell cannot show that.
    usual = "column" if all(made_good) else "results"
    choices = {"results": "go by the results", "column": "keep the column's points, by a bonus or a penalty"}
    if inquiry.ask("points", "The points column differs from the results.", choices, usual) == "results":
        return section
    return replace(section, decisions=replace(section.decisions, penalties=tuple(penalties)))
