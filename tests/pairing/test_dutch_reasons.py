"""Reasons for Dutch pairings: on cases built from the rules, and against gacrux and bbpPairings."""

import random
from dataclasses import replace

import pytest

from tdtool.pairing import dutch_reasons
from tdtool.pairing.dutch_reasons.phrases import DISAGREEMENT
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Pairing
from tdtool.tournament.model import Decisions, ForbiddenPairs
from tdtool.tournament.pairing_rules import Acceleration, PairingRules
from tdtool.tournament.results import Colour
from tests.events import changed, new_event, table, with_round
from tests.pairing.dutch_rounds import (
    SETTINGS,
    alternatives,
    engines_verdict,
    improvable,
    other_colours,
    our_verdict,
    rounds_in,
    rounds_played,
    unmet,
)

# Four winners and four losers. In both groups the 1st and 3rd are due Black, the 2nd and 4th White.
AFTER_ONE = with_round(new_event(8), (1, 5, "1-0"), (6, 2, "0-1"), (3, 7, "1-0"), (8, 4, "0-1"))
# Three on 1 point and three on 0.
ODD_GROUPS = with_round(new_event(6), (1, 4, "1-0"), (5, 2, "0-1"), (3, 6, "1-0"))
TWO_WHITES = "Name,R1,R2\nA,3w½,5w½\nB,4w½,6w½\nC,1b½,7b½\nD,2b½,8b½\nE,7w½,1b½\nF,8w½,2b½\nG,5b½,3w½\nH,6b½,4w½"


def next_field(event):
    return field_before(event, event.sections[0], event.sections[0].next_round)


def spelled(field, reasons):
    names = {each.entry: each.name for each in field.competitors}
    return "\n".join(f"{each.spelled(names)} [{each.article}]" for each in reasons)


@pytest.fixture
def engine(gacrux):
    """The reasons come from our engine's search, so it cannot be their witness."""
    return gacrux


@pytest.fixture
def why(engine):
    """With one entry, the reasons for its board; with two, why they did not meet."""

    def answer(event, *entries):
        field = next_field(event)
        ask = dutch_reasons.explain if len(entries) == 1 else dutch_reasons.why_not
        return spelled(field, ask(field, engine.pair(field), *entries))

    return answer


def test_round_1_is_plain_order_with_colours_by_lot(why):
    text = why(new_event(8, decisions=Decisions(Colour.WHITE)), 2)
    assert "P2 and P6 both have 0 points, in a group of 8 players" in text
    assert "P2 is 2nd of 4 in the upper half and P6 is 2nd of 4 in the lower half" in text
    assert "That gives this game" in text
    assert "P2 is 2nd of all by pairing number, so has Black. [C.04.3, 5.2.5]" in text


def test_plain_order_gives_way_to_colours(why):
    text = why(AFTER_ONE, 1)
    assert "It would pair P1 with P3 and pair P4 with P2" in text
    assert "P3 would have White against P1, though both are due Black. [C.04.3, 2.4.7 (C12)]" in text
    assert "Both get the colour they are due. [C.04.3, 5.2.1]" in text


def test_a_board_that_changed_for_the_sake_of_another_names_that_one(why):
    text = why(new_event(8, forbidden_pairs=(ForbiddenPairs((4, 8)),)), 3)
    assert "P8 is kept apart from P4" in text
    text = why(new_event(12, forbidden_pairs=(ForbiddenPairs((4, 10, 11)),)), 6)
    assert "plain order fails for the group as a whole: P4 is kept apart from P10" in text


def test_an_odd_group_moves_its_lowest_down_to_the_first_who_suits(why):
    text = why(ODD_GROUPS, 3)
    assert "There are 3 players to pair in the group on 1 point. That is an odd number" in text
    assert "P3 is the lowest in the group" in text
    assert "P4 ranks 1st in the group on 0 points" in text


def test_the_lowest_stays_if_the_others_want_one_colour(why):
    text = why(with_round(new_event(6), (1, 4, "1-0"), (2, 5, "1-0"), (6, 3, "0-1")), 2)
    assert "Here it is P2, though P3 ranks lower" in text
    assert "If P3 moved down, then at best P2 would have White against P1, though both are due Black" in text


def test_of_two_with_the_same_history_the_higher_gets_the_colour(why):
    text = why(with_round(new_event(4), (1, 3, "1-0"), (2, 4, "1-0")), 2)
    assert "So Black goes to P1, who comes first by pairing number. [C.04.3, 5.2.4]" in text
    assert "1 player must go without the colour due" in text


def test_two_leaders_who_have_met_both_move_down(why):
    text = why(table("Name,R1,R2\nA,2w½,3b1\nB,1b½,4w1\nC,4b½,1w0\nD,3w½,2b0"), 1)
    assert "A has no possible opponent in the group on 1½ points, so moves down" in text
    assert "A already played B in round 1" in text


def test_the_bye_passes_over_whoever_has_had_a_free_point(why):
    text = why(table("Name,R1,R2\nA,3w1,2b1\nB,4b1,1w0\nC,1b0,5w1\nD,2w0,B\nE,B,3b0"), 3)
    assert "There are 5 players to pair, an odd number" in text
    assert "E and D may not have the bye" in text


def test_the_bye_goes_to_who_has_missed_fewer_games(why):
    text = why(table("Name,R1\nA,3w1\nB,4b1\nC,1b0\nD,2w0\nE,U"), 4)
    assert "E, who has already had 1 round without a game, while D has had none. [C.04.3, 2.4.4 (C9)]" in text


def test_virtual_points_are_told_from_scored_ones(why):
    text = why(new_event(8, planned_rounds=5, rules=PairingRules(acceleration=Acceleration.BAKU)), 1)
    assert "P1 and P3 both have 1 point for pairing" in text
    assert "P1 has 0 scored and 1 virtual" in text


def test_the_half_point_of_a_double_round_is_not_called_virtual(why):
    event = new_event(4, rules=PairingRules(games=2))
    text = why(with_round(event, (1, 3, "1-0"), (3, 1, "="), (4, 2, "="), (2, 4, "1-0")), 1)
    assert ("P1 and P2 both have 1½ points, in" in text, "virtual" in text) == (True, False)


@pytest.mark.parametrize(
    ("event", "first", "second", "words"),
    [
        (AFTER_ONE, 1, 5, "P1 already played P5 in round 1, and nobody meets twice. [C.04.3, 2.1.1 (C1)]"),
        (table(TWO_WHITES), 1, 2, "A must have Black, and so must B"),
        (new_event(4, forbidden_pairs=(ForbiddenPairs((1, 3)),)), 1, 3, "P1 is kept apart from P3"),
        (
            new_event(4, forbidden_pairs=(ForbiddenPairs((3, 4)),)),
            *(1, 2, "P3 and P4 would have no possible opponent left. [C.04.3, 2.2.1 (C4)]"),
        ),
        (table("Name,R1\nA,3w1\nB,4b½\nC,1b0\nD,2w½\nE,B"), 3, 2, "at least ½ point, such as D"),
        (AFTER_ONE, 1, 6, "would have to move down 2 players instead of none"),
        (AFTER_ONE, 2, 4, "P4 would have Black against P2, though both are due White"),
        (new_event(8), 1, 6, "which has P1 against P5 before the lower-ranked P6. [C.04.3, 3.8 and 4]"),
        (AFTER_ONE, 1, 2, "which disturbs the group's upper and lower half less"),
    ],
)
def test_why_not_names_the_first_rule(why, event, first, second, words):
    assert words in why(event, first, second)


def test_topscorers_with_one_absolute_preference_may_meet_in_the_last_round(why):
    event = table("Name,R1,R2\nA,3w1,4w1\nB,4w1,3w1\nC,1b0,2b0\nD,2b0,1b0\nE,U,U\nF,U,U\nG,U,U\nH,U,U")
    assert "may meet only in the last round" in why(changed(event, planned_rounds=3), 1)
    assert "(C3)" in why(changed(event, planned_rounds=4), 1, 2)


def test_a_re_entry_avoids_former_opponents(engine):
    field = next_field(new_event(4))
    former = {1: (3,), 3: (1,)}
    competitors = tuple(replace(each, former_opponents=former.get(each.entry, ())) for each in field.competitors)
    field = replace(field, competitors=competitors)
    assert "before a re-entry" in spelled(field, dutch_reasons.why_not(field, engine.pair(field), 3, 1))


@pytest.mark.parametrize(
    ("event", "wrong", "entries"),
    [
        (AFTER_ONE, Pairing(((3, 1), (2, 4), (5, 8), (7, 6))), (1, 4)),
        (new_event(4), Pairing(((1, 4), (3, 2))), (1, 3)),
        (new_event(4), Pairing(((3, 1), (4, 2))), (1,)),
        (table("Name,R1\nA,3w1\nB,4b½\nC,1b0\nD,2w½\nE,B"), Pairing(((5, 1), (3, 2)), 4), (4,)),
    ],
)
def test_a_pairing_against_the_rules_is_not_explained_away(event, wrong, entries):
    ask = dutch_reasons.explain if len(entries) == 1 else dutch_reasons.why_not
    assert any(DISAGREEMENT in each.text for each in ask(next_field(event), wrong, *entries))


def check(field, pairing, engine, rng):
    paired = alternatives(field, pairing)
    assert (other_colours(paired, pairing), improvable(paired)) == ([], [])
    entries = [rng.choice(board) for board in rng.sample(pairing.pairs, min(len(pairing.pairs), 5))]
    for entry in filter(None, [*entries, pairing.bye]):
        assert not any(DISAGREEMENT in each.text for each in dutch_reasons.explain(field, pairing, entry))
    for one, other in unmet(paired, rng, 1):
        rule, score, worse = our_verdict(paired, one, other)
        assert (rule, score, worse) == engines_verdict(paired, one, other, engine)
        assert worse


@pytest.mark.parametrize("kind", SETTINGS)
def test_our_reading_of_the_rules_agrees_with_gacrux(engine, kind):
    for seed in range(2):
        for field, pairing in rounds_played(engine, seed, SETTINGS[kind]):
            check(field, pairing, engine, random.Random(field.round))


def test_our_reading_of_the_rules_agrees_with_bbp_pairings(engine, corpus):
    rng = random.Random(1)
    for path in rng.sample(sorted((corpus / "dutch").glob("*-[1-3]?p-*.trf")), 6):
        for field, pairing in rounds_in(path):
            check(field, pairing, engine, rng)
