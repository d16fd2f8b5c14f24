import random
from dataclasses import replace

import pytest
from hypothesis import given

from tdtool.errors import BadInput, Conflict
from tdtool.rating import elo
from tdtool.rating.change import full_note
from tdtool.rating.club import events, ledger, postings, records
from tdtool.rating.club.edits import MemberEdit, correct_start
from tdtool.rating.club.history import member_history
from tdtool.rating.club.matching import Directory
from tdtool.rating.club.model import Club, Speed
from tdtool.tournament import play, roster
from tdtool.tournament.model import ASSIGNED, ClubRules
from tdtool.tournament.notation import parse_result
from tests.clubs import TODAY, Books, june, random_books
from tests.events import new_event, seeds, table, with_entries, with_round

MATCH = table("No,Name,Rating,R1\n1,A,1900,2w1\n2,B,1900,1b0\n3,C,1700,B")


def gain(k, own, other):
    """For a win, by the formula."""
    return k * (1 - 1 / (1 + 10 ** ((other - own) / 400)))


@given(seeds)
def test_a_ledger_kept_up_change_by_change_equals_one_replayed_afresh(seed):
    for books in random_books(seed):
        club, rng = books.club, random.Random(seed)
        members, posted = (dict(rng.sample(list(each.items()), len(each))) for each in (club.members, club.postings))
        assert ledger.replay(Club(members, posted, club.rules)).books == books.ledger.books


@given(seeds)
def test_no_posting_leaves_a_rating_under_its_floor_and_each_history_ends_at_the_lists_rating(seed):
    *_, books = random_books(seed)
    for member in books.club.members:
        steps = [each.rating for each in member_history(books.club, member, Speed.STANDARD)]
        assert all(each.exact >= each.floor for each in steps if each.floor is not None)
        assert not steps or steps[-1].exact == books.ledger.standing(member, Speed.STANDARD).rating


@given(seeds)
def test_with_one_k_and_away_from_floors_the_clubs_points_are_conserved(seed):
    rng = random.Random(seed)
    books = Books(*range(1500, 2300, 100), k=32, by_game=seed % 2)
    for _ in range(30):
        white, black = rng.sample(range(1, 9), 2)
        books.play(white, rng.choice(["1-0", "0-1", "½-½"]), black, rng.randint(1, 30))
    assert sum(books.ratings()) == pytest.approx(sum(range(1500, 2300, 100)))


def test_an_earlier_game_entered_late_takes_its_place_and_a_correction_replays_what_follows():
    books = Books(1500, 1500, 1500, k=20)
    books.play(1, "1-0", 3, day=9)
    books.play(1, "1-0", 2, day=2)
    assert books.ratings() == pytest.approx([1510 + gain(20, 1510, 1500), 1490, 1500 - gain(20, 1510, 1500)])
    before = books.ledger
    books.play(1, "0-1", 2, day=2, number=2)
    assert books.ratings() == pytest.approx([1490 + gain(20, 1490, 1500), 1510, 1500 - gain(20, 1490, 1500)])
    assert [each.member.person.name for each in ledger.moves(before, books.ledger)] == ["B", "A", "C"]


def test_the_three_lists_are_apart():
    books = Books(1500, 1500)
    books.play(1, "1-0", 2, speed=Speed.BLITZ)
    assert [books.ratings(speed) for speed in Speed] == [[1500, 1500], [None, None], [1220, 1180]]


def test_a_rating_typed_before_any_game_is_the_start_and_afterwards_an_adjustment():
    books = Books(1400, 1500, k=20)
    books.type(1, standard_rating=1500)
    assert not books.club.postings
    books.play(1, "1-0", 2)
    books.type(1, standard_rating=1600)
    assert (books.club.postings[2].day, books.club.postings[2].adjustment.value) == (TODAY, 90)
    books.play(1, "½-½", 2, number=1)
    assert books.ratings() == [1590, 1500]


def test_a_players_own_k_and_floor_leave_the_past_alone_and_reach_games_not_yet_rated():
    books = Books(1500, 1500, 1510, k=20)
    books.play(1, "1-0", 2, day=1)
    books.type(1, standard_k=60, standard_floor=1490)
    assert books.ratings()[0] == 1510
    books.play(1, "0-1", 3, day=2)
    assert (books.ratings()[0], full_note(member_history(books.club, 1, Speed.STANDARD)[-1].rating)) == (
        1490,
        "Held at the floor of 1490",
    )
    books.type(1, standard_k="", standard_floor="")
    assert (books.cells(1)["standard_k"], books.cells(1)["standard_floor"]) == (20, 100)


def test_a_mistyped_rating_is_no_peak():
    books = Books(1500, 1500)
    books.play(1, "1-0", 2)
    books.type(1, standard_rating=2510, standard_games=40)
    books.type(1, standard_rating=1505)
    assert (books.cells(1)["standard_peak"], books.cells(1)["standard_k"]) == (1510, 20)


def test_a_rating_is_provisional_until_the_clubs_number_of_games():
    books = Books("1500P2", 1500, provisional_games=3)
    rules = books.club.rules_on(TODAY)
    assert [elo.is_provisional(books.ledger.standing(each, Speed.STANDARD), rules) for each in (1, 2)] == [True, False]
    books.play(1, "1-0", 2)
    assert not elo.is_provisional(books.ledger.standing(1, Speed.STANDARD), rules)
    assert [books.cells(each)["standard_games"] for each in (1, 2)] == [3, "1+"]


def test_new_rules_apply_from_their_day():
    books = Books(1500, 1500, 1500, 1500, k=20)
    books.play(1, "1-0", 2, day=9)
    books.play(3, "1-0", 4, day=10)
    books.apply(postings.set_rules(books.club, june(10), ClubRules(k=40)))
    assert books.ratings() == [1510, 1490, 1520, 1480]


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        ({"standard_rating": 50}, "Rating: 50 is under the floor of 100"),
        ({"rapid_rating": 4001}, "Rapid rating: “4001” is not a rating"),
        ({"born": "2999-01-01"}, "Birth: "),
        ({"fide_id": "0123"}, r"FIDE ID: 0123 is already the ID of A \(No. 1\)"),
        ({"standard_floor": 1600}, "above the rating"),
        ({"standard_peak": 1400}, "under the present rating"),
        ({"name": " "}, "A name is needed"),
    ],
)
def test_a_value_that_cannot_be_right_is_refused_with_its_cell(texts, reason):
    books = Books(1500, 1500)
    books.type(1, fide_id=123)
    with pytest.raises(BadInput, match=f"^B, .*{reason}"):
        books.type(2, **texts)


@given(seeds)
def test_the_cells_as_shown_change_nothing_when_pasted_back(seed):
    *_, books = random_books(seed, 25)
    before = books.club
    shown = {
        own: {key: str(cell) for key, cell in books.cells(own).items() if cell is not None} for own in before.members
    }
    books.edit([MemberEdit(own, texts) for own, texts in shown.items()])
    assert books.club == before


def test_an_event_is_rated_from_the_list_and_never_twice():
    books = Books(1500, 1700, k=20)
    for _ in range(2):
        books.rate(MATCH)
        assert books.ratings() == pytest.approx([1500 + gain(20, 1500, 1700), 1700 - gain(20, 1500, 1700)])
    with pytest.raises(Conflict, match="already in the ledger"):
        books.rate(MATCH, "the same file imported again")
    corrected = play.set_result(MATCH, 1, 1, parse_result("0-1"))
    for event, day in ((corrected, 1), (MATCH, 8)):
        with pytest.raises(Conflict, match="may be a copy"):
            books.rate(event, "another file", day)
    books.rate(MATCH, "the next club night", day=8, is_no_copy=True)
    assert len(books.club.postings) == 2


def test_a_corrected_result_makes_the_posting_outdated_until_it_is_updated():
    books = Books(1500, 1500, k=20)
    books.rate(MATCH)
    corrected = play.set_result(MATCH, 1, 1, parse_result("0-1"))
    assert [events.is_outdated(books.club.postings[1], each, each.sections[0]) for each in (MATCH, corrected)] == [
        False,
        True,
    ]
    books.rate(corrected)
    assert (books.ratings(), len(books.club.postings)) == ([1490, 1510], 1)


@pytest.mark.parametrize(("from_roster", "ratings"), [(True, [1910, 1890]), (False, [1220, 1180])])
def test_newcomers_join_the_list_if_they_played(from_roster, ratings):
    books = Books()
    books.rate(MATCH, from_roster=from_roster)
    assert books.ratings() == ratings


def test_a_member_who_had_no_rated_game_is_told_so():
    books = Books(1500, 1500, 1500)
    books.rate(MATCH)
    assert [full_note(step.rating) for step in member_history(books.club, 3, Speed.STANDARD)] == ["No rated games"]


def test_between_namesakes_the_director_or_an_id_chooses():
    books = Books(1500, 1500, k=20)
    books.type(None, name="a", standard_rating=1500, fide_id=7)
    with pytest.raises(BadInput, match="namesakes of A"):
        books.rate(MATCH)
    with pytest.raises(BadInput, match="cannot both be"):
        books.rate(MATCH, members={1: 2, 2: 2})
    with pytest.raises(BadInput, match=r"could be A \(No. 1\), a \(No. 3\)"):
        Directory(books.club).typed("A")
    books.rate(replace(MATCH, people=(replace(MATCH.people[0], fide_id="007"), *MATCH.people[1:])))
    assert books.ratings() == [1500, 1490, 1510]


def test_merged_records_are_as_if_one_player_had_played_all_the_games():
    twice, once = Books(1500, 1600, 1200), Books(1500, 1600)
    for books, second in ((twice, 3), (once, 1)):
        books.play(1, "1-0", 2, day=1)
        books.play(2, "½-½", second, day=2)
    twice.type(3, born=1990)
    twice.apply(records.merge_members(twice.club, 1, 3))
    assert (twice.ratings(), twice.cells(1)["born"]) == (once.ratings(), "1990")
    with pytest.raises(Conflict, match="played each other"):
        records.merge_members(twice.club, 1, 2)
    with pytest.raises(Conflict, match="has rated games"):
        records.remove_members(twice.club, [2])


@pytest.mark.parametrize(("kept", "merged"), [(1, 3), (3, 1)])
def test_a_second_record_that_began_at_the_first_ones_rating_does_not_count_those_games_twice(kept, merged):
    twice, once = Books("", 1500, 1240), Books("", 1500)
    for books, second in ((twice, 3), (once, 1)):
        books.type(1, standard_k=50)
        books.play(1, "1-0", 2, day=1)
        books.play(2, "½-½", second, day=2)
    twice.apply(records.merge_members(twice.club, kept, merged))
    assert sorted(twice.ratings()) == sorted(once.ratings())


def test_a_tournament_that_had_both_merged_records_can_still_be_updated():
    books, event = Books(k=20), table("No,Name,Rating,R1,R2\n1,Jon,1500,W2,U\n2,B,1500,L1,L3\n3,John,1500,U,W2")
    books.rate(event)
    books.apply(records.merge_members(books.club, 1, 3))
    books.rate(play.set_result(event, 1, 2, parse_result("½-½")))
    assert books.ratings() == [1510, 1490]


def test_a_late_entry_in_the_place_of_a_removed_player_is_not_taken_for_that_member():
    books, event = Books(1500, 1500, 2000, k=20), table("No,Name,Rating,R1\n1,A,1500,D2\n2,B,1500,D1\n3,C,2000,")
    books.rate(event)
    event = roster.edit_roster(
        roster.remove_players(event, 1, [3]), 1, [roster.RowEdit(None, {"name": "Late", "rating": "1500"})]
    )
    books.rate(with_round(event, (1, 3, "1-0")))
    assert books.ratings() == [1510, 1500, 2000, 1490]


@pytest.mark.parametrize(
    ("rules", "first", "row"),
    [
        ({}, {"floor": 1400}, {"rating": 1300, "floor": 1200}),
        ({"below_peak": 100}, {}, {"rating": 1300, "peak": 1350}),
        ({}, {}, {"rating": 1700, "floor": 1600, "k": 60, "games": 3}),
    ],
)
def test_several_figures_typed_in_one_row_all_come_out_as_typed(rules, first, row):
    books = Books(1500, 1500, **rules)
    books.type(1, **{f"standard_{what}": value for what, value in first.items()})
    books.play(1, "1-0", 2)
    books.type(1, **{f"standard_{what}": value for what, value in row.items()})
    assert {what: books.cells(1)[f"standard_{what}"] for what in row} == row


def test_a_k_typed_after_a_rating_still_reaches_last_weekends_game():
    books = Books(1500, 1500, 1510, k=20)
    books.play(1, "1-0", 2, day=1)
    books.type(1, standard_rating=1600)
    books.type(1, standard_k=60)
    books.play(1, "1-0", 3, day=27)
    assert books.ratings()[0] == 1630


def test_a_wrong_start_is_corrected_for_the_opponents_too():
    books = Books(2510, 1510)
    books.play(1, "1-0", 2)
    books.apply(correct_start(books.club, 1, Speed.STANDARD, "1510", "", TODAY))
    assert (books.ratings(), books.cells(1)["standard_peak"]) == ([1520, 1500], 1520)


def test_a_new_member_does_not_start_from_an_assigned_rating():
    event = with_round(new_event(2), (1, 2, "1/2-1/2"))
    books = Books()
    books.rate(with_entries(event, [1, 2], rating_source=ASSIGNED))
    assert books.ratings() == [1200, 1200]
