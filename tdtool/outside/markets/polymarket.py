"""Polymarket: outcomes from the Gamma API, and their price history and trades from the Data API, version 2."""

import re
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, Json

from tdtool.errors import BadInput, NotFound
from tdtool.formats.markets import Contract, Prices, Venue, checked_rows, in_order, quotes_in, trades_in
from tdtool.outside.internet import Site
from tdtool.outside.markets.asking import MarketAsker, Reply

GAMMA = Site("Polymarket", "https://gamma-api.polymarket.com", "TDTOOL_POLYMARKET_GAMMA")
DATA = Site("Polymarket", "https://data-api.polymarket.com/v2", "TDTOOL_POLYMARKET_DATA")
SLUG = re.compile(r"[a-z0-9][a-z0-9-]{0,199}")
# The whole life of a market comes no finer than in three hours, so the last day is asked for again.
BUCKET_SECONDS = {"max": 10_800, "1d": 300}
TRADES_A_PAGE, TRADE_PAGES = 1000, 5


class _Market(BaseModel):
    question: str | None = None
    condition: str | None = Field(None, alias="conditionId")
    # Parallel arrays, each inside a JSON string. A market that has not opened has no tokens.
    outcomes: Json[list[str]] | None = None
    tokens: Json[list[str]] | None = Field(None, alias="clobTokenIds")


def contracts(typed: str) -> list[Contract]:
    """Of an event or a market, by its page's address or that address's last part."""
    try:
        path = urlsplit(typed.strip().replace("[", "")).path
    except ValueError:  # no host can be called so
        path = ""
    parts = [each for each in path.lower().split("/") if each]
    slug = parts[parts.index("event") + 1] if "event" in parts[:-1] else "".join(parts[-1:])
    if not SLUG.fullmatch(slug):
        raise BadInput(f"“{typed[:80]}” is not the address of a page on Polymarket.")
    asker = MarketAsker(GAMMA.title)
    event = asker.find(GAMMA, f"/events/slug/{slug}")
    market = None if event else asker.find(GAMMA, f"/markets/slug/{slug}")
    with asker.reading():
        markets = checked_rows(event.get("markets") if event else [market] if market else [], _Market)
    found = [
        Contract(Venue.POLYMARKET, f"{each.question or slug}: {outcome}"[:200], token, each.condition or "")
        for each in markets
        for outcome, token in zip(each.outcomes or (), each.tokens or (), strict=False)
    ]
    if not found:
        raise NotFound(f"Polymarket has no open or settled market under “{slug}”.")
    return found


def prices(contract: Contract) -> Prices:
    """The trades come newest first, and only the latest few thousand are taken."""
    asker = MarketAsker(DATA.title)
    history = (
        page
        for interval, seconds in BUCKET_SECONDS.items()
        for page in asker.pages(
            DATA, "/prices-history", _cursor, token_id=contract.id, interval=interval, bucket_seconds=seconds
        )
    )
    traded = asker.pages(DATA, "/trades", _cursor, TRADE_PAGES, condition_id=contract.parent, limit=TRADES_A_PAGE)
    with asker.reading():
        quotes = in_order(quote for page in history for quote in quotes_in(_rows(page)))
        trades = sorted(trade for page in traded for trade in trades_in(_rows(page), contract.id))
    return Prices(Venue.POLYMARKET, quotes, tuple(trades))


def _rows(page: Reply) -> object:
    return page.get("data", "missing")


def _cursor(page: Reply) -> object:
    paging = page.get("pagination")
    return paging.get("next_cursor") if isinstance(paging, dict) else None
