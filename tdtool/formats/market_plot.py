"""Market prices over time, beside the model's chance."""

import datetime
import math
from collections.abc import Sequence
from typing import TypeVar

from tdtool.forecast.played_match import PlayedMatch
from tdtool.formats.markets import Market
from tdtool.formats.plot import XY, Ink, Plot
from tdtool.review.library.heading import parts_of_day
from tdtool.tournament.notation import chance_text

INKS: tuple[Ink, ...] = ("m0", "m1", "m2", "m3")
MOST_QUOTES, MOST_TRADES, TICKS = 600, 250, 6
DAY, HOUR = 86_400, 3600
LEAD_DAYS = 7  # of prices before the first game

Item = TypeVar("Item")


def time_text(seconds: float) -> str:
    when = datetime.datetime.fromtimestamp(seconds, datetime.UTC)
    return f"{when.day} {when:%b %Y, %H:%M} UTC"


def game_times(match: PlayedMatch) -> dict[int, int] | None:
    """By game, the end of its day in UTC. None unless the dates tell when the chance changed."""
    times = {}
    for game in match.games:
        try:
            day = datetime.datetime(*parts_of_day(game.day), tzinfo=datetime.UTC)
        except ValueError:
            if game.points[0] != game.points[1]:
                return None
        else:
            times[game.number] = int(day.timestamp()) + DAY
    return times if times or not match.games else None


def market_plot(match: PlayedMatch, markets: Sequence[Market]) -> str:
    """Everything is drawn as the first player's chance, so a price for the second is taken from 1."""
    times = game_times(match) or {}
    start, end = _span(markets, list(times.values()))
    plot = Plot(f"Market prices and the model's chance for {match.names[0]}", (start, end), size=(900, 280))
    plot.axis(_ticks(start, end), "UTC")
    for market, ink in zip(markets, INKS, strict=False):
        own = market.price_for_first
        for trade in _thinned([each for each in market.prices.trades if each.time >= start], MOST_TRADES):
            hint = f"{time_text(trade.time)}: {trade.shares:,.0f} shares at {chance_text(own(trade.price))}"
            plot.dot((trade.time, own(trade.price)), ink, hint, min(7, 1.5 + math.log10(1 + trade.shares)), 0.3)
        quotes = _thinned([each for each in market.prices.quotes if each.time >= start], MOST_QUOTES)
        plot.line([(each.time, own(each.price)) for each in quotes], ink, width=1.5)
        if (last := market.prices.latest) and last.time >= start:
            plot.dot((last.time, own(last.price)), ink, f"{time_text(last.time)}: {chance_text(own(last.price))}")
    plot.line(_steps(match, times, start, end), "model", dashed=True, width=2.5)
    return str(plot)


def _span(markets: Sequence[Market], games: Sequence[int]) -> tuple[int, int]:
    times = [each.time for market in markets for each in market.prices.quotes]
    times += (each.time for market in markets for each in market.prices.trades)
    start, end = min(times), max(times)
    if games and start < (lead := min(games) - LEAD_DAYS * DAY) < end:
        start = lead
    # The last game's step comes at the end of its day, which may be after the last price.
    end = max([end, *(each + HOUR for each in games if each <= end + DAY)])
    return min(start, end - HOUR), end


def _steps(match: PlayedMatch, times: dict[int, int], start: int, end: int) -> list[XY]:
    """Without dates, the chance as it is now."""
    curve = match.matchup.curve(match.results)
    chance, points = curve[0 if times else -1], list[XY]()
    for number, time in times.items():
        if start < time <= end:
            points += [(time, chance), (time, curve[number])]
        chance = curve[number] if time <= end else chance
    return [(start, points[0][1] if points else chance), *points, (end, chance)]


def _ticks(start: int, end: int) -> list[tuple[float, str]]:
    unit = HOUR if end - start < 3 * DAY else DAY
    step = unit * math.ceil((end - start) / unit / TICKS)
    shown = (
        (each, datetime.datetime.fromtimestamp(each, datetime.UTC))
        for each in range(-(-start // unit) * unit, end - step // 4, step)
    )
    return [(each, f"{when.day} {when:%b}{f' {when:%H:%M}' if unit == HOUR else ''}") for each, when in shown]


def _thinned(items: list[Item], most: int) -> list[Item]:
    """The last is always kept."""
    return items[:: -math.ceil(len(items) / most)][::-1] if items else []
