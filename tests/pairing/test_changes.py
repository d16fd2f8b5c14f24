"""Changing a round that is paired. Entry, pairing number and name agree."""

import random

import pytest
from hypothesis import given

from tdtool.errors import BadInput, Conflict
from tdtool.pairing.changes import Move, Request, change_pairing
from tdtool.pairing.explanation import competitor_names
from tdtool.tournament import play, roster
from tdtool.tournament.consistency import check_event
from tdtool.tournament.model import ForbiddenPairs, PairingSystem
from tdtool.tournament.notation import parse_result
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.results import ByeKind
from tdtool.tournament.seats import seats_in
from tdtool.tournament.tables import tables_of
from tests import halls
from tests.events import changed, seeds
from tests.playing import boards, next_round, reimported


def change(event, move, *players, number=None, section=1, **more):
    number = number or len(event.section(section).rounds)
    made = change_pairing(event, section, number, Request(move, players, **more))
    check_event(made.event)
    return made


def last(made):
    return made.event.sections[0].rounds[-1]


def said(made):
    names = competitor_names(made.event, made.event.sections[0])
    return [each.cited(names) for each in made.broken]


def before_round_3(system):
    """P1 has 2 points from two Whites, P5 and P7 have had the bye, and P2 and P6 are to be kept apart."""
    event = halls.played(halls.field(7, system=system), 1, (1, 4), (5, 2), (3, 6), bye=7)
    event = halls.played(event, 1, (1, 3), (2, 7), (6, 4), bye=5)
    event = changed(event, forbidden_pairs=(ForbiddenPairs((2, 6)),))
    return halls.paired(event, 1, (5, 1), (3, 2), (7, 6), bye=4)


@pytest.mark.parametrize(
    ("system", "articles"),
    [
        (PairingSystem.DUTCH, [f" (C.04.1, {number})" for number in (2, 7, 4, 5)] + [""]),
        (PairingSystem.USCHESS, [f" (US Chess {rule})" for rule in ("27A1", "29E5f", "28L3", "27A2", "28T")]),
    ],
)
def test_each_rule_that_a_change_breaks_is_named_with_its_article(system, articles):
    event, (rematch, colour, bye, group, ban) = before_round_3(system), articles
    assert said(change(event, Move.SWAP, 5, 3)) == [
        f"P3 has already played P1{rematch}",
        f"P5 has already played P2{rematch}",
        f"P3 and P1 are in different score groups, on 1 and 2{group}",
        f"P5 and P2 are in different score groups, on 2 and 1{group}",
    ]
    assert said(change(event, Move.COLOURS, 1)) == [f"P1 has White three times running{colour}"]
    assert f"P7 gets the bye, and has had a point without playing before{bye}" in said(change(event, Move.SWAP, 7, 4))
    assert f"P6 is to be kept apart from P2{ban}" in said(change(event, Move.SWAP, 3, 6))


def test_the_record_keeps_every_change_and_only_the_warnings_that_still_hold():
    there = change(before_round_3(PairingSystem.DUTCH), Move.SWAP, 5, 3)
    back = last(change(there.event, Move.SWAP, 5, 3))
    assert (len(last(there).record.warnings), back.record.warnings) == (4, ())
    assert (len(back.record.manual_changes), back.revision) == (2, 2)
    assert reimported(there.event, "xlsx").sections[0].rounds[-1].record == last(there).record


def test_an_old_round_is_warned_of_a_later_meeting_and_leaves_it_alone():
    event = before_round_3(PairingSystem.DUTCH)
    made = change(event, Move.SWAP, 4, 5, number=1)
    assert "P1 and P5 also meet in round 3 (C.04.1, 2)" in said(made)
    assert (len(made.results), made.event.sections[0].rounds[1:]) == (2, event.sections[0].rounds[1:])


def test_a_requested_bye_is_given_up_and_not_passed_on():
    event = halls.paired(play.set_bye(halls.field(5), 1, 1, 5, ByeKind.HALF), 1, (1, 3), (4, 2))
    made = change(event, Move.SWAP, 5, 3)
    assert (boards(last(made)), last(made).byes) == ([(1, 5), (4, 2)], ())
    assert said(made) == ["P3 is due to play and has no game"]
    assert play.set_bye(made.event, 1, 1, 3, ByeKind.ZERO).sections[0].rounds[0].record.warnings == ()


def test_a_player_who_had_withdrawn_is_back_once_given_a_game():
    event = halls.paired(roster.withdraw(halls.field(4), 1, 4), 1, (1, 2), bye=3)
    assert change(event, Move.PAIR, 3, 4).event.sections[0].entry(4).withdrawn_from is None


def test_an_absentee_who_turns_up_can_play_the_game_after_all():
    made = change(halls.finished(halls.paired(halls.field(2), 1, (2, 1)), 1, "+/-"), Move.PAIR, 1, 2)
    assert (boards(last(made)), last(made).games[0].result, len(made.results)) == ([(2, 1)], None, 1)


def test_both_games_of_a_round_change_together():
    event = halls.paired(halls.field(4, rules=PairingRules(games=2)), 1, (1, 3), (4, 2))
    swapped = last(change(event, Move.SWAP, 3, 2))
    assert (boards(swapped), tables_of(swapped)) == ([(1, 2), (2, 1), (4, 3), (3, 4)], [1, 1, 2, 2])
    assert tables_of(last(change(event, Move.TABLE, 3, table=9))) == [9, 9, 2, 2]
    first, second = last(change(play.set_result(event, 1, 1, parse_result("1-0")), Move.COLOURS, 1)).games[:2]
    assert (first.white, first.result, second.white, second.result) == (3, parse_result("0-1"), 1, None)


def test_no_table_is_given_twice():
    event = halls.paired(halls.paired(halls.two_sections(4, 4), 1, (1, 3), (4, 2)), 2)
    for taken in (2, 3):
        with pytest.raises(Conflict, match=f"Table {taken} has another game. The first free table is 5"):
            change(event, Move.TABLE, 1, table=taken)
    traded = change(halls.as_draft(event), Move.TABLE, 1, table=2)
    assert (tables_of(last(traded)), last(traded).revision) == ([2, 1], 0)
    assert seats_in(last(change(traded.event, Move.SWAP, 3, 2)))[1][0].table == 2


def test_a_draft_closes_its_gaps_and_a_published_round_does_not():
    event = halls.paired(halls.field(6), 1, (1, 4), (5, 2), (3, 6))
    assert tables_of(last(change(event, Move.BREAK, 1))) == [2, 3]
    broken_up = change(halls.as_draft(event), Move.BREAK, 1)
    assert tables_of(last(broken_up)) == [1, 2]
    assert boards(last(change(broken_up.event, Move.PAIR, 1, 4))) == [(1, 4), (5, 2), (3, 6)]


def test_a_round_robin_says_that_its_table_is_left():
    event = halls.field(5, system=PairingSystem.BERGER, planned_rounds=None)
    event = play.add_round(event, 1, next_round(event))
    made = change(event, Move.SWAP, 1, 2)  # Berger's round 1: 1 rests, 2-5, 3-4
    assert [(each.entry, each.kind) for each in last(made).byes] == [(2, ByeKind.REST)]
    assert "P1 against P5 is not in the table" in said(made)[0]


def test_a_knockout_keeps_its_opponents():
    event = halls.field(4, system=PairingSystem.KNOCKOUT)
    event = play.add_round(event, 1, next_round(event))
    with pytest.raises(BadInput, match="the draw settles who meets whom"):
        change(event, Move.SWAP, 1, 2)
    assert boards(last(change(event, Move.COLOURS, 1)))[0] == boards(event.sections[0].rounds[0])[0][::-1]


@given(seeds)
def test_whatever_is_changed_other_boards_stay_and_no_result_goes_unannounced(seed):
    rng = random.Random(seed)
    size, games = rng.randint(5, 9), rng.choice([1, 2])
    event = halls.paired(halls.field(size, rules=PairingRules(games=games)), 1)
    for _ in range(6):
        if open_games := event.sections[0].rounds[0].unfinished:
            event = play.set_result(event, 1, rng.choice(open_games).id, parse_result(rng.choice(["1-0", "+/-"])))
        move, before = rng.choice(list(Move)), event.sections[0].rounds[0]
        players = rng.sample(range(1, size + 1), {Move.SWAP: 2, Move.PAIR: rng.randint(2, 4)}.get(move, 1))
        try:
            made = change(event, move, *players, bye=rng.choice(list(ByeKind)), table=rng.randint(1, 8))
        except (BadInput, Conflict):
            continue
        event, after = made.event, last(made)
        old, new = seats_in(before), seats_in(after)
        for entry, seats in old.items():
            if not {entry, seats[0].opponent} & set(players):
                assert [(s.table, s.game.id, s.game.result) for s in new[entry]] == [
                    (s.table, s.game.id, s.game.result) for s in seats
                ]
        assert not new.keys() & {bye.entry for bye in after.byes}
        assert all(len(seats) == games for seats in new.values())
        assert len(set(tables_of(after))) == len(after.first_games)
        entered = [sum(game.result is not None for game in each.games) for each in (before, after)]
        assert entered[0] - entered[1] == sum("is lost" in text for text in made.results)
