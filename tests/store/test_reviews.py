import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import chess
import pytest

from tdtool.errors import NotFound, StorageTrouble
from tdtool.formats.pgn_games import read_one_game
from tdtool.review.evaluation import Centipawns, Mate
from tdtool.store.reviews import ReviewStore
from tests.reviewing import FOOLS_MATE, SCHOLARS_MATE

GAME = read_one_game(SCHOLARS_MATE).game


@pytest.fixture
def store(tmp_path):
    with closing(ReviewStore(tmp_path)) as opened:
        yield opened


def analysed(store, game=GAME, engine="Fish 1", depth=10):
    review_id = store.add(game, "mean", depth)
    store.assign_engine(review_id, engine)
    return review_id


@pytest.mark.parametrize(
    "pgn",
    [FOOLS_MATE, '[Variant "Chess960"] [FEN "1r4kr/8/8/8/8/8/8/1R4KR b KQkq - 0 9"] 9... O-O-O {[%eval #-4]} 0-1'],
)
def test_a_game_comes_back_as_it_was(store, pgn):
    game = read_one_game(pgn).game
    assert store.load(store.add(game, "mean", 10)).game == game


def test_a_review_and_its_raw_evaluations_survive_reopening(store, tmp_path):
    found = {0: Centipawns(0), 1: Centipawns(-35), 2: Mate(chess.BLACK, 3), 3: Mate(chess.WHITE, 1)}
    review_id = analysed(store)
    for ply, evaluation in found.items():
        store.add_evaluation(review_id, ply, evaluation)
    store.close()
    with closing(ReviewStore(tmp_path)) as reopened:
        stored = reopened.load(review_id)
        assert (stored.engine, stored.depth, stored.formula, stored.formula_version) == ("Fish 1", 10, "mean", 1)
        assert stored.evaluations == found
        assert reopened.unfinished() == [review_id]
        reopened.finish(review_id)
        assert reopened.unfinished() == []


def test_the_same_request_is_one_review(store):
    assert store.add(GAME, "mean", 10) == store.add(GAME, "mean", 10)
    assert len(store.unfinished()) == 1
    assert store.add(replace(GAME, annotations={1: Centipawns(5)}), "mean", 10) != store.add(GAME, "mean", 10)


def test_evaluations_are_shared_by_the_same_moves_engine_and_depth_only(store):
    store.add_evaluation(analysed(store), 0, Centipawns(20))
    assert store.load(analysed(store, replace(GAME, white="Eve"))).evaluations == {0: Centipawns(20)}
    assert store.load(analysed(store, depth=11)).evaluations == {}
    assert store.load(analysed(store, engine="Fish 2")).evaluations == {}


def test_a_finished_review_keeps_its_engine(store):
    review_id = analysed(store)
    store.finish(review_id)
    store.assign_engine(review_id, "Fish 2")
    assert store.load(review_id).engine == "Fish 1"


def test_a_file_of_format_1_is_still_read(tmp_path):
    with closing(sqlite3.connect(tmp_path / "reviews.sqlite")) as connection:
        connection.executescript(Path(__file__).with_name("reviews-format-1.sql").read_text())
    with closing(ReviewStore(tmp_path)) as opened:
        stored = opened.load(opened.add(read_one_game("1. e4 {[%eval 0.3]} e5 1-0").game, "mean", 10))
    assert (stored.finished, stored.engine) == (True, "Fish 1")
    assert (stored.game.annotations, stored.evaluations) == ({1: Centipawns(30)}, {2: Mate(chess.BLACK, 3)})


def test_an_unknown_id(store):
    with pytest.raises(NotFound):
        store.load("nothing")


def test_a_newer_format_is_refused_untouched(tmp_path):
    path = tmp_path / "reviews.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version=99")
    before = path.read_bytes()
    with pytest.raises(StorageTrouble, match="newer tdtool"):
        ReviewStore(tmp_path)
    assert path.read_bytes() == before
