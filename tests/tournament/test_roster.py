import datetime

import pytest

from tdtool.errors import BadInput, Conflict
from tdtool.tournament import play, roster
from tdtool.tournament.model import Bye, ForbiddenPairs, Numbering, PairingSystem
from tdtool.tournament.results import ByeKind
from tdtool.tournament.roster import RowEdit
from tests.events import changed, new_event, table, with_round


def order(event):
    people = event.people_by_entry()
    return [people[entry.id].name for entry in event.sections[0].by_number()]


def after_rounds(count):
    event = new_event(4)
    for _ in range(count):
        event = with_round(event, (1, 3, "1-0"), (4, 2, "0-1"))
    return event


def test_numbers_go_by_rating_then_title_then_name():
    event = table("Name,Rating,Title\nZed,2000,\nÉmile,2000,\nFay,2000,\nYan,2000,FM\nXia,2000,WGM\nAl,,\nTop,2100,")
    assert order(event) == ["Top", "Xia", "Yan", "Émile", "Fay", "Zed", "Al"]


@pytest.mark.parametrize(("rounds", "first"), [(3, "P4"), (4, "P1")])
def test_a_corrected_rating_moves_a_number_until_round_4_is_paired(rounds, first):
    before = after_rounds(rounds)
    after = roster.edit_roster(before, 1, [RowEdit(4, {"rating": "2700"})])
    assert order(after)[0] == first
    assert after.sections[0].rounds == before.sections[0].rounds


def test_a_late_entry_takes_its_place_in_any_round():
    event = roster.edit_roster(after_rounds(5), 1, [RowEdit(None, {"name": "Late", "rating": "2375"})])
    assert order(event) == ["P1", "P2", "Late", "P3", "P4"]


def test_a_late_entry_whose_rating_is_typed_after_the_name_takes_its_place_too():
    event = roster.edit_roster(after_rounds(5), 1, [RowEdit(None, {"name": "Late"})])
    assert order(roster.edit_roster(event, 1, [RowEdit(5, {"rating": "2375"})])) == ["P1", "P2", "Late", "P3", "P4"]


def test_one_strong_player_at_the_foot_does_not_drag_a_late_entry_down():
    event = table("No,Name,Rating\n1,A,2000\n2,B,1700\n3,C,1600\n4,D,2100")
    assert order(roster.edit_roster(event, 1, [RowEdit(None, {"name": "E", "rating": "1800"})])) == list("AEBCD")


def test_numbers_from_a_file_keep_their_order():
    event = table("No,Name,Rating\n1,Low,1500\n2,High,2000")
    assert event.sections[0].numbering is Numbering.GIVEN
    assert order(roster.edit_roster(event, 1, [RowEdit(1, {"club": "Rooks"})])) == ["Low", "High"]
    assert order(roster.number_by_rating(event, 1)) == ["High", "Low"]


def test_a_bad_cell_is_named_by_player_and_column():
    with pytest.raises(BadInput, match="P2, Rating: “strong” is not a rating"):
        roster.edit_roster(new_event(2), 1, [RowEdit(2, {"rating": "strong"})])


def test_a_player_who_was_paired_can_only_withdraw():
    with pytest.raises(Conflict, match="P1 has been paired"):
        roster.remove_players(after_rounds(1), 1, [1])
    assert order(roster.remove_players(new_event(3), 1, [2])) == ["P1", "P3"]


def test_a_ban_goes_when_only_one_of_its_players_is_left():
    event = new_event(4, forbidden_pairs=(ForbiddenPairs((1, 2)), ForbiddenPairs((2, 3, 4))))
    assert roster.remove_players(event, 1, [2]).sections[0].forbidden_pairs == (ForbiddenPairs((3, 4)),)


def test_a_paired_round_robin_takes_no_more_players():
    with pytest.raises(Conflict, match="round robin"):
        roster.edit_roster(changed(after_rounds(1), system=PairingSystem.BERGER), 1, [RowEdit(None, {"name": "X"})])


@pytest.mark.parametrize(
    ("texts", "cause"),
    [({"byes": "1"}, "already paired"), ({"byes": "6"}, "no round 6"), ({"withdrawn_from": "1"}, "already paired")],
)
def test_byes_and_withdrawals_are_for_rounds_to_come(texts, cause):
    with pytest.raises(BadInput, match=cause):
        roster.edit_roster(changed(after_rounds(1), planned_rounds=5), 1, [RowEdit(1, texts)])


def test_unpairing_gives_requested_byes_back():
    asked = play.set_bye(new_event(3), 1, 1, 3, ByeKind.HALF)
    paired = with_round(asked, (1, 2, ""), byes=[Bye(3, ByeKind.HALF)])
    assert paired.sections[0].entry(3).requested_byes == {}
    assert play.unpair(paired, 1, 1) == asked


def test_unpairing_loses_no_result():
    with pytest.raises(Conflict, match="Round 1 has 2 results"):
        play.unpair(after_rounds(1), 1, 1)


def test_never_an_opponent_and_a_bye_at_once():
    with pytest.raises(Conflict, match="P1 has a game in round 1"):
        play.set_bye(after_rounds(1), 1, 1, 1, ByeKind.HALF)


def test_glicko_inputs_take_a_decimal_point_or_comma():
    entry = table("Name;Rating;Rating deviation;Volatility\nA;1500;200,0;0,06\nB;1400;30.5;").sections[0].entry
    assert (repr(entry(1).inputs_for("glicko2").deviation), entry(1).inputs_for("glicko2").volatility) == ("200", 0.06)
    assert entry(2).inputs_for("glicko2").deviation == 30.5


@pytest.mark.parametrize(
    ("key", "text"),
    [("deviation", "0.5"), ("deviation", "351"), ("deviation", "nan"), ("volatility", "0"), ("volatility", "1.1")],
)
def test_glicko_inputs_out_of_range_are_refused(key, text):
    with pytest.raises(BadInput, match=f"“{text}” is not a"):
        roster.edit_roster(new_event(1), 1, [RowEdit(1, {key: text})])


def test_a_birth_date_is_refused_from_tomorrow_on():
    today = datetime.date.today()
    assert roster.edit_roster(new_event(1), 1, [RowEdit(1, {"born": str(today)})]).people[0].born == str(today)
    with pytest.raises(BadInput, match=r"P1, Birth: .* in the future"):
        roster.edit_roster(new_event(1), 1, [RowEdit(1, {"born": str(today + datetime.timedelta(days=1))})])


@pytest.mark.parametrize("text", ["2027-03-31", "3/31/2027", "03/31/27", "20270331", "31 Mar 2027"])
def test_a_membership_expiry_as_people_write_it(text):
    assert table(f"Name,Rating,Expires\nA,1500,{text}").people[0].expires == datetime.date(2027, 3, 31)


@pytest.mark.parametrize(("key", "label"), [("fide_id", "FIDE ID"), ("uschess_id", "US Chess ID")])
def test_an_id_cannot_be_given_to_a_second_person(key, label):
    before = table(f"Name,{label}\nA,123\nB,456\nC,456")

    def edit(*edits):
        roster.check_new_ids(before, roster.edit_roster(before, 1, edits), 1)

    edit(RowEdit(2, {"club": "A duplicate from a file does not block other edits"}))
    edit(RowEdit(1, {key: "789"}), RowEdit(2, {key: "123"}))
    with pytest.raises(BadInput, match=f"B, {label}: 0123 is already the ID of A"):
        edit(RowEdit(2, {key: "0123"}))


def test_a_rating_with_decimals_pairs_rounded_and_keeps_them_for_the_systems_that_do():
    event = table("Name,Rating\nA,1383.58")
    entry = event.sections[0].entry(1)
    assert [entry.rating, *(entry.inputs_for(each).rating for each in ("fide", "uschess", "elo"))] == [
        1384,
        1384,
        1383.58,
        1383.58,
    ]
    retyped = roster.edit_roster(event, 1, [RowEdit(1, {"rating": "1500"})]).sections[0].entry(1)
    assert (retyped.inputs_for("uschess").rating, retyped.rating_inputs) == (1500, {})
