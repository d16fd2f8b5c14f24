"""Reading a round as a director types it from paper."""

import pytest

from tdtool.formats.paper_round import BadLines, read_paper_round
from tdtool.tournament.notation import parse_result
from tdtool.tournament.pairing_rules import PairingRules
from tests.events import new_event

NAMES = dict(enumerate(["Lee, Ann", "Lee, Annabel", "Müller-Ek, Bo", "Ode, Cy", "Ode, Cy", "李 明"], start=1))


def read(text, **settings):
    return read_paper_round(text, new_event(6, **settings).sections[0], NAMES)


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("1 3 1-0", "1-0"),
        ("1-3 0:1", "0-1"),
        ("1 - 3 1/2-1/2", "½-½"),
        ("1\t0.5-0.5\t3", "½-½"),
        ("1, 3 =", "½-½"),
        ("Ann Lee - mueller +/-", "+/-"),
        ("lee, ann -/+ Bo Muller-Ek", "-/+"),
        ("Ann vs Mül ½–0", "½-0"),
        ("Ann Bo 1-0u", "1-0 unrated"),
        ("1 3", ""),
        ("  1; Ek *", ""),
    ],
)
def test_a_game_by_number_or_by_name(line, result):
    paper = read(line)
    assert (paper.pairs, paper.results.get((1, 3))) == (((1, 3),), parse_result(result))


def test_byes():
    paper = read("Annabel bye\n\n3 half\n4 - zero-point bye\n李 FULL")
    assert (paper.bye, paper.byes) == (2, {3: "half", 4: "zero", 6: "full"})


def test_a_second_game_has_its_own_line_and_a_third_is_refused():
    paper = read("1 2 1-0\n2 1 =", rules=PairingRules(games=2))
    assert (paper.pairs, paper.results) == (((1, 2),), {(1, 2): parse_result("1-0"), (2, 1): parse_result("=")})
    with pytest.raises(BadLines, match="Line 3: Lee, Annabel is on line 1 already"):
        read("1 2\n2 1\n2 1", rules=PairingRules(games=2))


def test_every_wrong_line_is_named_and_no_name_is_guessed():
    with pytest.raises(BadLines) as raised:
        read("Cy Ode - 1\nZed - 1\n1 1\n1 2 1-1\n1 2 won\n3 bye\n4 bye\n3 5")
    expected = ["could be No. 4 Ode, Cy; No. 5 Ode, Cy", "called “Zed”", "both sides", "more than one point"]
    expected += ["not a game or a bye", "has the odd player's bye", "on line 6 already"]
    for problem, line, words in zip(raised.value.problems, (1, 2, 3, 4, 5, 7, 8), expected, strict=True):
        assert problem.startswith(f"Line {line}: ")
        assert words in problem
