"""What Polymarket's and Kalshi's public APIs answer, as prices from 0 to 1 with their times.

This lies above `forecast` in the layers, so no price can enter the model.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError

from tdtool.errors import BadInput
from tdtool.formats.containers.text import decode
from tdtool.formats.reading import located

LARGEST_REPLY = 20_000_000
NO_REPLY = "it is not a reply of Polymarket's with a price history or trades, nor one of Kalshi's with candlesticks"
NOT_A = {"less_than": "that is no time in seconds since 1970", "less_than_equal": "that is no price from 0 to 1"}

Row = TypeVar("Row", bound=BaseModel)
Price = Annotated[float, Field(ge=0, le=1)]
Time = Annotated[int, Field(ge=0, lt=2**32)]  # in seconds since 1970


class Venue(StrEnum):
    POLYMARKET = "Polymarket"
    KALSHI = "Kalshi"


class Quote(NamedTuple):
    time: int
    price: float


class Trade(NamedTuple):
    time: int
    price: float
    shares: float


@dataclass(frozen=True, slots=True)
class Contract:
    """One outcome that is traded. `id` is Polymarket's token or Kalshi's ticker; `parent` its condition or event."""

    venue: Venue
    label: str
    id: str = ""  # none for a saved reply
    parent: str = ""


@dataclass(frozen=True, slots=True)
class Prices:
    """The oldest first. Kalshi's quotes are bid–ask midpoints."""

    venue: Venue
    quotes: tuple[Quote, ...] = ()
    trades: tuple[Trade, ...] = ()

    @property
    def latest(self) -> Quote | None:
        return max((Quote(*each[-1][:2]) for each in (self.quotes, self.trades) if each), default=None)


@dataclass(frozen=True, slots=True)
class Market:
    """The prices are those of a win by the first player, or else by the second. `recorded` is when they came in."""

    contract: Contract
    for_first: bool
    prices: Prices
    recorded: int
    id: int = 0

    def price_for_first(self, price: float) -> float:
        return price if self.for_first else 1 - price


class _Point(BaseModel):
    timestamp: Time = Field(validation_alias=AliasChoices("timestamp", "t"))
    price: Price = Field(validation_alias=AliasChoices("price", "p"))


class _Trade(_Point):
    size: float = Field(ge=0, allow_inf_nan=False)
    token_id: str = Field("", validation_alias=AliasChoices("token_id", "asset"))
    outcome_index: int | None = Field(None, validation_alias=AliasChoices("outcome_index", "outcomeIndex"))


def _dollars(value: object) -> object:
    """Dollars are written as text. A whole number is cents, from the API's earlier schema."""
    return value / 100 if type(value) is int and 0 <= value <= 100 else value


class _Side(BaseModel):
    # The candles of settled markets drop the suffix.
    close: Annotated[Price | None, BeforeValidator(_dollars)] = Field(
        None, validation_alias=AliasChoices("close_dollars", "close")
    )


class _Candle(BaseModel):
    end_period_ts: Time
    yes_bid: _Side
    yes_ask: _Side


def quotes_in(rows: object) -> list[Quote]:
    return [Quote(each.timestamp, each.price) for each in checked_rows(rows, _Point)]


def trades_in(rows: object, token: str = "") -> list[Trade]:
    """A trade in the other outcome at 0.30 is one in this at 0.70. Without a token, this is the first outcome."""
    return [
        Trade(each.timestamp, each.price if own else round(1 - each.price, 6), each.size)
        for each in checked_rows(rows, _Trade)
        for own in [each.token_id == token if token else not each.outcome_index]
    ]


def midpoints_in(rows: object) -> list[Quote]:
    """An empty book stands at 0 to 1, and its middle is no price."""
    sides = ((each.end_period_ts, each.yes_bid.close, each.yes_ask.close) for each in checked_rows(rows, _Candle))
    return [
        Quote(time, round((bid + ask) / 2, 6))
        for time, bid, ask in sides
        if bid is not None and ask and 0 <= ask - bid < 1
    ]


def in_order(quotes: Iterable[Quote]) -> tuple[Quote, ...]:
    return tuple(Quote(*each) for each in sorted(dict(quotes).items()))


def checked_rows(rows: object, kind: type[Row]) -> list[Row]:
    if not isinstance(rows, list | None):
        raise BadInput("it has no list of rows where one belongs")
    found = []
    for number, row in enumerate(rows or (), start=1):
        try:
            found.append(kind.model_validate(row))
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            cause = NOT_A[first["type"]] if first["type"] in NOT_A else first["msg"].lower()
            raise BadInput(f"row {number}, {where}: {cause}") from error
    return found


def read_saved_reply(data: bytes, filename: str) -> Prices:
    with located(filename):
        if len(data) > LARGEST_REPLY:
            raise BadInput(f"it is larger than {LARGEST_REPLY // 1_000_000} MB")
        try:
            reply = json.loads(decode(data))
        except (ValueError, RecursionError) as error:
            raise BadInput(f"it is not JSON, so {NO_REPLY}") from error
        prices = _prices_in(reply if isinstance(reply, dict) else {"data": reply})
        if not prices.latest:
            raise BadInput("the reply holds no prices")
    return prices


def _prices_in(reply: dict[str, Any]) -> Prices:
    if "candlesticks" in reply:
        return Prices(Venue.KALSHI, in_order(midpoints_in(reply["candlesticks"])))
    rows = reply.get("data", reply.get("history"))
    if not isinstance(rows, list):
        raise BadInput(NO_REPLY)
    if rows and isinstance(rows[0], dict) and "size" in rows[0]:
        return Prices(Venue.POLYMARKET, trades=tuple(sorted(trades_in(rows))))
    return Prices(Venue.POLYMARKET, in_order(quotes_in(rows)))
