"""Why one player is above another, in one sentence."""

from fractions import Fraction

from tdtool.standings.table import LOTS, PLAY_OFF, Standing, Standings
from tdtool.standings.tiebreaks import TieBreak
from tdtool.standings.values import Value
from tdtool.tournament.notation import count_of_points, decimal_text, joined, ordinal, points_text, spoken


def comparison(table: Standings, first: Standing, second: Standing) -> str:
    """Whichever of the two is higher. It names the first step of the ranking that parts them."""
    upper, lower = sorted((first, second), key=lambda row: (not row.rank, row.rank))
    one, other = _names(upper, lower)
    if not lower.rank:
        why = "was expelled" if lower.entry.expelled else "left with under half their games played"
        return f"{other} {why}, and has no place in the standings."
    above = f"{one} is above {other}"
    if lower.entry.house and not upper.entry.house:
        return f"{above}, who is a house player and so comes after all the others."
    penalties = _penalties(table, {one: upper, other: lower})
    if not any(upper.entry.id in level and lower.entry.id in level for level in table.levels):
        if table.rule:
            return f"{above} whatever their points: {table.rule[0].lower()}{table.rule[1:]}."
        return f"{above} on points, {points_text(upper.points)} to {points_text(lower.points)}{penalties}."
    level = "they are level" if table.rule else f"both have {count_of_points(upper.points)}{penalties}"
    if upper.decided == PLAY_OFF:
        return f"{above}: {level}, and a play-off or the director settled the order."
    for position, (tiebreak, own, theirs) in enumerate(zip(table.tiebreaks, upper.values, lower.values, strict=True)):
        if own.shown != theirs.shown:
            equal = f" and are equal on {joined([each.name for each in table.tiebreaks[:position]])}" * (position > 0)
            return f"{above} on {tiebreak.name}, {_values(tiebreak, own, theirs)}: {level}{equal}."
    level += " and no tie-break parts them" if table.tiebreaks else ""
    if upper.decided == LOTS:
        return f"{above} by a drawing of lots: {level}."
    return f"{one} and {other} share places {upper.place}: {level}."


def _names(*rows: Standing) -> list[str]:
    """Namesakes, and a player's two entries, are told apart by their numbers."""
    alike = len({row.person.name for row in rows}) < len(rows)
    return [spoken(row.person.name) + f" (No. {row.entry.number})" * alike for row in rows]


def _penalties(table: Standings, rows: dict[str, Standing]) -> str:
    def words(name: str, taken: Fraction) -> str:
        return f"a {'penalty' if taken > 0 else 'bonus'} of {points_text(abs(taken))} for {name}"

    taken = {name: table.scores.total(row.entry.id) - row.points for name, row in rows.items()}
    said = joined([words(name, points) for name, points in taken.items() if points])
    return f" after {said}" if said else ""


def _values(tiebreak: TieBreak, own: Value, theirs: Value) -> str:
    if tiebreak.kind == "DE":
        return f"{ordinal(own.scaled)} to {ordinal(theirs.scaled)} among the tied"
    figures = " to ".join("none" if value.missing else decimal_text(value.total) for value in (own, theirs))
    return figures + " (the lower goes first)" * tiebreak.lower_first
