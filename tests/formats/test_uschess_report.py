"""US Chess's three files, as the `dbf` library reads them."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings

from tdtool.errors import BadInput
from tdtool.formats.federation.files import uschess_file
from tdtool.tournament import extra_games, house_players, moving, play, schedules
from tdtool.tournament.model import ASSIGNED, Bye, PairingSystem, Round
from tdtool.tournament.notation import parse_result
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.report_details import SectionDetails
from tdtool.tournament.results import ByeKind
from tests import halls, knockouts, seasons, team_events
from tests.events import changed, new_event, random_event, seeds, table, with_entries, with_people, with_round
from tests.filings import dbf_cells, dbf_records, dbf_tables, fit, with_game
from tests.playing import always, played

LAYOUT = {
    "THEXPORT.DBF": "H_FORMAT 5 H_PROGRAM 10 H_EVENT_ID 12 H_NAME 35 H_TOT_SECT 2 H_BEG_DATE 8 H_END_DATE 8 H_AFF_ID 8 "
    "H_CITY 21 H_STATE 2 H_ZIPCODE 10 H_COUNTRY 21 H_SENDCROS 1 H_CTD_ID 8 H_ATD_ID 8 H_OTHER_TD 254",
    "TSEXPORT.DBF": "S_EVENT_ID 12 S_SEC_NUM 2 S_SEC_NAME 30 S_R_SYSTEM 1 S_TIMECTL 40 S_CTD_ID 8 S_ATD_ID 8 "
    "S_TRN_TYPE 1 S_TOT_RNDS 2 S_LST_PAIR 4 S_BEG_DATE 8 S_END_DATE 8 S_SCH_LVL 1 S_GR_PRIX 1 S_GP_PTS 3 S_FIDE 1",
    "TDEXPORT.DBF": "D_EVENT_ID 12 D_SEC_NUM 2 D_PAIR_NUM 4 D_MEM_ID 8 D_NAME 30 D_STATE 2 D_RATING 4 "
    "D_RND01 7 D_RND02 7",
}
ONE_GAME = with_round(new_event(2), (1, 2, "1-0"))


def cells(event, section=1):
    return dbf_cells(dbf_records(fit(event, "uschess"))[2], section)


def test_every_field_of_the_three_files():
    event = table("""
        No,Name,Rating,State,R1,R2
        1,Zoë van Dijk,1850,ny,2w1,3b=
        2,"Strauß, Łukasz",,New York,1b0,B
        3,José Muñoz Jr.,1400,NJ,H,1w=
    """)
    event = changed(fit(event, "uschess", name="Été Open"), details=SectionDetails("P", 15, "55555555"))
    tables = dbf_tables(uschess_file(with_entries(event, [3], rating_source=ASSIGNED)).data)
    for name, layout in LAYOUT.items():
        assert tables[name][0] == [f"{field} C({width})" for field, width in re.findall(r"(\w+) (\d+)", layout)]
    head, sections, players = (["|".join(row.values()) for row in tables[name][1]] for name in LAYOUT)
    assert re.sub(r"TDTOOL[\d.]+", "*", head[0]) == (
        "2C|*||Ete Open|1|20260501|20260509|A1234567|Albany|NY|12207|USA|N|11111111|22222222|33333333,44444444"
    )
    assert sections == ["|1|Open|R|G/90;+30|55555555|22222222|S|2|3|20260501|20260509|P|Y|15|N"]
    assert players == [
        "|1|1|30000001|VAN DIJK, ZOE|NY|1850|W2W|D3B",
        "|1|2|30000002|STRAUSS, LUKASZ||0|L1B|B0",
        "|1|3|30000003|MUNOZ JR., JOSE|NJ|0|H0|D1W",
    ]


@pytest.mark.parametrize(
    ("typed", "spelled", "letter"),
    [
        ("G/60 d5", "G/60;d5", "D"),
        ("61+5", "G/61;+5", "R"),
        ("G/25;d4", "G/25;d4", "Q"),
        ("G/5", "G/5;d0", "D"),
        ("40/90, SD/30; d5", "40/90,SD/30;d5", "R"),
    ],
)
def test_the_time_control_is_spelled_as_us_chess_does_and_gives_the_system(typed, spelled, letter):
    (section,) = dbf_records(fit(ONE_GAME, "uschess", time_control=typed))[1]
    assert (section["S_TIMECTL"], section["S_R_SYSTEM"]) == (spelled, letter)


@pytest.mark.parametrize(
    ("result", "white", "black"),
    [("+/-", "X0", "F0"), ("-/-", "F0", "F0"), ("0-0", "F0", "F0"), ("½-0", "Z0", "F0"), ("0-1 unrated", "F0", "X0")],
)
def test_what_cannot_be_rated_keeps_its_points_and_names_no_opponent(result, white, black):
    assert cells(with_round(new_event(2), (1, 2, result))) == [f"P1 {white}", f"P2 {black}"]


def test_a_correction_for_rating_is_what_is_reported():
    assert cells(with_game(ONE_GAME, 1, rating_result=parse_result("0-1"))) == ["P1 L2W", "P2 W1B"]


def test_someone_who_never_played_leaves_no_gap():
    assert cells(with_round(new_event(3), (3, 1, "="), byes=[Bye(2, ByeKind.ZERO)])) == ["P1 D2B", "P3 D1W"]


def test_a_double_round_is_two_rounds():
    event = with_round(new_event(3, rules=PairingRules(games=2)), (1, 2, "1-0"), (2, 1, "1-0"))
    assert cells(play.set_bye(event, 1, 1, 3, ByeKind.FULL)) == ["P1 W2W L2B", "P2 L1B W1W", "P3 B0 B0"]


def test_a_quad_is_reported_round_by_round():
    event = fit(played(new_event(4, system=PairingSystem.BERGER), 3, always("1-0")), "uschess")
    _, (section,), players = dbf_records(event)
    assert (section["S_TRN_TYPE"], dbf_cells(players)[0]) == ("S", "P1 W4W W2W L3B")  # Berger's table for four


def test_a_re_entry_in_another_schedule_has_two_rows_with_one_id():
    event = halls.played(halls.two_schedules(4, [3]), 1, (1, 2), bye=4)
    event = moving.re_enter(event, 1, 2, 2)
    event = schedules.merge_schedule(halls.played(event, 2, (5, 3)), 2)
    event = changed(fit(event, "uschess"), time_control="G/90;d5; 2-day to round 1: G/45;d5")
    _, (section,), players = dbf_records(event)
    assert section["S_TIMECTL"] == "G/90;d5"
    assert sorted(row["D_RND01"][0] for row in players if row["D_MEM_ID"] == "30000002") == ["L", "W"]


def test_a_house_players_games_are_rated():
    event = house_players.add_house_player(new_event(1), 1, "House, Hal", "1500")
    assert cells(with_round(event, (1, 2, "0-1"))) == ["P1 L2W", "HOUSE, HAL W1B"]


def test_teams_are_reported_as_their_players_without_idle_reserves():
    event = team_events.with_matches(team_events.new_teams(2), (1, 2, "1="))
    event = team_events.with_line_ups(event, 1, "discard", black_line_up=(4, None))
    assert cells(with_people(event, [1], name="Top")) == ["TOP W2W", "P1, T2 L1B", "P2, T1 X0"]


def test_a_play_off_is_not_rated_and_a_match_is_marked():
    level = knockouts.scored(knockouts.paired(knockouts.knockout(2)), 1, "=")
    assert cells(knockouts.play_off(level, 1, "1=")) == ["P1 D2W", "P2 D1B"]
    assert dbf_records(fit(knockouts.match(2, "1="), "uschess"))[1][0]["S_TRN_TYPE"] == "M"


def test_a_club_nights_bye_is_reported_at_its_worth():
    event = seasons.played(seasons.season(3), (1, 2, "1-0"), bye=3)
    scoring = event.sections[0].scoring
    assert cells(changed(event, scoring=replace(scoring, pairing_bye=scoring.draw)))[2] == "P3 H0"


def test_only_rated_sections_and_published_rounds_are_in_it():
    event = halls.played(halls.played(halls.two_sections(2, 2), 1, (1, 2)), 2, (3, 4))
    event = fit(play.add_round(event, 1, Round(2, published=False)), "uschess")
    _, sections, players = dbf_records(event.with_section(replace(event.section(2), rating_systems=("elo",))))
    assert (len(sections), dbf_cells(players)) == (1, ["P1 W2W", "P2 L1B"])


def test_a_missing_result_stops_it():
    with pytest.raises(BadInput, match=r"no report yet\. No result \(Round 1: P1 – P2\)"):
        cells(with_round(new_event(2), (1, 2, "")))


@settings(max_examples=20)
@given(seeds)
def test_every_rated_game_appears_exactly_twice_and_agrees(seed):
    event = random_event(seed)
    for other in (2, 3, 2):
        event = extra_games.add_extra_game(event, 1, 1, 1, other)
    event = fit(with_game(halls.finished(event, 1), 1, rating_result=parse_result("=")), "uschess")
    for each in extra_games.extra_games(event, event.sections[0]):
        event = play.set_result(event, 1, each.game.id, parse_result("0-1"))
    people, expected = event.people_by_entry(), Counter()
    letters = {parse_result("1-0"): "WL", parse_result("="): "DD", parse_result("0-1"): "LW"}
    for game in (game for each in event.sections[0].rounds for game in each.games):
        if both := letters.get(game.rating_result or game.result):
            white, black = people[game.white].uschess_id, people[game.black].uschess_id
            expected.update([(white, black, both[0], "W"), (black, white, both[1], "B")])
    rows, found = {(row["D_SEC_NUM"], row["D_PAIR_NUM"]): row for row in dbf_records(event)[2]}, Counter()
    for (section, number), row in rows.items():
        for key in (key for key in row if "_RND" in key and not re.fullmatch("[XFZBHU]0", row[key])):
            letter, opponent, colour = re.fullmatch(r"([WDL])(\d+)([WB])", row[key]).groups()
            assert rows[section, opponent][key][1:-1] == number
            found[row["D_MEM_ID"], rows[section, opponent]["D_MEM_ID"], letter, colour] += 1
    assert found == expected
