import sqlite3
from contextlib import closing

import pytest

from tdtool.actions.match_reviews import reviewed, start_reviews
from tdtool.actions.matches import Matches
from tdtool.actions.reviews import Reviewer
from tdtool.forecast.terms import DRAW, LOSS, WIN, Terms
from tdtool.outside.find_stockfish import VARIABLE
from tdtool.store.events import EventStore
from tests.matches import files, match_pgn
from tests.reviewing import NO_ENGINE, eventually
from tests.running import ROOT


def test_format_1_opens_whole(tmp_path, monkeypatch):
    """Also the fingerprints and the ids of lines, which must never be computed in another way."""
    monkeypatch.setenv(VARIABLE, NO_ENGINE[VARIABLE])
    with closing(sqlite3.connect(tmp_path / "matches.sqlite")) as connection:
        connection.executescript((ROOT / "tests/store/matches-format-1.sql").read_text(encoding="utf-8"))
    with (
        closing(Matches(tmp_path, EventStore(tmp_path / "events"))) as matches,
        closing(Reviewer(tmp_path)) as reviewer,
    ):
        typed, imported = matches.all()
        assert (typed.match.terms, typed.match.results) == (Terms(None, 3, "second", True, (True, False)), [WIN, DRAW])
        (market,) = matches.store.markets(typed.key)
        assert (market.contract.id, market.for_first, market.prices.latest.price) == ("77", False, 0.45)
        match = imported.match
        assert (match.results, match.ratings, match.model.k) == ([LOSS, WIN, DRAW], (2100, 2000), 0.8)
        assert ([game.forfeit for game in match.games], match.first_won) == ([False, True, False], True)
        assert matches.store.turning_points()["a-review"][0].move == "2. g4"
        start_reviews(matches, reviewer, [imported])
        found = eventually(lambda: reviewed(matches, reviewer, [imported])[0].figures[match.games[0]].accuracies)
        assert found == pytest.approx((69.3576, 99.9999), abs=1e-3)
        assert matches.add_files(files(match_pgn("=", start=3, Event="Renamed"))).new_games == 0
