import math
import os
import shutil
import subprocess

import chess
import pytest

from tdtool.actions.library_players import find_player
from tdtool.actions.openings import Filters, position_after
from tdtool.errors import BadInput
from tdtool.formats.pgn.games import read_games
from tdtool.review.library.speed import Speed
from tdtool.review.openings.names import opening_along
from tdtool.review.openings.score import Tally, typed_tally
from tests.libraries import add, counts, game


def test_the_score():
    assert (Tally(30, 50, 20).score, Tally(4200, 3800, 2000).score, Tally(30, 50, 20).other_side().score) == (
        55,
        61,
        45,
    )
    none = Tally(0, 0, 0)
    assert (none.score, none.interval, none.reliability) == (None, None, None)


def test_reliability():
    words = [Tally(games, 0, 0).reliability for games in (1, 99, 100, 999, 1000)]
    assert words == ["anecdotal", "anecdotal", "tentative", "tentative", "reliable"]


def test_without_draws_the_interval_is_agresti_and_coulls():
    # (81 + 1.92) / (263 + 3.84) = 0.3107, and 1.96 × √(0.3107 × 0.6893 / 266.84) = 0.0555.
    assert Tally(81, 0, 182).interval == pytest.approx((25.52, 36.63), abs=0.01)


@pytest.mark.parametrize("games", [5, 30, 100])
@pytest.mark.parametrize(("win", "draw"), [(0.3, 0.5), (0.48, 0.05), (0.1, 0.85), (0.8, 0.1)])
def test_the_interval_covers_the_true_score(games, win, draw):
    covered = sum(
        math.comb(games, wins) * math.comb(games - wins, draws) * win**wins * draw**draws * (1 - win - draw) ** losses
        for wins in range(games + 1)
        for draws, losses in enumerate(range(games - wins, -1, -1))
        for low, high in [Tally(wins, draws, losses).interval]
        if low <= 100 * win + 50 * draw <= high
    )
    assert 0.94 < covered <= (0.985 if games == 100 else 1)


def test_typed_counts():
    assert typed_tally("4,200", "", "2 000") == Tally(4200, 0, 2000)
    for bad in ("-1", "2.5", "many"):
        with pytest.raises(BadInput, match=f"Draws: “{bad}”"):
            typed_tally("1", bad, "1")


def test_transpositions_are_one_position_and_a_game_counts_once(store):
    add(store, game("e4 e5 Nf3 Nc6 Bb5") + game("Nf3 Nc6 e4 e5 Bb5", "0-1") + game("e4 Nc6 Nf3 e5", "1/2-1/2"))
    add(store, game("e4 e5 Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Bc4"), "repeated.pgn")
    position = position_after(store, "1.Nf3 Nc6 2.e4 e5", Filters())
    assert position.explored.scores.tally == Tally(2, 1, 1)
    following = [(move.san, move.scores.tally) for move in position.explored.next]
    assert following == [("Bb5", Tally(1, 0, 1)), ("Ng1", Tally(1, 0, 0))]


def test_ratings_predict_by_fides_table_in_the_games_that_have_both(store):
    rated = game(WhiteElo="2200", BlackElo="2000") + game(result="0-1", WhiteElo="1900", BlackElo="2000")
    add(store, rated + game("e4 c5", WhiteElo="2700"))
    whites, blacks = (position_after(store, "e4", Filters(side)).explored.scores for side in chess.COLORS)
    # Table 8.1.2: 0.76 for 200 points more, and 0.36 for 100 fewer.
    assert (whites.tally, whites.rated, whites.expected) == (Tally(2, 0, 1), Tally(1, 0, 1), pytest.approx(56))
    assert (blacks.tally, blacks.expected) == (Tally(1, 0, 2), pytest.approx(44))


FILTERED = (
    game(WhiteElo="2000", BlackElo="2100", TimeControl="180+2", Date="2024.03.31", Event="Café Blitz")
    + game(result="1/2-1/2", WhiteElo="1800", BlackElo="2100", TimeControl="5400+30", Date="2024.??.??")
    + game(result="0-1", White="Madeup, Bob", Black="Madeup, Ann")
)


@pytest.mark.parametrize(
    ("filters", "expected", "unknown"),
    [
        ({}, (1, 1, 1), {}),
        ({"min_rating": 2000}, (1, 0, 0), {"ratings": 1}),
        ({"min_rating": 1800, "max_rating": 2100}, (1, 1, 0), {"ratings": 1}),
        ({"max_rating": 2099}, (0, 0, 0), {"ratings": 1}),
        ({"speeds": [Speed.CLASSICAL]}, (0, 1, 0), {"a time control": 1}),
        ({"event": "blitz cafe"}, (1, 0, 0), {}),
        ({"event": "%"}, (0, 0, 0), {}),
        ({"since": "2024", "until": "2024"}, (1, 1, 0), {"an exact date": 1}),
        ({"since": "2024-03", "until": "31.3.2024"}, (1, 0, 0), {"an exact date": 2}),
        ({"until": "2023"}, (0, 0, 0), {"an exact date": 1}),
    ],
)
def test_a_filter_leaves_out_and_counts_the_games_that_do_not_say(store, filters, expected, unknown):
    add(store, FILTERED)
    explored = position_after(store, "e4", Filters(**filters)).explored
    assert (explored.scores.tally, explored.unknown) == (Tally(*expected), unknown)


def test_a_players_games_are_those_with_the_chosen_colour(store):
    add(store, FILTERED)
    ann = find_player(store, "ann madeup").ids
    assert (counts(store, names=ann), counts(store, names=ann, side=chess.BLACK)) == ((1, 1, 0), (1, 0, 0))


@pytest.mark.parametrize(
    ("moves", "filters", "cause"),
    [
        ("e4 e4", {}, r"Move 1\.\.\. e4 is illegal"),
        ("Sf3", {}, "English notation"),
        ("", {"since": "2024-13"}, "not a date"),
        ("", {"since": "2023-02-29"}, "not a date"),
        ("", {"since": "03/04/2024"}, "not a date"),
        ("", {"since": "2025", "until": "2024"}, "after the last"),
        ("", {"min_rating": 2000, "max_rating": 1000}, "above the highest"),
    ],
)
def test_slips_are_named(store, moves, filters, cause):
    with pytest.raises(BadInput, match=cause):
        position_after(store, moves, Filters(**filters))


def test_names_come_from_the_catalogue_and_else_from_the_tags(store):
    add(
        store, game("e4 c5 a4 h6", ECO="B20", Opening="Sicilian Defense: Made-up Line") + game("e4 c5 a4 h5", ECO="B20")
    )
    lines = "Nf3 Nc6 e4 e5 Bb5", "e4 c5 a4 h6", "e4 e6 a4 h5", ""
    spanish, tagged, french, start = (position_after(store, line, Filters()).opening for line in lines)
    assert (spanish[:2], tagged[:2]) == (("Ruy Lopez", "C60"), ("Sicilian Defense: Made-up Line", "B20"))
    assert (french.family, start) == ("French Defense", None)


def test_openings_have_the_names_that_lichess_gave_its_games(corpus):
    games = [each.game for each in read_games((corpus / "lichess/accuracy-games.pgn").read_text())]
    named = [(opening_along(each.start(), each.moves), each) for each in games]
    assert all(opening.family == each.tag("Opening").partition(":")[0] for opening, each in named)
    # The catalogue lacks one of their positions.
    assert sum(opening[:2] == (each.tag("Opening"), each.tag("ECO")) for opening, each in named) >= 11


def by_pgn_extract(pgn, line, *criteria):
    program = shutil.which("pgn-extract", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if not program:
        assert not os.environ.get("CI")
        pytest.skip("pgn-extract is not installed")
    board = chess.Board()
    for san in line.split():
        board.push_san(san)
    (wanted := pgn.with_name("criteria")).write_text("\n".join([*criteria, *[f'FEN "{board.fen()}"'] * bool(line), ""]))
    found = subprocess.run([program, "-s", f"-t{wanted}", pgn], capture_output=True, check=True).stdout
    return tuple(found.count(b'[Result "%s"]' % result) for result in (b"1-0", b"1/2-1/2", b"0-1"))


def test_counts_on_real_games_equal_pgn_extracts(store, corpus):
    files = sorted([*corpus.glob("title-matches/*.pgn"), *corpus.glob("pgn/*.pgn")])
    imported = add(store, b"\n\n".join(each.read_bytes() for each in files))
    assert imported.summary == "games.pgn: 3,405 new games."  # 2,967, 91 and 347, as the corpus says
    pgn = store.file.path.with_name("games.pgn")
    for line in (
        *("", "e4", "e4 e5 Nf3 Nc6 Bb5", "d4 Nf6 c4 e6 Nf3 d5", "c4 e6 Nc3 Nf6 d4 Bb4"),
        "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6",
        "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8+ Kxd8",
    ):
        assert counts(store, line) == by_pgn_extract(pgn, line) != (0, 0, 0), line
    assert counts(store, "d4", min_rating=2700) == by_pgn_extract(pgn, "d4", 'WhiteElo >= "2700"', 'BlackElo >= "2700"')
