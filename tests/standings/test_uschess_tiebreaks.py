from fractions import Fraction

import pytest

from tdtool.standings.table import standings
from tdtool.standings.tiebreaks import parse_tiebreak
from tdtool.tournament.model import Bye, PairingSystem
from tdtool.tournament.results import ByeKind
from tests.events import new_event, table, with_round
from tests.playing import reimported

# No. 1: a half-point bye, a win over P, a loss to Q, a forfeit win, a draw with R. P has 2, all played; Q has 4½ with
# a bye, adjusted 4; R entered in round 3 and has 1½, adjusted 2½.
WORKED = """
    No,Name,R1,R2,R3,R4,R5
    1,Player,H,W2,L3,X5,D4
    2,P,W5,L1,W6,L3,L6
    3,Q,B,W6,W1,W2,D5
    4,R,U,U,D5,D6,D1
    5,S,L2,B,D4,F1,D3
    6,T,H,L3,L2,D4,W2
"""


def value(event, number, code):
    rows = standings(event, event.sections[0], tiebreaks=[parse_tiebreak(code)]).rows
    return next(row.values[0].total for row in rows if row.entry.number == number)


@pytest.mark.parametrize(
    ("number", "code", "expected"),
    [
        (1, "US-SOLKOFF", "8.5"),
        (1, "US-MM", "8.5"),
        (1, "US-CUM", "7.5"),
        (1, "US-KASHDAN", "7"),
        (1, "US-MEDIAN", "4.5"),  # 0, 0, 2, 2½ and 4 without a 0 and the 4
        (1, "US-OPPCUM", "24.5"),  # P's 1+1+2+2+2, Q's 1+2+3+4+4½ less 1 for the bye, and R's ½+1+1½
        (2, "US-MM", "8.5"),  # a minus score: S 2, Player 2½, T 2, Q 4 and T 2, without Q's
    ],
)
def test_each_as_rule_34e_defines_it(number, code, expected):
    assert value(table(WORKED), number, code) == Fraction(expected)


def test_an_even_score_drops_both_ends_and_nine_rounds_drop_two():
    def against_ever_weaker(rounds):
        """No. 1 draws every game. The opponent of round N loses every earlier game and wins every later one."""
        event = new_event(2 * rounds + 1)
        for number in range(1, rounds + 1):
            others = [each for each in range(2, rounds + 2) if each != number + 1]
            games = [(each, each + rounds, "1-0" if number + 1 > each else "0-1") for each in others]
            event = with_round(event, (1, number + 1, "="), *games, byes=[Bye(number + 1 + rounds, ByeKind.ZERO)])
        return event

    # So the opponents have ½, 1½, 2½, ...
    assert value(against_ever_weaker(4), 1, "US-MM") == Fraction("1.5") + Fraction("2.5")
    assert value(against_ever_weaker(9), 1, "US-MM") == sum(Fraction(n) + Fraction(1, 2) for n in range(2, 7))


def test_they_are_the_usual_ones_of_a_us_chess_swiss_and_survive_trf():
    event = reimported(with_round(new_event(2, system=PairingSystem.USCHESS), (1, 2, "=")), "trf")
    codes = [each.code for each in standings(event, event.sections[0]).tiebreaks]
    assert codes == ["US-MM", "US-SOLKOFF", "US-CUM", "US-OPPCUM"]


def test_head_to_head_most_blacks_and_the_oppositions_rating():
    event = table("""
        No,Name,Rating,R1,R2,R3
        1,A,1800,2b1,3b0,4b+
        2,B,1701,1w0,4w1,3b1
        3,C,1600,4w0,1w1,2w0
        4,D,1500,3b1,2b0,1w-
    """)
    # A and B have 2, C and D have 1.
    assert [value(event, number, "US-H2H") for number in (1, 2, 3, 4)] == [1, -1, -1, 1]
    assert [value(event, number, "US-BLACKS") for number in (1, 2, 3, 4)] == [2, 1, 0, 2]
    assert value(event, 1, "US-ARO") == Fraction("1650.5")
