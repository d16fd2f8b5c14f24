"""The charts of a match: its chance by game and by move, its final scores, and the model's calibration."""

import math
from collections.abc import Mapping, Sequence

from tdtool.forecast.backtest import Band
from tdtool.forecast.live_match import LiveMatch
from tdtool.forecast.played_match import PlayedMatch, score_text
from tdtool.forecast.terms import Points
from tdtool.formats.plot import LEFT, Ink, Plot
from tdtool.tournament.notation import chance_text, many

MOST_BARS, MOST_TICKS = 15, 16
SERIES: tuple[Ink, ...] = ("model", "m0")


def curve_plot(match: PlayedMatch) -> str:
    curve, name = match.matchup.curve(match.results), match.names[0]
    played = len(curve) - 1
    won = match.first_won
    settled = won is not None and curve[-1] != won
    last = played + settled if won is not None else max(played + (match.terms.games is None), match.terms.games or 0)
    plot = Plot(f"{name}'s chance after each game", (0, last))
    ticks = [(each, str(each) if each else "Start") for each in range(0, last + 1 - settled, _step(last))]
    plot.axis([*ticks, *[(last, "End")] * settled], "After game")
    plot.line(list(enumerate(curve)), "level")
    if won is not None and settled:
        plot.line([(played, curve[-1]), (last, won)], "level", dashed=True)
        plot.dot((last, won), "first" if won else "second", match.outcome_text, 4.5)
    games = {game.number: game for game in match.games}
    for number, chance in enumerate(curve):
        game = games.get(number)
        ink = _ink(game.points) if game else "level"
        hint = f"{f'Game {number}, {game.result_text}' if game else 'Start'}: {name} {chance_text(chance)}"
        plot.dot((number, chance), ink, hint, 3 if ink == "level" else 4.5)
    return _with_names(plot, match)


def finals_plot(match: PlayedMatch) -> str:
    finals = match.matchup.chance(match.results).finals
    likeliest = set(sorted(finals, key=lambda score: -finals[score])[:MOST_BARS])
    shown = {score: share for score, share in finals.items() if score in likeliest and share >= 0.0005}
    step = next(each for each in (0.01, 0.02, 0.05, 0.1, 0.25) if max(shown.values()) <= 4 * each + 1e-9)
    top = min(1, step * math.ceil(max(shown.values()) * 1.08 / step))
    spare = max(0, 7 - len(shown)) / 2
    plot = Plot("The chance of each final score", (-0.5 - spare, len(shown) - 0.5 + spare), top, step=step)
    for place, (score, share) in enumerate(shown.items()):
        plot.bar(place, share, _ink(score), f"{score_text(score)}: {chance_text(share)}")
        plot.text(plot.x(place), plot.y(share) - 4, chance_text(share, 0).removesuffix("%"))
        # One above the other, or 12½–11½ would run into its neighbour.
        for line, side in enumerate(score_text(score).split("–")):
            plot.text(plot.x(place), plot.y(0) + 16 + 15 * line, side, ink=("first", "second")[line])
    return str(plot)


def unshown_finals(match: PlayedMatch) -> float:
    """The share of the scores that `finals_plot` has no room for."""
    return sum(sorted(match.matchup.chance(match.results).finals.values(), reverse=True)[MOST_BARS:])


def live_plot(live: LiveMatch) -> str:
    last = max(40, math.ceil(live.plies / 20) * 10)
    plot = Plot(f"{live.match.names[0]}'s chance of the match after each move", (0, last), size=(760, 230))
    plot.axis([(each, str(each)) for each in range(0, last + 1, 10)], f"Move of game {live.number}")
    points = [(ply / 2, chance) for ply, chance in live.by_ply.items()]
    plot.line(points, "model")
    plot.dot(points[-1], "model", chance_text(points[-1][1]), 4.5)
    return _with_names(plot, live.match)


def calibration_plot(series: Mapping[str, Sequence[Band]]) -> str:
    """A larger dot has more cases."""
    plot = Plot("Calibration: how often it happened, by the chance that was given", (0, 1), size=(440, 380))
    plot.axis(
        [(each / 4, f"{25 * each}%") for each in range(5)], "Chance given (across) and how often it happened (up)"
    )
    plot.line([(0, 0), (1, 1)], "level", dashed=True, width=1)
    for line, ((name, bands), ink) in enumerate(zip(series.items(), SERIES, strict=False)):
        plot.text(LEFT + 8, plot.y(1) + 18 + 17 * line, f"● {name.capitalize()}", "start", ink)
        for band in bands:
            hint = (
                f"{many(band.count, 'case')}: {chance_text(band.foretold)} given, {chance_text(band.happened)} happened"
            )
            plot.dot((band.foretold, band.happened), ink, hint, min(12, 2.5 + math.sqrt(band.count) / 3), 0.8)
    return str(plot)


def _with_names(plot: Plot, match: PlayedMatch) -> str:
    plot.text(LEFT + 8, plot.y(1) + 16, f"↑ {match.names[0][:40]}", "start", "first")
    plot.text(LEFT + 8, plot.y(0) - 8, f"↓ {match.names[1][:40]}", "start", "second")
    return str(plot)


def _ink(score: Points) -> Ink:
    return "level" if score[0] == score[1] else "first" if score[0] > score[1] else "second"


def _step(last: int) -> int:
    return next(each for each in (1, 2, 4, 5, 10, 20) if last <= each * MOST_TICKS)
