"""Kalshi: markets and their candlesticks. One that was settled long ago is found only under /historical."""

import re
import time
from collections.abc import Iterator

from pydantic import AwareDatetime, BaseModel

from tdtool.errors import BadInput, NotFound
from tdtool.formats.markets import Contract, Prices, Venue, checked_rows, in_order, midpoints_in
from tdtool.outside.internet import Site
from tdtool.outside.markets.asking import MarketAsker

API = Site("Kalshi", "https://external-api.kalshi.com/trade-api/v2", "TDTOOL_KALSHI")
TICKER = re.compile(r"[A-Z0-9][A-Z0-9._-]{0,99}")
SHELVES = ("", "/historical")
DAY = 86_400
# Candles have no cursor, and more than 5,000 at once are said to be refused.
MOST_CANDLES = 4000
DAYS_BY_MINUTES = {60: 730, 1: 1}  # how far back each length of candle is asked for


class _Market(BaseModel):
    ticker: str
    event_ticker: str
    yes_sub_title: str | None = None
    open_time: AwareDatetime
    close_time: AwareDatetime


class _Event(BaseModel):
    series_ticker: str


def contracts(typed: str) -> list[Contract]:
    """Of an event or a market, by its ticker, which is also the last part of its page's address."""
    ticker, asker = _checked(re.split("[?#]", typed.strip())[0].rstrip("/").rpartition("/")[2]), MarketAsker(API.title)
    with asker.reading():
        markets = _of_event(asker, ticker) or [market for _, market in _find(asker, ticker)]
    if not markets:
        raise NotFound(f"Kalshi has no event or market “{ticker}”.")
    return [
        Contract(Venue.KALSHI, f"{each.yes_sub_title or 'Yes'} ({each.ticker})"[:200], each.ticker, each.event_ticker)
        for each in markets
    ]


def prices(contract: Contract) -> Prices:
    ticker, asker = _checked(contract.id), MarketAsker(API.title)
    with asker.reading():
        shelf, market = next(_find(asker, ticker), ("", None))
        if market is None:
            raise NotFound(f"Kalshi has no market “{ticker}” any more.")
        if not shelf:
            (event,) = checked_rows([asker.get(API, f"/events/{_checked(market.event_ticker)}").get("event")], _Event)
            shelf = f"/series/{_checked(event.series_ticker)}"
        replies = (
            asker.get(
                API, f"{shelf}/markets/{ticker}/candlesticks", start_ts=start, end_ts=end, period_interval=minutes
            )
            for start, end, minutes in _windows(market)
        )
        quotes = in_order(quote for each in replies for quote in midpoints_in(each.get("candlesticks", "missing")))
    return Prices(Venue.KALSHI, quotes)


def _checked(ticker: str) -> str:
    if not TICKER.fullmatch(ticker.upper()):
        raise BadInput(f"“{ticker[:80]}” is not a ticker of Kalshi's.")
    return ticker.upper()


def _of_event(asker: MarketAsker, ticker: str) -> list[_Market]:
    markets: dict[str, _Market] = {}
    for shelf in SHELVES:
        for page in asker.pages(API, f"{shelf}/markets", lambda reply: reply.get("cursor"), event_ticker=ticker):
            markets |= {each.ticker: each for each in checked_rows(page.get("markets", "missing"), _Market)}
    return list(markets.values())


def _find(asker: MarketAsker, ticker: str) -> Iterator[tuple[str, _Market]]:
    for shelf in SHELVES:
        if reply := asker.find(API, f"{shelf}/markets/{ticker}"):
            yield shelf, checked_rows([reply.get("market")], _Market)[0]
            return


def _windows(market: _Market) -> Iterator[tuple[int, int, int]]:
    last = int(min(time.time(), market.close_time.timestamp()))
    for minutes, days in DAYS_BY_MINUTES.items():
        step = MOST_CANDLES * minutes * 60
        for start in range(max(int(market.open_time.timestamp()), last - days * DAY), last, step):
            yield start, min(start + step, last), minutes
