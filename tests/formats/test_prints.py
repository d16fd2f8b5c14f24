"""What each printed sheet holds."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from tdtool.formats.prints import honours, order
from tdtool.formats.prints.boards import dealt_for_cutting
from tdtool.formats.prints.job import LABELS, print_job
from tdtool.formats.prints.order import Options
from tdtool.formats.prints.sheet import Table
from tdtool.formats.report import NAME, RATING, Column, Report
from tdtool.standings.prizes import Award
from tdtool.standings.table import standings
from tdtool.tournament import extra_games, moving, play, roster
from tdtool.tournament.entry_rules import EntryRules, Fee
from tdtool.tournament.model import ASSIGNED, Bye, PairingSystem
from tdtool.tournament.notation import parse_result
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.publishing import EVERYONE
from tdtool.tournament.results import ByeKind
from tests import halls, knockouts, seasons
from tests.events import changed, every_feature, new_event, random_event, with_entries, with_round
from tests.playing import always, played
from tests.team_events import LEAGUE, new_teams, with_matches


def sheets(event, kind, **options):
    return print_job(event, event.sections, [kind], Options(**options)).sheets


def lines(sheet):
    """Each row as its texts and asides, without the empty ones."""
    parts = (
        [part for cell in row.cells for part in ([cell] if isinstance(cell, str) else cell[:2])] for row in sheet.rows
    )
    return [" ".join(filter(None, row)) for row in parts]


def column(sheet, heading):
    return [line[heading] for line in sheet.lines()]


def with_people(event, *details):
    return replace(event, people=tuple(replace(each, **own) for each, own in zip(event.people, details, strict=True)))


def with_last_round(event, **changes):
    section = event.sections[0]
    return event.with_section(section.with_round(replace(section.rounds[-1], **changes)))


def two_rounds():
    """P6 has left after round 1, P5 has asked for a bye in round 3, and P2 and P4 are still playing."""
    event = with_round(new_event(6, planned_rounds=4, tiebreaks=()), (1, 4, "1-0"), (5, 2, "½-½"), (3, 6, "+/-"))
    event = with_round(roster.withdraw(event, 1, 6), (3, 1, "0-1"), (2, 4, ""), byes=[Bye(5, ByeKind.PAIRING)])
    return play.set_bye(event, 1, 3, 5, ByeKind.HALF)


def test_pairings_by_board_have_boxes_scores_so_far_and_byes_last():
    (sheet,) = sheets(with_entries(two_rounds(), [4], rating_source=ASSIGNED), "boards")
    assert lines(sheet) == [
        "1 0 P3 2370 1 0–1 1 P1 2390 1",
        "2 P2 2380 ½ P4 2360* 0",
        "1 P5 2350 ½ bye (odd player)",
        "P6 2340 0 withdrawn",
    ]
    assert "* after a rating: assigned" in sheet.legend


def test_a_finished_round_gives_results_with_forfeits_marked():
    (sheet,) = sheets(two_rounds(), "boards", round=1)
    assert (sheet.caption.title, column(sheet, "Result")) == ("Results by board", ["1–0", "½–½", "+/−"])
    assert "+/− forfeit" in lines(sheet)[2]


def test_a_temporary_result_is_not_a_result():
    first, second = two_rounds().sections[0].rounds[1].games
    event = with_last_round(two_rounds(), games=(first, replace(second, pairing_result=parse_result("½-½"))))
    for kind in ("boards", "wall", "standings", "crosstable"):
        assert sheets(event, kind) == sheets(two_rounds(), kind)
    assert lines(sheets(with_round(event, (2, 1, "")), "boards")[0])[0] == "1 P2 2380 ½… P1 2390 2"


@pytest.mark.parametrize(
    ("state", "mark"),
    [({}, ""), ({"revision": 1}, "REVISED"), ({"revision": 2}, "REVISED (2)"), ({"published": False}, "DRAFT")],
)
def test_a_changed_pairing_and_a_draft_say_so(state, mark):
    event = with_last_round(halls.paired(halls.played(halls.field(4), 1), 1), **state)
    assert {sheets(event, kind)[0].caption.mark for kind in ("boards", "names", "slips")} == {mark}
    assert any(column(sheets(event, "wall")[0], "R2")) == (mark != "DRAFT")


def test_pairings_by_name_have_everyone_in_surname_order():
    names = ["Zoe Abel", "Ørn, Bo", "Éclair, Di", "Eck, Al", "Ott, Cy", "Ed Bell"]
    (sheet,) = sheets(with_people(two_rounds(), *({"name": name} for name in names)), "names")
    assert lines(sheet) == [
        "Abel, Zoe 1 Black Éclair, Di",
        "Bell, Ed withdrawn",
        "Eck, Al 2 Black Ørn, Bo",
        "Éclair, Di 1 White Abel, Zoe",
        "Ørn, Bo 2 White Eck, Al",
        "Ott, Cy bye (odd player)",
    ]


def test_namesakes_are_told_apart_by_club_or_else_by_rating():
    details = [("Al Bo", "Elm"), ("Al Bo", "Oak"), ("Cy Do", "Elm"), ("Cy Do", "Elm")]
    event = with_people(new_event(4), *({"name": name, "club": club} for name, club in details))
    (sheet,) = sheets(with_round(event, (1, 3, ""), (4, 2, "")), "names")
    assert [row.cells[0].aside for row in sheet.rows] == ["Elm", "Oak", "rated 2370", "rated 2360"]


def test_one_list_for_all_sections_or_a_sheet_for_each_school():
    event = with_people(halls.two_sections(3, 3), *({"club": club} for club in ("Oak", "Elm", None) * 2))
    event = halls.paired(halls.paired(event, 1, (1, 2), bye=3), 2, (4, 5), bye=6)
    event = with_last_round(extra_games.add_extra_game(event, 1, 1, 3, 6), revision=1)
    (sheet,) = sheets(event, "names", one_list=True)
    assert sheet.caption[1:] == ("All sections", "Round 1", "REVISED: Open")
    assert lines(sheet)[-2:] == [
        f"P6 {event.sections[1].name} {rest}" for rest in ("3 Black P3 extra game", "bye (odd player)")
    ]
    schools = {
        each.caption.title: set(column(each, "Name")) for each in sheets(event, "names", one_list=True, by_school=True)
    }
    assert list(schools.items()) == [
        ("Pairings: Elm", {"P2", "P5"}),
        ("Pairings: Oak", {"P1", "P4"}),
        ("Pairings: No school or club", {"P3", "P6"}),
    ]


def test_a_player_who_changed_section_is_in_the_one_list_once():
    event = halls.played(halls.played(halls.two_sections(4, 5), 1), 2)
    event = halls.paired(halls.paired(moving.move_player(event, 1, 4, 2), 1), 2)
    (sheet,) = sheets(event, "names", one_list=True)
    assert column(sheet, "Name") == [f"P{number}" for number in range(1, 10)]


@pytest.mark.parametrize("count", [1, 5, 6, 7, 12, 13, 100])
def test_slips_are_in_order_after_cutting(count):
    pages = dealt_for_cutting(range(count), 6)
    piles = [[page[place] for page in pages if place < len(page)] for place in range(6)]
    assert ([slip for pile in piles for slip in pile], len(pages)) == (list(range(count)), (count + 5) // 6)


def test_slips_go_by_table_and_a_forfeit_needs_none():
    event = with_round(new_event(6), (1, 4, ""), (5, 2, ""), (3, 6, "+/-"))
    first, *others = event.sections[0].rounds[0].games
    ((page,),) = (
        each.pages for each in sheets(with_last_round(event, games=(replace(first, table=9), *others)), "slips")
    )
    assert [(slip.table, slip.white.text, slip.black.text) for slip in page] == [(2, "P5", "P2"), (9, "P1", "P4")]


def test_two_games_a_round():
    event = halls.paired(halls.field(4, rules=PairingRules(games=2)), 1, (1, 3), (4, 2))
    assert lines(sheets(event, "boards")[0])[:2] == ["1 P1 2390 0 P3 2370 0 game 1", "1 P3 2370 0 P1 2390 0 game 2"]
    assert lines(sheets(event, "names")[0])[:2] == ["P1 1 White then Black P3", "P2 2 Black then White P4"]
    assert [(slip.table, slip.note[-1]) for slip in sheets(event, "slips")[0].pages[0]] == [
        (1, "1"),
        (1, "2"),
        (2, "1"),
        (2, "2"),
    ]


def test_the_wall_chart_has_running_scores_what_is_to_come_and_blank_rounds():
    (sheet,) = sheets(two_rounds(), "wall")
    assert [each.text for each in sheet.headings[3:]] == ["R1", "R2", "R3", "R4"]
    assert lines(sheet) == [
        "1 P1 2390 4w1 1 3b1 2",
        "2 P2 2380 5b½ ½ 4w",
        "3 P3 2370 6w+ 1 1w0 1",
        "4 P4 2360 1b0 0 2b",
        "5 P5 2350 2w½ ½ B 1½ H",
        "6 P6 2340 3b- 0 out out out",
    ]


def test_a_long_event_takes_several_sheets_across():
    parts = sheets(new_event(4, planned_rounds=30), "wall")
    assert [each.caption.title for each in parts] == [f"Wall chart, R{n + 1} to R{n + 10}" for n in (0, 10, 20)]
    assert all(column(each, "Name") == ["P1", "P2", "P3", "P4"] and "wide" in each.style for each in parts)


def test_standings_after_a_chosen_round_show_shared_places():
    (sheet,) = sheets(two_rounds(), "standings", round=1)
    assert (sheet.caption.occasion, column(sheet, "Place")) == (
        "After round 1",
        ["1–2"] * 2 + ["3–4"] * 2 + ["5–6"] * 2,
    )
    assert sheets(two_rounds(), "standings")[0].caption.occasion == "During round 2"
    assert sheets(with_round(new_event(2), (1, 2, "")), "standings", round=1)[0].caption.occasion == "Before round 1"


@pytest.mark.parametrize("seed", range(6))
def test_an_opponents_number_is_a_row_of_the_crosstable(seed, monkeypatch):
    def without_the_leader(*arguments):
        table = standings(*arguments)
        return replace(table, rows=table.rows[1:])

    if seed % 2:  # as when a player is expelled
        monkeypatch.setattr(order, "standings", without_the_leader)
    event = random_event(seed, odd=False)
    people, (sheet,) = event.people_by_entry(), sheets(event, "crosstable")
    names = dict(zip(column(sheet, "No"), column(sheet, "Name"), strict=True))
    for each in event.sections[0].rounds:
        whites = zip(names.values(), column(sheet, f"R{each.number}"), strict=True)
        printed = {(name, names[cell.partition("w")[0]]) for name, cell in whites if "w" in cell}
        assert printed == {(people[game.white].name, people[game.black].name) for game in each.games}


def test_a_round_robin_is_a_grid():
    event = new_event(3, system=PairingSystem.BERGER, tiebreaks=())
    for game, resting in (((2, 3, "0-1"), 1), ((1, 2, "½-½"), 3), ((3, 1, "+/-"), 2)):
        event = with_round(event, game, byes=[Bye(resting, ByeKind.REST)])
    (sheet,) = sheets(event, "crosstable")
    assert lines(sheet) == ["1 1 P3 2370 × + 1 2", "2 2–3 P1 2390 - × ½ ½", "3 2–3 P2 2380 0 ½ × ½"]
    assert {row.cells[4 + at].style for at, row in enumerate(sheet.rows)} == {"diagonal"}


def test_a_round_robin_that_is_paired_ahead_prints_the_next_round_to_play():
    event = played(new_event(4, system=PairingSystem.BERGER), 1, always("1-0"))
    event = with_round(with_round(event, (4, 3, ""), (1, 2, "")), (2, 4, ""), (3, 1, ""))
    assert sheets(event, "boards")[0].caption.occasion == "Round 2"


def test_a_team_section_prints_matches_and_its_own_tables_once():
    event = with_matches(new_teams(4, LEAGUE), (1, 4, "1="), (2, 3, "1="))
    assert [re.sub(r" \d{4}", "", line) for line in lines(sheets(event, "boards")[0])[:3]] == [
        "T1 1½ – ½ T4",
        "1 1 T1 P1 T1 1–0 T4 P1 T4",
        "2 2 T4 P2 T4 ½–½ T1 P2 T1",
    ]
    job = print_job(event, event.sections, ["standings", "teams"], Options())
    assert [each.caption.title for each in job.sheets] == ["Team standings", "Matches", "Board prizes", "Teams"]
    assert column(job.sheets[0], "Place") == ["1–2", "1–2", "3–4", "3–4"]


def test_a_knockout_says_who_is_out_and_a_club_night_lists_those_who_came():
    cup = knockouts.paired(knockouts.favourites_won(knockouts.paired(knockouts.knockout(4))))
    assert lines(sheets(cup, "names")[0])[2:] == ["P3 out", "P4 out"]
    night = seasons.played(seasons.season(6), (1, 2, ""), bye=4)
    assert column(sheets(night, "names")[0], "Name") == ["P1", "P2", "P4"]


def test_the_check_in_list_has_ticks_fees_due_and_problems():
    event = new_event(3, planned_rounds=3, entry_rules=EntryRules(fee=2500), rating_systems=("uschess",))
    event = with_entries(with_entries(event, [1], checked_in=True, fee=Fee(paid=2500)), [2], fee=Fee(1000, 250))
    event = with_people(play.set_bye(event, 1, 2, 3, ByeKind.HALF), {"uschess_id": "12345678"}, {}, {})
    first, second, third, walk_in = sheets(event, "check-in")[0].lines()[:4]
    assert [(each["Here"], each["Due"], each["Byes"]) for each in (first, second, third)] == [
        ("✓", "", ""),
        ("", "7.50", ""),
        ("", "25.00", "2H"),
    ]
    assert ("US Chess ID" in second["Problems"], any(walk_in.values())) == (True, False)


def test_the_prize_list_can_run_backwards_and_has_a_line_to_sign_for_cash(monkeypatch):
    rows = [["P1", 2390, Fraction(125, 2)], ["P2", 2380, "10.00"], ["P3", 2370, None]]
    report = Report("table", "Prizes", "Prizes", [NAME, RATING, Column("Amount", decimals=2)], rows)
    monkeypatch.setattr(honours, "prize_report", lambda *_, public: report if public else None)
    (sheet,) = sheets(with_entries(two_rounds(), [2], rating_source=ASSIGNED), "prizes", last_first=True)
    assert (lines(sheet), sheet.caption.mark) == (["P3 2370", "P2 2380* 10.00 ×", "P1 2390 62.50 ×"], "PROVISIONAL")


def test_certificates_wait_for_the_last_result_and_have_full_names(monkeypatch):
    monkeypatch.setattr(honours, "awards", lambda *_: [Award(2, "1st", 5000), Award(2, "1st"), Award(2, "Best junior")])
    event = with_people(new_event(3, planned_rounds=1), {"name": "Zed, Al"}, {"name": "Bell, Bo"}, {"name": "Gone, Cy"})
    event = with_round(roster.withdraw(replace(event, short_names_under=EVERYONE), 1, 3), (1, 2, ""))
    assert "1 result to come" in print_job(event, event.sections, ["certificates"], Options()).left_out[0]
    early = sheets(event, "certificates", everyone=True)[0].pages
    assert early == [[("Bo Bell", "", [], "")], [("Al Zed", "", [], "")]]
    won = sheets(halls.finished(event, 1, "0-1"), "certificates")[0].pages
    assert won == [[("Bo Bell", "", ["1st", "Best junior"], "1st place of 3, with 1 point")]]


def test_place_cards_are_for_those_who_still_play():
    assert [[card.name for card in page] for page in sheets(two_rounds(), "cards")[0].pages] == [
        ["P1", "P2"],
        ["P3", "P4"],
        ["P5"],
    ]
    assert sheets(two_rounds(), "cards", top=1)[0].pages == [[("P1", ["2390"])]]


def test_no_posted_sheet_has_a_childs_surname_a_birth_date_or_a_contact():
    details = {"born": "2017-03-09", "contact": "555-0199"}
    for event in (two_rounds(), with_matches(new_teams(2, LEAGUE), (1, 2, "1="))):
        people = ({"name": f"Kid{each.id} Surname", **details} for each in event.people)
        event = replace(with_people(event, *people), short_names_under=99)
        for kind in LABELS:
            text = repr(sheets(event, kind, everyone=True))
            assert ("Surname" in text) == (kind in ("check-in", "certificates")), kind
            assert not re.search("2017|555-0199", text), kind


def test_every_sheet_of_every_kind_of_event_is_made_or_says_why_not():
    events = [new_event(players, system=system) for system in PairingSystem for players in (0, 1, 2)]
    events += [every_feature(), random_event(1), knockouts.match(2, "1="), knockouts.to_the_end(knockouts.knockout(5))]
    events += [with_matches(new_teams(3), (1, 2, "1"), bye=3), seasons.played(seasons.season(3), (1, 2, "1-0"))]
    for event in (*events, changed(two_rounds(), planned_rounds=None)):
        for kind in LABELS:
            for options in (Options(), Options(1, True, True, True, True)):
                job = print_job(event, event.sections, [kind], options)
                assert job.sheets or job.left_out
                for sheet in (each for each in job.sheets if isinstance(each, Table)):
                    assert {len(row.cells) for row in sheet.rows} <= {len(sheet.headings)}
