import datetime
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from tdtool.formats.tiebreak_working import tiebreak_working
from tdtool.standings.comparison import comparison
from tdtool.standings.table import standings
from tdtool.standings.tiebreaks import METHODS, parse_tiebreak
from tdtool.tournament import roster
from tdtool.tournament.model import Decisions, PairingSystem, Penalty
from tdtool.tournament.ranking_rules import RankingRules
from tdtool.web.setup_form import form_of
from tests.events import changed, every_feature, new_event, random_event, table, with_round
from tests.standings_pages import conclusion, places, rows, why
from tests.web.desk import Desk, words

# A has 2½. B and C have 2, and B won their game. D withdrew with nothing, and counts as 1.
SMALL = """
    No,Name,Rating,R1,R2,R3
    1,A,2000,4w1,2b1,H
    2,B,1900,3w1,1w0,B
    3,C,1800,2b0,B,5w1
    4,D,1700,1b0,U,U
    5,E,1600,B,U,3b0
"""


def level_pairs():
    return with_round(new_event(4, planned_rounds=3), (1, 3, "1-0"), (4, 2, "0-1"))


def test_a_value_shows_its_sum_opponent_by_opponent(client):
    desk = Desk(client, changed(table(SMALL), tiebreaks=("DE", "BH/C1", "SB", "TPR")))
    link = re.findall(r'href="[^"]*/(standings/working[^"]*no=1&amp;of=1)">3.0<', desk.get("crosstable").text)
    response = desk.get(link[0].replace("&amp;", "&"))
    assert [(row["Opponent"], row["Counts"], row["Note"]) for row in rows(response)] == [
        ("D", "1", "has 0, with the rounds missed at the end counted as drawn"),
        ("B", "2", ""),
        (
            "",
            "1.5",
            "a dummy with the player's own score of 2½, capped at a draw in every round; "
            "cut: a round that the player chose not to play goes first",
        ),
    ]
    assert (response.text.count('class="cut"'), conclusion(response)) == (1, "1 + 2 = 3")
    assert conclusion(desk.get("standings/working?no=1&of=2")) == "1 + 2 + 0.75 = 3.75"
    assert conclusion(desk.get("standings/working?no=1&of=3")).endswith("1800 + 800 = 2600")
    encounter = desk.get("standings/working?no=3&of=0")
    assert [row["Against the others"] for row in rows(encounter)] == ["1 against C", "0 against B"]
    assert conclusion(encounter) == "2nd of the 2 who were still tied: 2"
    assert why(desk, 3, 2) == "B is above C on Direct encounter, 1st to 2nd among the tied: both have 2 points."
    assert "A is above B on points, 2½ to 2." in desk.get("standings/working?no=2&of=rank").text
    earlier = rows(desk.get("crosstable?after=1"))
    assert ("R2" in earlier[0], [row["Pts"] for row in earlier]) == (False, ["1.0", "1.0", "0.0", "0.0", "1.0"])


@pytest.mark.parametrize("seed", range(4))
def test_every_working_adds_up_and_any_two_get_one_sentence(seed):
    event = random_event(seed) if seed else every_feature()
    event = replace(changed(event, ranking=RankingRules(1400)), start=datetime.date(2020 + 2 * seed, 5, 1))
    codes = [*METHODS, "BH/M1/P", "SB/C2/F", "AOB/C1", "PS/C1", "PTP/M2", "APPO/C1"]
    ranked = standings(event, event.sections[0], tiebreaks=[parse_tiebreak(code) for code in codes])
    for row in ranked.rows:
        for position, code in enumerate(codes):
            working, value = tiebreak_working(ranked, row, position), row.values[position]
            if code.partition("/")[0] not in ("DE", "TPN", "RTNG", "TPR", "PTP") and not value.missing:
                figures = [Fraction(step.texts[-2]) for step in working.steps if step.texts[-2] and not step.cut]
                divisor = len(figures) if "/ " in working.conclusion else 1
                assert abs(sum(figures, Fraction()) / divisor - value.total) <= Fraction(divisor > 1, 2), code
        sentences = {comparison(ranked, row, other) for other in ranked.rows if other is not row}
        assert sentences == {comparison(ranked, other, row) for other in ranked.rows if other is not row}


def test_the_sentence_names_the_first_tiebreak_that_parts_them_or_the_house_player():
    event = changed(level_pairs(), tiebreaks=("BH", "ARO", "TPN"))
    event = event.with_section(event.sections[0].with_entry(replace(event.sections[0].entry(3), house=True)))
    ranked = standings(event, event.sections[0])
    assert comparison(ranked, *ranked.rows[:2]) == (
        "P1 is above P2 on Opponents' average rating, 2370 to 2360: both have 1 point and are equal on Buchholz."
    )
    assert comparison(ranked, *ranked.rows[2:]).startswith("P4 is above P3, who is a house player")


def test_a_play_off_and_lots_settle_a_tie_and_can_be_taken_back(client):
    desk = Desk(client, level_pairs())
    assert why(desk, 1, 2) == "P1 and P2 share places 1–2: both have 1 point and no tie-break parts them."
    refused = desk.post("decisions/order", player=1, **{"place-1": "2", "place-2": "2"})
    assert (refused.status_code, refused.text.count('value="2" min')) == (422, 2)
    assert "Two players have place 2: P1, P2." in refused.text
    assert desk.post("decisions/order", player=1, **{"place-1": "1", "place-3": "2"}).status_code == 409
    desk.post("decisions/order", player=1, **{"place-1": "2", "place-2": "1"})
    assert why(desk, 1, 2) == "P2 is above P1: both have 1 point, and a play-off or the director settled the order."
    desk.post("decisions/lots", player=4)
    third, fourth = desk.section.decisions.lots[0]
    assert [each[:2] for each in places(desk)] == [("1", "P2"), ("2", "P1"), ("3", f"P{third}"), ("4", f"P{fourth}")]
    assert why(desk, 3, 4).startswith(f"P{third} is above P{fourth} by a drawing of lots")
    assert desk.post("decisions/lots", player=4).status_code == 409

    later = Desk(client, with_round(desk.event, (1, 2, "1-0"), (3, 4, "=")))
    assert [each[0] for each in places(later, "?after=1")] == ["1–2", "1–2", "3–4", "3–4"]
    assert "P2, P1 (without effect" in words(later.get("decisions").text)
    for how in ("play_offs", "lots"):
        desk.post("decisions/take-back", how=how, position=0)
    assert desk.event == level_pairs()


def test_a_penalty_or_bonus_shows_with_its_reason_and_leaves_the_opponents_alone(client):
    desk = Desk(client, level_pairs())
    refused = desk.post("decisions/penalty", player=1, points="lots", reason="Phone rang")
    assert (refused.status_code, 'value="Phone rang"' in refused.text) == (422, True)
    assert "Give the reason" in desk.post("decisions/penalty", player=1, points="1").text
    desk.post("decisions/penalty", player=1, points="½", reason="<b>Phone")
    desk.post("decisions/penalty", player=4, points="0.25", kind="bonus", reason="Appeal")
    assert [(row["Name"], row["Pts"], row["BH"], row["Note"]) for row in rows(desk.get("standings"))] == [
        ("P2", "1.00", "0.0", ""),
        ("P1", "0.50", "0.0", "penalty −½ (<b>Phone)"),
        ("P4", "0.25", "1.0", "bonus +0.25 (Appeal)"),
        ("P3", "0.00", "1.0", ""),
    ]
    assert why(desk, 1, 2) == "P2 is above P1 on points, 1 to ½ after a penalty of ½ for P1."
    assert "Took back the bonus +0.25 (Appeal) for P4." in desk.post("decisions/lift-penalty", position=1).text
    assert len(desk.section.decisions.penalties) == 1


def test_removing_a_player_takes_their_penalty_too():
    event = changed(new_event(3), decisions=Decisions(penalties=(Penalty(2, Fraction(1)),)))
    assert roster.remove_players(event, 1, [2]).sections[0].decisions == Decisions()


def test_tiebreaks_are_chosen_in_the_settings_without_codes(client):
    desk = Desk(client, new_event(2, planned_rounds=3))
    form = form_of(desk.event, desk.section).to_dict(flat=False) | {"own_tiebreaks": "yes", "unrated_as": "1400"}
    form |= {"tiebreak": ["DE", "SB", "KS", "DE", "", "RTNG"], "tiebreak-1-C": "M1", "tiebreak-1-P": "P"}
    desk.post("settings", **form, **{"tiebreak-2-L": "-1", "tiebreak-5-R": "R"})
    expected = ("DE", "SB/M1/P", "KS/L-1", "DE", "RTNG/R"), RankingRules(1400)
    assert (desk.section.tiebreaks, desk.section.ranking) == expected
    desk.post("settings", **form_of(desk.event, desk.section).to_dict(flat=False))
    assert (desk.section.tiebreaks, desk.section.ranking) == expected


def test_the_pages_show_for_every_kind_of_event_with_or_without_players(client):
    for system in PairingSystem:
        for event in (new_event(0, system=system), new_event(2, system=system)):
            desk = Desk(client, event)
            for path in ("decisions", "decisions/order", "standings/working?no=1", "standings/why?first=1&second=2"):
                assert desk.get(path).status_code == 200, (system, path)
