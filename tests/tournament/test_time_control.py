import pytest

from tdtool.tournament.time_control import TimeControl, read_time_control

CLASSICAL = TimeControl(((40, 90), (None, 30)), 30)


@pytest.mark.parametrize(
    ("control", "texts"),
    [
        (
            TimeControl(((None, 90),), 30),
            ["90+30", "G/90;+30", "G90 inc 30", "90'+30\"", "90 min + 30 sec increment", "90m+30s/move", "5400+30"],
        ),
        (TimeControl(((None, 40),), 5, True), ["G/40;d5", "G/40; d/5", "Game in 40 with 5 second delay", "g/40d5"]),
        (TimeControl(((None, 5),)), ["G/5", "5 minutes", "5+0", "5 mins each"]),
        (
            CLASSICAL,
            [
                "40/90,SD/30;+30",
                "40/90+30, SD/30+30",
                "40/5400+30:1800+30",
                "90 min/40 moves + 30 min + 30 sec/move",
                "40 moves in 90 min, then 30 min, 30 sec increment",
                "90 minutes for 40 moves followed by 30 minutes for the rest of the game with an increment of "
                "30 seconds per move starting from move one",
            ],
        ),
        (None, ["", "blitz", "40/90", "90+30+15", "2 hours", "G/60 or G/90", "G/60;d5 online", "9" * 30]),
    ],
)
def test_the_ways_of_writing_one(control, texts):
    assert {text: read_time_control(text) for text in texts} == dict.fromkeys(texts, control)
