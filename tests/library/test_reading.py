import bz2
import gzip
import io
import lzma
import random
import zipfile

import pytest

from tdtool.errors import BadInput
from tdtool.formats.pgn import stream
from tdtool.formats.pgn.collection import Collection
from tdtool.formats.pgn.copies import copy_of
from tdtool.formats.pgn.games import ReadGame, read_games
from tdtool.formats.pgn.stream import Part
from tdtool.review.library.heading import OUTCOMES, Outcome, heading_of
from tdtool.review.library.speed import Speed
from tests.libraries import LONG, add, counts, game, with_results

MIXED = with_results(3, 2, 1) + game(LONG, "0-1", White="Müller, Jürgen")


def zipped(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "."), content)
    return data.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        MIXED.encode(),
        MIXED.replace("\n", "\r\n").encode("utf-8-sig"),
        MIXED.replace("\n", "\r").encode("cp1252"),
        MIXED.replace("\n\n", "\n").encode("utf-16"),
        MIXED.replace("\n", " ").encode(),
        MIXED.replace("1/2-1/2", "½–½").replace("N", "♘").encode(),
        gzip.compress(MIXED.encode()),
        bz2.compress(MIXED.encode()),
        lzma.compress(MIXED.encode()),
        zipped(read_txt="Games", a_png=b"\x89PNG\0\0\0", games_pgn_gz=gzip.compress(MIXED.encode())),
    ],
    ids=range(10),
)
def test_a_file_reads_alike_however_it_is_saved_and_cut_into_parts(store, saved, monkeypatch):
    monkeypatch.setattr(stream, "PART_BYTES", 301)
    assert add(store, saved).added.new == 7
    assert counts(store, "e4 e5") == (3, 2, 2)
    assert "Müller, Jürgen" in [name.written for name in store.names.all()]


def test_the_quick_way_reads_what_the_careful_reader_does():
    rng = random.Random(3)
    noise = [
        *'(){}[];%*.\n"',
        "$1",
        "!?",
        "1-0",
        "0-0",
        "e.p.",
        "--",
        "N",
        "12...",
        "{ 1-0 }",
        "(d4 (c4) d5)",
        "Sf3",
        "e9",
    ]
    noise += ['[Event "x"]', '[FEN "8/8/8/8/8/k7/8/K7 w - - 0 1"]', "{ [%clk 0:01:00] }", "+-", "\n% e4\n", "; d4\n"]
    texts = []
    for number in range(300):
        words = game("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. O-O", Round=number).split(" ")
        for _ in range(rng.randrange(3)):
            words[rng.randrange(len(words))] += rng.choice(["", " "]) + rng.choice(noise)
        texts.append(" ".join(words))
    whole = [text for text in texts if "{" not in text.replace("{ ", "")]  # one left open would swallow the next games
    collection = Collection()
    quick = [copy for batch in collection.batches(Part("".join(whole))) for copy in batch]
    read = list(read_games("".join(whole)))
    careful = [copy_of(each.game) for each in read if isinstance(each, ReadGame) and each.game.result in OUTCOMES]
    assert 100 < len(careful) < len(read) == collection.games
    assert [(each.heading, each.walk.keys.tolist()) for each in quick] == [
        (each.heading, each.walk.keys.tolist()) for each in careful
    ]


def test_what_is_left_out_is_counted_and_a_fault_names_its_place(store):
    pgn = game() + game("e4", "*") + game("e4", "0-0") + game("e4", Variant="Crazyhouse") + game(f"{LONG} Kh3")
    imported = add(store, pgn + game("d4", "0-1"))
    assert imported.summary == (
        "games.pgn: 2 new games. Left out: 1 unfinished, 1 with an arbiter's result such as 0-0, 1 of another variant "
        "and 1 that cannot be read."
    )
    assert imported.warnings == ["games.pgn, line 30: Game 5 (Madeup, Ann – Madeup, Bob): Move 22. Kh3 is illegal."]
    assert counts(store) == (1, 0, 1)


def test_a_set_up_game_counts_from_its_position_and_chess960_in_none(store):
    sicilian = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 2"
    assert add(store, game("Nf3", FEN=sicilian) + game("e4 c5", "0-1", Variant="Chess960")).added.new == 2
    assert [counts(store, line) for line in ("", "e4 c5", "e4 c5 Nf3")] == [(0, 0, 0), (1, 0, 0), (1, 0, 0)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Name,Rating\nAnn,1500\n", "holds no game in PGN"),
        (b'{"games": [{"pgn": "x"}]} 1. c5 c4', "holds no game in PGN"),
        (game("e5").encode(), "no game in it can be read: line 1: Game 1 .* e5 is illegal"),
        (bytes(range(256)) * 9, "not a text file"),
        (gzip.compress(with_results(50, 0, 0).encode())[:-30], "cut short"),
        (zipped(games_pgn=MIXED)[:-30], "cut short"),
        (gzip.compress(b"x" * 5000), "text in which no game ends"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_and_leaves_nothing(store, data, cause, monkeypatch):
    monkeypatch.setattr(stream, "PART_BYTES", 1000)
    monkeypatch.setattr(stream, "MAX_BYTES", 2000)
    with pytest.raises(BadInput, match=f"games.pgn: .*{cause}"):
        add(store, data)
    store.remove_unfinished()
    assert (store.count(), store.sources(), counts(store)) == (0, [], (0, 0, 0))


@pytest.mark.parametrize(
    ("tags", "speed"),
    [
        ({"timecontrol": "120+1"}, Speed.BULLET),  # 160 seconds for 40 moves
        ({"timecontrol": "180"}, Speed.BLITZ),
        ({"timecontrol": "300+5"}, Speed.RAPID),  # 500
        ({"timecontrol": "900+10"}, Speed.RAPID),
        ({"timecontrol": "1800+0"}, Speed.CLASSICAL),
        ({"timecontrol": "40/5400+30:1800+30"}, Speed.CLASSICAL),
        ({"timecontrol": "1/259200"}, Speed.CORRESPONDENCE),
        ({"timecontrol": "15+0", "site": "https://lichess.org/abcdefgh"}, Speed.BULLET),
        ({"timecontrol": "15+10"}, Speed.RAPID),
        ({"timecontrol": "90+30"}, Speed.CLASSICAL),
        ({"timecontrol": "60+5"}, Speed.CLASSICAL),
        ({"timecontrol": "60+0"}, Speed.BULLET),
        ({"timecontrol": "25+10"}, Speed.RAPID),
        ({"timecontrol": "1500+10", "event": "City Rapid"}, Speed.RAPID),
        ({"timecontrol": "G/5;d0"}, Speed.BLITZ),
        ({"event": "WCh Rapid"}, Speed.RAPID),
        ({"event": "Rapid & Blitz"}, Speed.UNKNOWN),
    ],
)
def test_the_speed_of_a_game(tags, speed):
    assert heading_of(tags, Outcome.DRAWN).speed == speed


def test_a_clock_time_tells_minutes_from_seconds(store):
    pgn = game("e4 { [%clk 0:59:50] }", TimeControl="60") + game("d4 { [%clk 0:01:00] }", TimeControl="60+10")
    add(store, pgn)
    assert [each.speed for each in store.headings([1, 2]).values()] == [Speed.CLASSICAL, Speed.BLITZ]
