"""A local stand-in for Polymarket's and Kalshi's public APIs, which pages and refuses as they document.

Its markets and prices are made up.
"""

import json
import re
from collections import deque
from contextlib import contextmanager
from datetime import UTC, datetime

from tests.game_sites import serving

START, HOUR, DAY = 1_732_492_800, 3600, 86_400  # 25 November 2024
ANN, BOB = "7" * 77, "8" * 77
CONDITION = "0x" + "ab" * 32
LEAST_BUCKETS = {"1h": 60, "6h": 60, "1d": 60, "1w": 300, "1m": 600, "all": 600, "max": 600}
NOT_FOUND, REFUSED = (404, {"error": "not found"}), (400, {"error": "bad request"})


def point(time, price):
    return {"timestamp": time, "price": price, "resolution_seconds": 10_800}


def trade(time, price, token=ANN, size=100):
    outcome = {"outcome": "Ann" if token == ANN else "Bob", "outcome_index": int(token != ANN)}
    return {"timestamp": time, "price": price, "size": size, "side": "BUY", "token_id": token, **outcome}


def candle(time, bid, ask, *, historical=False):
    def side(close):
        suffix = "" if historical else "_dollars"
        return {f"{name}{suffix}": close for name in ("open", "high", "low", "close")}

    return {"end_period_ts": time, "yes_bid": side(bid), "yes_ask": side(ask), "price": side(None)}


def kalshi_market(ticker, days=10):
    opened, closed = (datetime.fromtimestamp(each, UTC).isoformat()[:19] + "Z" for each in (START, START + days * DAY))
    names = {"ticker": ticker, "event_ticker": ticker.rpartition("-")[0], "yes_sub_title": ticker[-3:].title()}
    return {**names, "status": "finalized", "open_time": opened, "close_time": closed, "yes_bid_dollars": "0.0000"}


class Markets:
    """Pages hold `page_size` rows whatever is asked, and the second is always empty: neither is the end.

    Each of `faults` stands for one request in turn: None for the usual answer, or a status, headers and a body.
    """

    def __init__(self):
        self.requests, self.agents, self.faults, self.page_size = [], set(), deque(), 1000
        self.market = {
            "question": "Ann or Bob?",
            "slug": "ann-or-bob",
            "conditionId": CONDITION,
            "outcomes": json.dumps(["Ann", "Bob"]),
            "outcomePrices": json.dumps(["0.6", "0.4"]),
            "clobTokenIds": json.dumps([ANN, BOB]),
        }
        self.history = {ANN: [point(START, 0.5), point(START + DAY, 0.62)], BOB: [point(START, 0.5)]}
        self.trades = []
        self.shelves = {"": [kalshi_market("KXMADEUP-24-ANN"), kalshi_market("KXMADEUP-24-BOB")], "/historical": []}
        self.quotes = [(START + HOUR, "0.5400", "0.5800")]

    def answer(self, path, query):
        if self.faults and (fault := self.faults.popleft()):
            return fault
        api, _, route = path[1:].partition("/")
        status, body = getattr(self, f"_{api}")(f"/{route}", query)
        return status, {}, json.dumps(body)

    def _gamma(self, route, _query):
        unopened = {"question": "Somebody else?", "conditionId": "", "outcomes": json.dumps(["Yes", "No"])}
        known = {
            "/events/slug/made-up-match": {"markets": [self.market, unopened]},
            "/markets/slug/ann-or-bob": self.market,
        }
        return (200, known[route]) if route in known else NOT_FOUND

    def _data(self, route, query):
        if route == "/v2/prices-history":
            if sum(key in query for key in ("interval", "start", "as_of")) != 1 or "token_id" not in query:
                return REFUSED
            if not LEAST_BUCKETS[query["interval"]] <= int(query.get("bucket_seconds", 600)) <= DAY:
                return REFUSED
            rows = self.history.get(query["token_id"], []) if query["interval"] in ("max", "all") else []
        elif route == "/v2/trades" and int(query.get("limit", 100)) <= 1000:
            rows = sorted(self.trades, key=lambda each: -each["timestamp"]) * (query.get("condition_id") == CONDITION)
        else:
            return REFUSED
        rows, cursor = self._page(rows, query)
        return 200, {"data": rows, "pagination": {"has_more": bool(cursor), "next_cursor": cursor}}

    def _kalshi(self, route, query):
        shelf, route = re.fullmatch(r"/trade-api/v2(/historical|)(.*)", route).groups()
        markets = {each["ticker"]: each for each in self.shelves[shelf]}
        if route == "/markets":
            rows, cursor = self._page(
                [each for each in markets.values() if each["event_ticker"] == query["event_ticker"]], query
            )
            return 200, {"markets": rows, "cursor": cursor or ""}
        if (asked := re.fullmatch(r"/markets/([\w-]+)", route)) and asked[1] in markets:
            return 200, {"market": markets[asked[1]]}
        if route == "/events/KXMADEUP-24" and not shelf:
            return 200, {"event": {"event_ticker": "KXMADEUP-24", "series_ticker": "KXSERIES"}, "markets": []}
        asked = re.fullmatch(rf"{'' if shelf else '/series/KXSERIES'}/markets/([\w-]+)/candlesticks", route)
        if not asked or asked[1] not in markets:
            return NOT_FOUND
        start, end, minutes = (int(query[key]) for key in ("start_ts", "end_ts", "period_interval"))
        if minutes not in (1, 60, 1440) or not 0 < end - start <= 5000 * 60 * minutes:
            return REFUSED
        candles = [candle(*each, historical=bool(shelf)) for each in self.quotes if start <= each[0] <= end]
        return 200, {"ticker": asked[1], "candlesticks": candles}

    def _page(self, rows, query):
        number = int(query.get("cursor", "page0").removeprefix("page"))
        start = max(0, number - 1) * self.page_size
        more = start + self.page_size < len(rows) or number == 1
        return [] if number == 1 else rows[start : start + self.page_size], f"page{number + 1}" if more else None


@contextmanager
def running_markets():
    """Its `variables` point tdtool at it."""
    with serving(markets := Markets()) as address:
        markets.variables = {
            "TDTOOL_POLYMARKET_GAMMA": f"{address}/gamma",
            "TDTOOL_POLYMARKET_DATA": f"{address}/data/v2",
            "TDTOOL_KALSHI": f"{address}/kalshi/trade-api/v2",
        }
        yield markets
