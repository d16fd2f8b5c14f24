"""A tournament's chances as tables."""

from collections.abc import Sequence

from tdtool.forecast.event_chances import Forecast, Tally, margin, prize_names
from tdtool.forecast.needs import Case, Needs, Reach
from tdtool.formats.report import NAME, NO, POINTS, RATING, Cell, Column, Report, tidied
from tdtool.tournament.notation import chance_text, many

MARGIN = Column("±", decimals=1, hint="The margin of error: 19 times in 20, more simulations would end within it")
NEEDS_LEGEND = "This goes by points, and is exact. Among those level at the top, tie-breaks or a play-off decide."


def all_reports(forecast: Forecast, needs: Sequence[Needs] | None, likeliest: int | None = None) -> list[Report]:
    """With `likeliest`, only those who have a chance, and so many for each prize."""
    reports = [chances_report(forecast, everyone=likeliest is None), prizes_report(forecast, likeliest)]
    return [each for each in (*reports, needs_report(needs or (), forecast.tally)) if each.rows]


def chances_report(forecast: Forecast, *, everyone: bool = False) -> Report:
    """Unless `everyone`, only those who came first or won a prize in some simulation."""
    runs, prospects = forecast.tally.runs, forecast.prospects()
    shown = [each for each in prospects if everyone or each.top_score or each.first or each.any_prize]
    by_points = not forecast.section.system.knocks_out
    columns = [
        NO,
        NAME,
        RATING,
        POINTS,
        Column("First, %", decimals=1, strong=True, hint="After tie-breaks"),
        MARGIN,
        Column("Top score, %", decimals=1, hint="Alone or shared, before tie-breaks"),
        Column("A prize, %", decimals=1, hint="Any prize, or a share of one"),
        Column("Mean cash", decimals=2),
    ]
    rows: list[list[Cell]] = [
        [
            *(each.competitor.number, each.competitor.name, each.competitor.rating, each.competitor.points),
            *(100 * each.first, 100 * margin(each.first, runs), 100 * each.top_score * by_points),
            *(100 * each.any_prize, each.cents / 100),
        ]
        for each in shown
    ]
    others = len(prospects) - len(shown)
    what = "was first or won a prize" if forecast.section.prizes.categories else "had the top score"
    rest = f" None of the other {others} {what} in any, so each has under {chance_text(margin(0, runs))}."
    legend = method_text(forecast) + rest * bool(others)
    report = Report("table", "Chances", "Chances of first place", columns, rows, legend, warnings=warnings_of(forecast))
    return tidied(report, ["Rating", "Top score, %", "A prize, %", "Mean cash"])


def prizes_report(forecast: Forecast, most: int | None = None) -> Report:
    """For each prize its `most` likeliest winners."""
    names, runs = prize_names(forecast.section), forecast.tally.runs
    rows: list[list[Cell]] = [
        [names[prize], name, 100 * chance, 100 * margin(chance, runs)]
        for prize, contenders in forecast.contenders_by_prize().items()
        for name, chance in contenders[:most]
    ]
    columns = [Column("Prize", "left"), NAME, Column("Chance, %", decimals=1, strong=True), MARGIN]
    legend = "A share of a cash prize counts as that prize, so its chances can add up to more than 100."
    return Report("table", "Prizes", "Chances of each prize", columns, rows, legend)


def needs_report(needs: Sequence[Needs], tally: Tally | None) -> Report:
    rows: list[list[Cell]] = [
        [each.contender.name, each.contender.points, each.opponent.name if each.opponent else "", case.result, text]
        for each in needs
        for case in each.cases
        if case.level is not Reach.OUT
        for text in [case.text + with_chance(each, case, tally)]
    ]
    columns = [NAME, POINTS, Column("Against", "left"), Column("Result", "left"), Column("Then", "left", wraps=True)]
    return Report("table", "Last round", "What each contender needs", columns, rows, NEEDS_LEGEND)


def first_after(needs: Needs, case: Case, tally: Tally | None) -> float | None:
    """The simulated chance of first place after this result, where the points leave it open."""
    is_open = case.level is not Reach.OUT and case.alone is not Reach.SURE
    return tally.first_given(needs.contender.id, float(case.points)) if tally and is_open else None


def with_chance(needs: Needs, case: Case, tally: Tally | None) -> str:
    chance = first_after(needs, case, tally)
    return "" if chance is None else f" (first in {round(100 * chance)}% of such simulations)"


def method_text(forecast: Forecast) -> str:
    model, unrated = forecast.odds.model, any(not entry.rating for entry in forecast.section.entries)
    return (
        f"{many(forecast.tally.runs, 'simulation')} with seed {forecast.seed}, each paired and ranked by this "
        f"section's own rules; {model} between equals."
    ) + f" An unrated player counts as {forecast.odds.unrated}." * unrated


def warnings_of(forecast: Forecast) -> list[str]:
    short = forecast.tally.cut_short
    return [f"In {many(short, 'simulation')} a round had no legal pairing, and the standings before it count."][:short]
