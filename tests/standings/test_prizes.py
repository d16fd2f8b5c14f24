"""Who wins what. The published cases keep their amounts and ties; their players are made up."""

import io
from dataclasses import replace

import openpyxl
import pytest

from tdtool.errors import BadInput
from tdtool.formats.event_json import read_json, write_json
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tdtool.formats.prize_reports import best_scores_report, prize_report
from tdtool.standings.prizes import Award, awards
from tdtool.standings.prizes.prize_list import Stage
from tdtool.standings.prizes.turnout import turnout
from tdtool.tournament import copying, moving, play, roster, schedules
from tdtool.tournament.model import Decisions
from tdtool.tournament.notation import parse_result
from tdtool.tournament.prize_fund import Awarded, PrizeTerms
from tdtool.tournament.prize_notation import parse_amounts
from tdtool.web.prize_form import form_of, read_fund
from tests import halls, knockouts
from tests.events import changed, new_event, with_entries, with_round
from tests.prize_events import amounts, cash, fund_form, listed, scored, trophies, with_people, with_prizes, with_terms

PLACES = "300 200 100"
POOLS = {
    # Worked from the rule's wording.
    "a class prize joins the pool": (
        [PLACES, "120: U1800"],
        [[2100, 2000, 1700], [1900]],
        [206.67, 206.67, 206.66, 100],
    ),
    "its winner leaves the pool": ([PLACES, "280: U1800"], [[2100, 2000, 1700], [1900]], [250, 250, 280, 100]),
    "a class prize passes down": ([PLACES, "120: U1800"], [[2100, 2000, 1900, 1850], [1700]], [150] * 4 + [120]),
    "the higher of equal classes": (["50: U1600", "50: U1800"], [[1500], [1700], [1400]], [50, 0, 50]),
    "a class is only its range": (["90: 1600-1799", "40: U1600"], [[1500], [1400], [1600]], [40, 0, 90]),
    "the unrated are in no class": (["90: U1200", "40: unrated"], [[None], [None], [900]], [40, 0, 90]),
    "unless the class names them": (["90: U1200/unr"], [[1300], [None], [900]], [0, 90]),
    # US Chess forums, thread 21917: the reading that its first two posts argue for.
    "no more than the prize won alone": (
        ["12000 6000 3000 1500 1000 800", "2000 1000: U1700"],
        [[1753], [1702, 1700, 1700], [1750, 1676, 1675, 1650]],
        [12000, 3500, 3500, 3500, 1000, 1266.67, 1266.67, 1266.66],
    ),
    # Thread 16785, as its author divides them; the fifth prize is worked from the rule.
    "class prizes above the places": (
        ["2375 1149 536 306 230", "1379 766: U2400"],
        [[2673], [2699], [2495, 2391, 2387, 2385], [2345, 2340, 2226, 2208, 2148]],
        [2375, 1149, 536, 817, 817, 817, *[46] * 5],
    ),
    # Thread 13188.
    "a place before an equal class prize": (
        ["250 150 100", "100: U2200"],
        [[2600], [2100, 2050], [2250], [2010]],
        [250, 125, 125, 0, 100],
    ),
    # Thread 406.
    "one class leaves and another stays": (
        ["400 200 120", "70 30: 1800-1999", "70 30: 1600-1799"],
        [[2300], [2200], [2100, 2050, 1900, 1700, 1650]],
        [400, 200, 55, 55, 70, 55, 55],
    ),
    # WinTD's manual, as tourneygeek.com quotes it; a class stands for its youth prize.
    "all share the prize that one brings in": (["300 200", "150: U1500"], [[2000, 1900, 1800, 1400]], [162.5] * 4),
}


@pytest.mark.parametrize(("lines", "groups", "paid"), POOLS.values(), ids=POOLS)
def test_tied_players_pool_their_prizes(lines, groups, paid):
    assert amounts(with_prizes(scored(*groups), *lines)) == paid


def test_a_shared_prize_is_named_for_what_its_winner_qualifies_for():
    event = with_prizes(scored([2000, 1700]), "300", "100: U1800")
    assert [win.prize for win in listed(event).wins] == ["1st (shared)", "1st and Best under 1800 (shared)"]


def test_the_hort_system_gives_the_german_wikipedias_example():
    event = with_prizes(scored([2000] * 2, [2000], [2000] * 3), "1000 500 350 200 150 100", split="hort")
    assert amounts(event) == [875, 625, 350, 175, 150, 125]
    assert "tie-breaks give 1,000.00, of which they keep half, 500.00" in " ".join(listed(event).wins[0].why)


def test_the_three_ways_to_split_a_tie_that_reaches_past_the_prizes():
    event = scored([2000, 2000, 2000, 1500])
    lines = "400 200", "60: U1600"
    assert amounts(with_prizes(event, *lines, split="tiebreak")) == [400, 200, 0, 60]
    assert amounts(with_prizes(event, *lines, split="hort")) == [300, 200, 100, 60]
    level = changed(event, decisions=replace(event.sections[0].decisions, lots=()))
    assert amounts(with_prizes(level, "400 200", split="tiebreak")) == [150] * 4


def test_what_a_limit_withholds_goes_as_in_the_forums_thread_21198():
    tied = with_prizes(scored([1500, 1400, 1300], [1200]), "200 150 100")
    assert amounts(with_terms(tied, 3, limit=50_00)) == [175, 175, 50, 50]
    thin = with_prizes(scored([1090], [None], [1050, 950, 750]), "87.50 50", "25: U800", unrated_limit="25")
    assert amounts(thin) == [87.5, 25, 12.5, 12.5, 25]


def test_money_passes_a_second_unrated_and_is_listed_where_nobody_can_take_it():
    event = with_prizes(scored([None], [1500], [1400], [None], [1300]), "1000 500 300", unrated_limit="100")
    assert amounts(event) == [100, 1000, 500, 100, 100]
    alone = with_prizes(scored([None], [1500]), "300 200", unrated_limit="50")
    assert (amounts(alone), [each.cents for each in listed(alone).unawarded]) == ([50, 300], [150_00])


@pytest.mark.parametrize(
    ("fund", "based_on", "entries", "paid"), [(1000, 50, 20, 500), (2000, 125, 75, 1200), (450, 30, 10, 150)]
)
def test_based_on_prizes_as_in_tim_justs_quiz(fund, based_on, entries, paid):
    assert listed(with_prizes(new_event(entries), str(fund), based_on=str(based_on))).fund == paid * 100


def test_the_guarantee_goes_by_the_whole_events_fund():
    """US Chess forums, thread 325."""
    event, fund = halls.two_sections(5, 15), read_fund(fund_form("400", based_on="20"))
    event = replace(event, sections=tuple(replace(each, prizes=fund) for each in event.sections))
    assert [turnout(event, each).scaled(400) for each in event.sections] == [200, 300]
    assert turnout(event, replace(event.sections[0], prizes=replace(fund, whole_event=True))).scale == 1


def test_entries_are_counted_once_a_re_entry_as_half_and_a_house_player_not():
    event = halls.played(with_prizes(halls.two_sections(6, 4), "100", based_on="20"), 1)
    event = moving.move_player(moving.re_enter(with_entries(event, [6], house=True), 1, 1, 1), 1, 2, 2)
    assert turnout(event, event.sections[0]).entries == 4.5


def test_conditions_combine_and_ages_go_by_the_stated_day():
    event = with_people(
        scored(*[[1500]] * 6),
        P1={"born": "2014-01-01", "sex": "m", "grade": 6},
        P2={"born": "2014-01-02", "sex": "m", "club": "Elsewhere"},
        P3={"born": "1961", "sex": "w", "club": "ROOKS"},
        P4={"born": "2015-06-01", "sex": "w"},
        P5={"grade": 0},
        P6={"club": "Rooks"},
    )
    lines = [{"cash": 60, "age": "U12", "women": "yes"}, {"cash": 50, "age": "U12"}, {"cash": 40, "age": "65+"}]
    lines += [{"cash": 30, "grade": "K-3"}, {"cash": 20, "club": "Rooks"}]
    event = with_prizes(event, *lines, age_day="2026-01-01")
    assert amounts(event) == [0, 50, 40, 60, 30, 20]
    names = ["Best woman aged under 12", "Best aged under 12", "Best aged 65+", "Best grade K–3", "Best from Rooks"]
    assert [win.prize for win in listed(event).wins] == names
    warnings = " ".join(listed(event).warnings)
    assert "Only the year of birth of P3" in warnings
    assert "No birth date is entered for 2 players" in warnings


def test_special_prizes_and_upsets_come_on_top_and_a_forfeit_is_no_upset():
    event = with_round(new_event(6, planned_rounds=1), (2, 3, "0-1"), (1, 6, "-/+"), (4, 5, "1-0"))
    event = with_people(event, P3={"sex": "w"})
    lines = "90", {"cash": 7, "contest": "upset"}, {"cash": 20, "women": "yes", "on_top": "yes"}
    assert cash(with_prizes(event, *lines)) == {"P3": 57, "P4": 30, "P6": 30}


def test_who_wins_nothing():
    event = with_prizes(scored(*[[2000]] * 6), "50 20")
    event = with_entries(with_entries(with_terms(event, 3, excluded=True), [1], expelled=True), [2], house=True)
    event = with_entries(with_entries(event, [4], withdrawn_from=1), [5], withdrawn_from=2)
    assert cash(event) == {"P5": 50, "P6": 20}
    allowed = with_prizes(event, "50 20", withdrawn_win="yes")
    assert cash(allowed) == {"P4": 50, "P5": 20}
    assert cash(with_entries(allowed, [6], replaces=4)) == {"P5": 50, "P6": 20}


def test_an_amount_set_by_the_director_changes_nobody_elses():
    event = with_terms(with_terms(with_prizes(scored([2000, 1900], [1800]), "100 50"), 1, amount=80_00), 3, amount=1_00)
    assert (amounts(event), listed(event).adjusted) == ([80, 75, 1], 6_00)
    assert "6.00 more than the fund" in prize_report(event, event.sections[0]).legend


def test_trophies_go_one_each_apart_from_the_cash():
    lines = (
        {"cash": 10, "trophies": 2},
        {"cash": 99, "trophies": 2, "rating": "U1800"},
        {"trophies": 1, "rating": "U1600"},
    )
    event = with_prizes(scored([1500], [2000], [1550], [1700], [1400]), *lines)
    assert trophies(event) == {
        "P1": "1st",
        "P2": "2nd",
        "P3": "1st under 1800",
        "P4": "2nd under 1800",
        "P5": "Best under 1600",
    }
    assert awards(event, event.sections[0])[:3] == [Award(2, "1st", 10_00), Award(1, "1st"), Award(2, "2nd")]


def test_a_trophy_waits_for_a_level_tie_above_it():
    event = with_prizes(scored([1500, 2000], [1400]), {"trophies": 1}, {"trophies": 1, "rating": "U1600"})
    level = changed(event, decisions=replace(event.sections[0].decisions, lots=()))
    assert [win.note for win in listed(level).wins] == ["Level after tie-breaks", "Depends on a tie above"]
    assert awards(level, level.sections[0]) == []


def test_a_knockout_goes_by_its_places_and_waits_for_a_level_final():
    event = with_prizes(knockouts.to_the_end(knockouts.knockout(6)), "400 200 100 50")
    assert (amounts(event), listed(event).stage) == ([400, 200, 75, 75], Stage.FINAL)
    level = play.set_result(event, 1, event.sections[0].rounds[-1].games[0].id, parse_result("½-½"))
    assert not any(win.settled for win in listed(level).wins)


def schools():
    event = new_event(8, planned_rounds=1, tiebreaks=("DE", "WIN"))
    event = with_round(event, (1, 2, "1-0"), (3, 4, "½-½"), (5, 6, "½-½"), (7, 8, "1-0"))
    clubs = {"P1": "Oak", "P2": "Oak", "P3": "Elm", "P5": "elm", "P6": "Elm", "P7": "Ash"}
    event = with_people(event, **{name: {"club": club} for name, club in clubs.items()})
    return with_prizes(event, {"cash": "60 20", "trophies": 1, "contest": "clubs"}, counted="2", fewest="2")


def test_clubs_rank_by_their_best_scores_and_the_sums_of_those_players_tiebreaks():
    event = schools()
    assert best_scores_report(event, event.sections[0]).texts() == [
        ["1", "Oak", "1.0", "1.0", "P1 (1), P2 (0)"],
        ["2", "Elm", "1.0", "0.0", "P3 (½), P5 (½)"],
    ]
    assert (cash(event), trophies(event)) == ({"Oak": 40, "Elm": 40}, {"Oak": "Best team"})
    assert cash(with_entries(event, [2], expelled=True)) == {"Elm": 60}


def test_public_reports_shorten_childrens_names_and_still_award_by_age():
    event = with_people(schools(), P1={"name": "Ada Made-up", "born": "2020-03-04"})
    event = with_prizes(replace(event, short_names_under=18), {"cash": 5, "age": "U99"}, counted="2")
    for report in (prize_report, best_scores_report):
        public, own = (str(report(event, event.sections[0], public=public)) for public in (True, False))
        assert ("Ada M." in public, "Made-up" in public, "Made-up" in own, "2020" in own) == (True, False, True, False)


def test_the_workbook_has_both_sheets_and_gives_everything_back():
    event = with_terms(schools(), 1, limit=5)
    event = changed(event, prizes=replace(event.sections[0].prizes, awarded=Awarded(ranks={1: 1})))
    data = export(event, event.sections[0], "xlsx").data
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert (book["Prizes"]["E5"].value, book["Best scores"]["B5"].value) == (40, "Oak")
    reading = read_file(data, "prizes.xlsx")
    assert (reading.event, reading.warnings) == (event, [])
    with pytest.raises(BadInput, match="from 1 to 50"):
        read_json(write_json(event).decode().replace('"counted": 2', '"counted": 0'))


def test_a_players_terms_follow_them_and_a_copy_of_the_event_keeps_only_the_fund():
    event = with_prizes(with_terms(halls.two_schedules(8, [5, 6, 7, 8]), 1, limit=5), "100", age_day="2026-01-01")
    event = roster.remove_players(moving.move_player(with_terms(event, 2, excluded=True), 1, 1, 2), 1, [2])
    event = schedules.merge_schedule(halls.played(halls.played(event, 1), 2), 2)
    event = moving.re_enter(event, 1, 1, 1)
    assert [e.prize_terms for e in event.sections[0].entries if e.prize_terms] == [PrizeTerms(limit=5)]
    copy = copying.copy_of(event, "Next", event.start, with_players=True).sections[0]
    assert (copy.prizes, copy.decisions) == (read_fund(fund_form("100")), Decisions())
    assert not any(entry.prize_terms for entry in copy.entries)


@pytest.mark.parametrize(
    "text", ["1000 50 50", "$1,000-50-50", "1.000,00; 2 x 50", "€ 1000, € 50, 50.-", "1000 € - 50 € - 50 €"]
)
def test_amounts_as_they_are_announced(text):
    assert parse_amounts(text) == (1000_00, 50_00, 50_00)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("300,200,100", "one amount or several"),
        ("100 200", "largest amount first"),
        ("1 000", "more than nothing"),
        ("-5", "not an amount"),
        ("999x5", "100 prizes at most"),
        ("50: 1800", "single rating"),
        ("50: 1800-1600", "from 1800 down to 1600"),
        ("50: strong", "not a range"),
        (": U1800", "needs cash or a number of trophies"),
        ({"cash": 5, "age": "U200"}, "An age must be from 0 to 120"),
        ({"cash": 5, "contest": "clubs"}, "number of scores that count"),
    ],
)
def test_a_fund_that_cannot_be_is_refused_with_its_cause(line, cause):
    with pytest.raises(BadInput, match=cause):
        read_fund(fund_form(line))


def test_the_form_gives_back_the_fund_that_it_shows():
    lines = (
        "1200.50 3x40",
        "5: U1200 or unrated",
        "5: 2000+",
        {"trophies": 2, "grade": "K", "age": "over 8", "name": "Cubs"},
    )
    fund = read_fund(
        fund_form(*lines, based_on="30", guarantee="0", re_entry_percent="0", unrated_limit="0", counted="3")
    )
    assert read_fund(form_of(fund)) == fund
