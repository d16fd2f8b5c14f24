"""FIDE's rating report, in both editions."""

from dataclasses import replace

import pytest

from tdtool.actions.files import load
from tdtool.formats.files import read_file
from tdtool.outside.gacrux import Gacrux
from tdtool.tournament import moving, play, roster
from tdtool.tournament.model import ASSIGNED, Decisions, ForbiddenPairs, Penalty
from tdtool.tournament.notation import parse_result
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.periods import Period
from tdtool.tournament.results import HALF, ByeKind, Colour
from tests import halls, knockouts, team_events
from tests.events import changed, new_event, with_entries, with_inputs, with_people, with_round
from tests.filings import day, fit, records, trf, trf_rows, with_game
from tests.peers import gacrux_reads, gacrux_standings, passes_the_checker
from tests.playing import by_chance, next_round, with_results

FOUR = fit(with_round(new_event(4, planned_rounds=1), (1, 3, "1-0"), (4, 2, "=")), "fide")


def test_gacruxs_checker_passes_an_event_that_we_paired(tmp_path):
    with Gacrux() as engine:
        event = new_event(14, planned_rounds=5, decisions=Decisions(Colour.BLACK))
        event, results = play.set_bye(roster.withdraw(event, 1, 6), 1, 2, 3, ByeKind.HALF), by_chance(3)
        for number in range(1, 5):
            event = halls.entered(event, 1, "Late", 2345) if number == 2 else event
            event = roster.withdraw(event, 1, 9) if number == 3 else event
            event = with_results(event, next_round(event, engine), results)
        top = next_round(event, engine).games[0]
        banned = changed(event, forbidden_pairs=(ForbiddenPairs((top.white, top.black), 5),))
        event, banned = (with_results(each, next_round(each, engine), results) for each in (event, banned))
    assert {"+", "U", "H", "Z"} <= {cell[-1] for row in trf_rows(trf(event)).values() for cell in row[3:]}
    assert passes_the_checker(trf(event, "16"), tmp_path)
    penalised = changed(banned, decisions=Decisions(Colour.BLACK, penalties=(Penalty(1, 2 * HALF, 1),)))
    assert passes_the_checker(trf(penalised, "26"), tmp_path)
    assert not passes_the_checker(trf(banned, "16"), tmp_path)  # that edition has no record for a ban


@pytest.mark.parametrize("edition", ["16", "26"])
def test_generated_events_keep_their_rows(corpus, edition):
    for path in sorted((corpus / "dutch").glob("*.trf"))[::60]:
        given = trf_rows(path.read_text().replace("\n", "\r\n"))
        written = trf_rows(trf(load(path).event, edition))
        assert [(row[1], *row[3:]) for row in written.values()] == [(row[1], *row[3:]) for row in given.values()]


def test_trf16_has_its_own_records_and_no_others():
    event = changed(replace(FOUR, deputies=("Aide, Al", "Aide, Bo")), round_dates=(day(5, 2),))
    text = trf(with_people(event, [1], name="Jörg Müller"), "16")
    assert [line for line in text.split("\r\n") if not line.startswith("001")] == [
        *("012 Test", "022 Albany", "032 USA", "042 2026/05/02", "052 2026/05/02", "062 4", "072 4"),
        *("092 Individual: Swiss-System", "102 Judge, Jo (900001)", "112 Aide, Al", "112 Aide, Bo", "122 90+30"),
        *("132".ljust(91) + "26/05/02", ""),
    ]
    assert {name: row[2] for name, row in trf_rows(text).items()} == {"Muller, Jorg": 1, "P2": 2, "P3": 4, "P4": 3}


def test_trf26_adds_its_records_and_shares_ranks():
    text = trf(changed(replace(FOUR, time_control="40/100, SD/15 +30"), tiebreaks=("BH",)))
    added = {line[:3]: line[4:] for line in text.split("\r\n") if line[:3] > "132"}
    assert added.keys() == {"142", "152", "162", "182", "192", "202", "222"}
    assert (added["192"], added["222"]) == ("FIDE_DUTCH", "40/6000+30:900+30")
    assert [row[2] for row in trf_rows(text).values()] == [1, 2, 4, 2]


def test_results_are_as_they_are_to_be_rated_and_ranks_as_in_the_standings():
    event = with_game(with_game(FOUR, 1, rating_result=parse_result("0-1")), 2, result=parse_result("=-= unrated"))
    rows = trf_rows(trf(event))
    assert (rows["P1"][1:], rows["P3"][1:], rows["P2"][3]) == (("0.0", 1, "3 w 0"), ("1.0", 4, "1 b 1"), "4 b D")


def test_only_fides_own_ratings_are_reported():
    def ratings(event):
        text = trf(event)
        return [row[0] for row in trf_rows(text).values()], records(text, "072")

    event = with_entries(with_entries(FOUR, [1], rating_source=ASSIGNED), [3], rating=1250)
    event = with_entries(event, [2], rating_source="US Chess regular list of May 2026")
    assert ratings(event) == (["", "", "", "2360"], ["1"])
    assert ratings(with_inputs(event, 1, "fide", rating=2001))[0][0] == "2001"
    assert ratings(with_inputs(event, 1, "*", rating=2002))[0][0] == "2002"
    both = changed(
        with_entries(FOUR, [2], rating_source="FIDE standard list of May 2026"), rating_systems=("fide", "uschess")
    )
    assert ratings(both)[0] == ["", "2380", "", ""]


def test_an_expelled_player_keeps_their_row():
    rows = trf_rows(trf(with_entries(FOUR, [3], expelled=True), "16"))
    assert (rows["P3"][2:], rows["P1"][3]) == ((4, "1 b 0"), "3 w 1")


def test_a_penalty_is_record_299():
    event = changed(FOUR, decisions=Decisions(penalties=(Penalty(1, HALF, 1, "Phone"),)))
    assert gacrux_standings(trf(event), [])[1][1] == HALF
    assert [trf_rows(trf(event, edition))["P1"][1] for edition in ("16", "26")] == ["1.0", "0.5"]
    read = read_file(trf(event).encode(), "report.trf")
    assert (read.event.sections[0].decisions.penalties, read.warnings) == ((Penalty(1, HALF, 1),), [])


def test_a_double_round_is_two_rounds_of_one_date():
    event = with_round(new_event(2, rules=PairingRules(games=2), round_dates=(day(5, 2),)), (1, 2, "1-0"), (2, 1, "="))
    text = trf(fit(event, "fide-blitz"), "16")
    assert (trf_rows(text)["P1"][3:], records(text, "132")[0].split()) == (("2 w 1", "2 b ="), ["26/05/02"] * 2)


def test_a_re_entry_is_one_player():
    event = halls.played(moving.re_enter(halls.played(halls.field(4), 1, (1, 3), (4, 2)), 1, 3, 1), 1, (5, 4), (2, 1))
    rows = trf_rows(trf(event))
    assert (len(rows), rows["P3"][3:]) == (4, ("1 b 0", "4 w 1"))


def test_games_after_a_match_is_won_are_unrated():
    assert [cell[-1] for cell in trf_rows(trf(knockouts.match(3, "110")))["P1"][3:]] == ["1", "1", "L"]


def test_teams_in_both_editions_and_for_one_month():
    event = team_events.with_matches(team_events.new_teams(3), (1, 2, "1="), bye=3)
    event = changed(team_events.with_matches(event, (3, 1, "00"), bye=2), round_dates=(day(5, 1), day(6, 9)))
    old, june = trf(event, "16"), trf(event, period=Period(2026, 6))
    assert (records(old, "082"), records(old, "310"), len(records(old, "013"))) == (["3"], [], 3)
    assert len(gacrux_reads(old)["competitors"]) == len(gacrux_reads(trf(event))["competitors"]) == 3
    # Match points and game points: T1 has won 2–0, and T2's bye is worth a draw.
    assert [line[50:63].split() for line in records(june, "310")] == [["2.0", "2.0"], ["1.0", "1.0"], ["0.0", "0.0"]]
    assert gacrux_reads(june)["numRounds"] == 1
