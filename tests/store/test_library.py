import sqlite3
from contextlib import closing

import chess
import pytest

from tdtool.actions.insights import study
from tdtool.actions.library_players import find_player
from tdtool.review.evaluation import Centipawns, Mate
from tdtool.review.library.speed import Speed
from tdtool.store.library import LibraryStore
from tdtool.store.library_reviews import LibraryReviews
from tests.libraries import add, counts, game
from tests.running import ROOT


def test_format_1_opens_whole(tmp_path):
    """Also the keys of positions and the fingerprints of games, which must never be computed in another way."""
    with closing(sqlite3.connect(tmp_path / "library.sqlite")) as connection:
        connection.executescript((ROOT / "tests/store/library-format-1.sql").read_text(encoding="utf-8"))
    with closing(LibraryStore(tmp_path)) as store:
        assert (counts(store), counts(store, "f3 e5 g4 Qh4#")) == ((0, 1, 1), (0, 0, 1))
        filters = {"min_rating": 2000, "since": "2024-03-09", "speeds": [Speed.BLITZ], "event": "made-up"}
        assert counts(store, "e4 e6 e5 d5", **filters) == (0, 1, 0)
        found = study(store, find_player(store, "Madeup, Ann"))
        (reviewed,) = found.insights.games
        assert (found.games, reviewed.accuracy) == (2, pytest.approx(69.3576, abs=1e-3))
        assert (reviewed.outline.clocks, reviewed.outline.opening.eco) == ([20, 20, None, None], "A00")
        assert LibraryReviews(store.file).checks() == {(2**63 + 5, "g4"): [Centipawns(0), Mate(chess.BLACK, 1)]}
        assert store.bookmark("chesscom", "Madeup") == (202401, 202405, 202402)
        assert add(store, game("e4 e6 e5 d5", "1/2-1/2") + game("d4"), "more.pgn").added.duplicates == 1
        assert counts(store) == (1, 1, 1)
