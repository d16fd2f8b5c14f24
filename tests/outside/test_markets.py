import json

import pytest

from tdtool.errors import BadInput, NotFound
from tdtool.formats.markets import Contract, Venue, read_saved_reply
from tdtool.outside.internet import DownloadTrouble
from tdtool.outside.markets import kalshi, polymarket
from tests.markets import ANN, BOB, CONDITION, DAY, HOUR, START, candle, kalshi_market, point, trade

ANNS = Contract(Venue.POLYMARKET, "Ann or Bob?: Ann", ANN, CONDITION)
KALSHIS = Contract(Venue.KALSHI, "Ann (KXMADEUP-24-ANN)", "KXMADEUP-24-ANN", "KXMADEUP-24")


@pytest.mark.parametrize(
    "typed",
    [
        "https://polymarket.com/event/made-up-match/ann-or-bob?tid=1",
        " made-up-match ",
        "polymarket.com/market/ann-or-bob",
    ],
)
def test_polymarkets_outcomes_keep_their_long_tokens(markets, typed):
    assert polymarket.contracts(typed) == [ANNS, Contract(Venue.POLYMARKET, "Ann or Bob?: Bob", BOB, CONDITION)]


def test_polymarkets_history_and_trades_are_paged_to_the_end(markets):
    markets.page_size = 2
    markets.history[ANN] = [point(START + n * HOUR, n / 10) for n in range(7)]
    markets.trades = [trade(START + 1, 0.5), trade(START + 2, 0.3, BOB, 12.5), trade(START + 3, 0.8)]
    prices = polymarket.prices(ANNS)
    assert prices.quotes == tuple((START + n * HOUR, n / 10) for n in range(7))
    assert prices.trades == ((START + 1, 0.5, 100), (START + 2, 0.7, 12.5), (START + 3, 0.8, 100))
    assert all(agent.startswith("tdtool/") for agent in markets.agents)


def test_only_the_latest_trades_of_a_busy_market_are_taken(markets):
    markets.page_size, markets.trades = 1, [trade(START + n, 0.5) for n in range(50)]
    assert [each.time - START for each in polymarket.prices(ANNS).trades] == [46, 47, 48, 49]


def test_a_cursor_that_goes_in_a_circle_ends(markets):
    markets.faults.extend(
        [(200, {}, json.dumps({"data": [point(START, 0.1)], "pagination": {"next_cursor": "x"}}))] * 2
    )
    assert (polymarket.prices(ANNS).quotes, len(markets.requests)) == (((START, 0.1),), 4)


@pytest.mark.parametrize("typed", ["kxmadeup-24", "https://kalshi.com/markets/kxseries/made-up/kxmadeup-24?x=1"])
def test_kalshis_markets_are_paged_and_found_on_both_shelves(markets, typed):
    markets.page_size, markets.shelves["/historical"] = 1, [kalshi_market("KXMADEUP-24-OLD")]
    assert [each.id[-3:] for each in kalshi.contracts(typed)] == ["ANN", "BOB", "OLD"]
    assert kalshi.contracts("KXMADEUP-24-ANN") == [KALSHIS]


@pytest.mark.parametrize("shelf", ["", "/historical"])
def test_kalshis_midpoints_over_more_candles_than_one_reply_holds(markets, shelf):
    markets.shelves = {"": [], "/historical": [], shelf: [kalshi_market("KXMADEUP-24-ANN", days=400)]}
    markets.quotes = [
        (START + HOUR, "0.0000", "1.0000"),
        (START + DAY, "0.5400", "0.5800"),
        (START + 2 * DAY, None, None),
        (START + 300 * DAY, "0.0000", "0.0100"),
        (START + 400 * DAY, "0.9750", "0.9950"),
    ]
    assert kalshi.prices(KALSHIS).quotes == (
        (START + DAY, 0.56),
        (START + 300 * DAY, 0.005),
        (START + 400 * DAY, 0.985),
    )


def test_empty_replies_are_no_prices(markets):
    markets.history, markets.quotes = {}, []
    assert (polymarket.prices(ANNS).latest, kalshi.prices(KALSHIS).latest) == (None, None)


@pytest.mark.parametrize("client", [polymarket, kalshi])
def test_an_unknown_or_malformed_name(markets, client):
    with pytest.raises(NotFound, match="has no"):
        client.contracts("no-such-thing")
    markets.requests.clear()
    for typed in ("", "two words", "..", "%2e%2e", "https://polymarket.com]", "https://polymarket.com／event"):
        with pytest.raises(BadInput, match="is not"):
            client.contracts(typed)
    assert markets.requests == []


@pytest.mark.parametrize("fetch", [lambda: polymarket.prices(ANNS), lambda: kalshi.prices(KALSHIS)])
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((429, {}, ""), "slow down"),
        ((500, {}, "oops"), r"refused the download \(error 500\)"),
        ((200, {}, "<html>Sign in</html>"), "Wi-Fi"),
        ((200, {"Content-Length": 99}, '{"data": ['), "cut short"),
        ((200, {}, "{}"), "not understood"),
        ((404, {}, "{}"), "does not know this market"),
    ],
)
def test_errors_in_the_middle_of_a_fetch(markets, fetch, fault, message):
    markets.faults.extend([None, fault])
    with pytest.raises(DownloadTrouble, match=message):
        fetch()


def test_a_market_that_cannot_be_reached():
    with pytest.raises(DownloadTrouble, match="Kalshi could not be reached"):
        kalshi.contracts("KXMADEUP-24")


@pytest.mark.parametrize(
    ("reply", "venue"),
    [
        ({"data": [point(START + 5, 0.56), point(START, 0.5)], "pagination": {}}, "Polymarket"),
        ({"history": [{"t": START + 5, "p": 0.56}]}, "Polymarket"),
        ({"data": [trade(START + 5, 0.44, BOB)]}, "Polymarket"),
        ([{"timestamp": START + 5, "price": 0.56, "size": 1, "outcomeIndex": 0}], "Polymarket"),
        ({"candlesticks": [candle(START + 5, "0.5400", "0.5800")]}, "Kalshi"),
        ({"candlesticks": [candle(START + 5, "0.5400", "0.5800", historical=True)]}, "Kalshi"),
        ({"candlesticks": [candle(START + 5, 54, 58, historical=True)]}, "Kalshi"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_replies(reply, venue, encoding):
    prices = read_saved_reply(json.dumps(reply, indent=1).encode(encoding), "reply.json")
    assert (prices.venue, prices.latest) == (venue, (START + 5, 0.56))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. e4 e5", "not JSON"),
        ('{"markets": []}', "not a reply"),
        ('{"history": []}', "holds no prices"),
        ('{"history": [{"t": 1, "p": 0.5}, {"t": 2, "p": 56}]}', "row 2, p: that is no price from 0 to 1"),
        ('{"history": [{"t": 1, "p": NaN}]}', "row 1, p"),
        ('{"history": [{"t": 1732492800000, "p": 0.5}]}', "row 1, t"),
    ],
)
def test_a_bad_saved_reply_names_file_row_and_cause(text, message):
    with pytest.raises(BadInput, match=rf"reply\.json: .*{message}"):
        read_saved_reply(text.encode(), "reply.json")
