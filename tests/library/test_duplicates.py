import pytest

from tdtool.actions.library_players import find_player
from tdtool.errors import NotFound
from tdtool.formats.pgn.games import read_one_game
from tdtool.review.library.speed import Speed
from tests.libraries import LONG, add, counts, game, with_results

HELD = {"White": "Madeup, Ann", "Black": "Müller, Bob", "Date": "2024.03.09", "Round": "3"}
TIMED = LONG.replace("e4", "e4 { [%clk 1:30:00] }", 1)


@pytest.mark.parametrize(
    ("changes", "same"),
    [
        ({}, True),
        ({"White": "Madeup,A", "Black": "Bob Mueller", "Event": "Spelt otherwise"}, True),
        ({"Date": "2024.??.??", "Round": "3.12"}, True),
        ({"Date": "", "Round": "?"}, True),
        ({"White": "?", "Round": "03"}, True),
        ({"UTCDate": "2025.06.05", "UTCTime": "10:00:00"}, True),  # entered in a study later
        ({"Date": "2024.03.10"}, False),
        ({"Date": "2023.??.??"}, False),
        ({"Round": "4"}, False),
        ({"White": "Madeup, Eve"}, False),
        ({"result": "0-1"}, False),
        ({"moves": f"{LONG} Rea1"}, False),
    ],
)
def test_the_same_game_in_another_file(store, changes, same):
    add(store, game(LONG, **HELD), "first.pgn")
    added = add(store, game(**{"moves": LONG} | HELD | changes)).added
    assert (added.new, added.duplicates, store.count()) == ((0, 1, 1) if same else (1, 0, 2))


def test_a_rematch_with_the_same_moves_is_told_by_its_time_or_its_address(store):
    pgn = [game(UTCTime="10:00:00"), game(UTCTime="10:05:00")]
    pgn += [game("d4", Site=f"https://lichess.org/{each}") for each in ("aaaaaaaa", "bbbbbbbb")]
    assert [add(store, each, f"{number}.pgn").added.new for number, each in enumerate(pgn)] == [1, 1, 1, 1]


def test_one_file_tells_games_apart_by_event_or_clocks_and_drops_its_repeats(store):
    pgn = game(TIMED) + game(TIMED.replace("1:30", "0:15")) + game(TIMED, Event="Replay") + game(TIMED) + game(LONG)
    added = add(store, pgn).added
    assert (added.new, added.duplicates) == (3, 2)


def test_a_well_known_line_is_recognised_however_many_played_it(store):
    pgn = with_results(0, 60, 0, LONG)
    add(store, pgn, "first.pgn")
    assert (add(store, pgn).added.duplicates, counts(store, LONG)) == (60, (0, 60, 0))


def test_a_copy_with_clocks_takes_the_place_of_one_without_and_not_the_reverse(store):
    add(store, game(LONG), "bare.pgn")
    assert add(store, game(TIMED, WhiteElo="1500", BlackElo="1600"), "timed.pgn").added.improved == 1
    assert add(store, game(LONG)).added.improved == 0
    assert "[%clk 1:30:00]" in store.pgn(1)
    assert counts(store, "e4", min_rating=1500) == (1, 0, 0)


@pytest.mark.parametrize("order", [1, -1])
def test_two_copies_give_each_other_what_they_know(store, order):
    tagged = game(LONG, **HELD, Event='The \\"Open\\"', WhiteElo="1500", BlackElo="1600", TimeControl="5400+30")
    timed = game(TIMED, White="Madeup", Black="Müller,B", Event="?", Date="2024.??.??", WhiteElo="0")
    for number, pgn in enumerate([tagged, timed][::order] * 2):
        assert add(store, pgn, f"{number}.pgn").added.improved == (number == 1)
    held = read_one_game(store.pgn(1)).game
    assert (held.white, held.black, held.tag("Event"), held.clocks) == (
        "Madeup, Ann",
        "Müller, Bob",
        'The "Open"',
        {1: "1:30:00"},
    )
    wanted = {"min_rating": 1500, "since": "2024-03", "event": "open", "speeds": [Speed.CLASSICAL]}
    assert counts(store, "e4", find_player(store, "Madeup, Ann").ids, **wanted) == (1, 0, 0)


def test_removing_a_file_keeps_the_games_that_another_has(store):
    add(store, with_results(3, 0, 0), "first.pgn")
    add(store, with_results(2, 0, 0) + game("d4", "0-1"), "second.pgn")
    second, first = store.sources()
    assert (first.games, second.games, store.remove(first.id)) == (3, 3, 1)
    assert (counts(store), counts(store, "e4")) == ((2, 0, 1), (2, 0, 0))
    store.remove(second.id)
    with pytest.raises(NotFound):
        store.remove(second.id)
    add(store, game("c4", "1/2-1/2"))
    assert (counts(store), counts(store, "e4")) == ((0, 1, 0), (0, 0, 0))


def test_a_file_that_has_grown_takes_its_earlier_place(store):
    for pgn in (with_results(2, 0, 0), with_results(3, 0, 0), game("d4")):
        add(store, pgn)
    assert [source.games for source in store.sources()] == [1, 3]
