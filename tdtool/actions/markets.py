"""Market prices beside a match. Nothing is asked for or shown until the user switches markets on."""

import time
from dataclasses import replace
from pathlib import Path

from tdtool.actions.engine import engine_settings
from tdtool.actions.matches import Kept, Matches
from tdtool.errors import Conflict, NotFound
from tdtool.formats.markets import Contract, Market, Prices, Venue, in_order, read_saved_reply
from tdtool.outside.markets import kalshi, polymarket
from tdtool.store.settings import change_settings

MOST_MARKETS = 4


def markets_are_on(data_folder: Path) -> bool:
    return engine_settings(data_folder).markets


def switch_markets(data_folder: Path, *, on: bool) -> None:
    change_settings(data_folder, markets=on)


class MatchMarkets:
    """A fetch that fails changes nothing: the prices recorded before it stay."""

    def __init__(self, data_folder: Path, matches: Matches, kept: Kept) -> None:
        if not markets_are_on(data_folder):
            raise Conflict("Markets are switched off.")
        self._store, self._kept = matches.store, kept

    def all(self) -> list[Market]:
        return self._store.markets(self._kept.key)

    def look_up(self, venue: Venue, typed: str) -> list[Contract]:
        return (kalshi.contracts if venue is Venue.KALSHI else polymarket.contracts)(typed)

    def add(self, contract: Contract, *, for_first: bool) -> None:
        self._record(contract, for_first, _fetch(contract))

    def add_saved(self, data: bytes, filename: str, *, for_first: bool) -> None:
        prices = read_saved_reply(data, filename)
        self._record(Contract(prices.venue, filename[:200]), for_first, prices)

    def refresh(self, market_id: int) -> None:
        """Quotes that the market no longer gives, such as an earlier day's finer ones, are kept."""
        market = next((each for each in self.all() if each.id == market_id and each.contract.id), None)
        if market is None:
            raise NotFound("That market is not shown here any more.")
        fresh = _fetch(market.contract)
        prices = replace(fresh, quotes=in_order([*market.prices.quotes, *fresh.quotes]))
        self._record(market.contract, market.for_first, prices)

    def remove(self, market_id: int) -> None:
        self._store.remove_market(self._kept.key, market_id)

    def _record(self, contract: Contract, for_first: bool, prices: Prices) -> None:
        held = self.all()
        same = next((each.id for each in held if each.contract == contract), 0)
        if not same and len(held) >= MOST_MARKETS:
            raise Conflict(f"A match shows at most {MOST_MARKETS} markets. Remove one first.")
        market = Market(contract, for_first, prices, int(time.time()), same)
        self._store.put_market(self._kept.key, self._kept.choices, market)


def _fetch(contract: Contract) -> Prices:
    prices = (kalshi.prices if contract.venue is Venue.KALSHI else polymarket.prices)(contract)
    if not prices.latest:
        raise NotFound(f"{contract.venue} has no prices for “{contract.label}” yet.")
    return prices
