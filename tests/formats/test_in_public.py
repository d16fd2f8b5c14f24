"""The prints, the web site and the HTML file tell one story, and nothing private."""

import html
import json
import re
from dataclasses import replace
from types import SimpleNamespace

from tdtool.formats.federation.findings import findings
from tdtool.formats.html_writer import write_html
from tdtool.formats.prints.job import LABELS, print_job
from tdtool.formats.prints.order import Options
from tdtool.tournament import corrections, extra_games, moving, play, rank_decisions, roster, temporary
from tdtool.tournament.model import ASSIGNED, PairingSystem, Penalty, Round, Section
from tdtool.tournament.notation import parse_result
from tdtool.tournament.prize_fund import Category, PrizeFund
from tdtool.tournament.publishing import public_wording
from tdtool.tournament.results import HALF
from tdtool.tournament.roster import RowEdit
from tdtool.web.hall.pages import Pages
from tests import knockouts
from tests.events import changed, new_event, with_entries, with_people, with_round
from tests.filings import fit, trf
from tests.formats.test_fide_report import Gacrux, passes_the_checker
from tests.formats.test_prints import lines, sheets
from tests.playing import always, next_round, with_results
from tests.team_events import new_teams, with_matches
from tests.web.desk import Desk, words

FOUR = with_round(new_event(4, planned_rounds=3), (1, 3, "1-0"), (4, 2, "="))


def site(event):
    pages = Pages(SimpleNamespace(id="", event=event), exported="today")
    return {name.removesuffix(".html"): words(draw()) for name, draw in pages.drawers.items()}


def html_file(event):
    return words(write_html(event, event.sections[0]).decode())


def test_a_penalty_is_public_but_its_reason_is_not():
    event = rank_decisions.penalise(FOUR, 1, Penalty(1, HALF, 1, "Cheating"))
    pages, printed = site(event), repr(print_job(event, event.sections, LABELS, Options()))
    for text in (pages["standings-1"], pages["player-1"], printed, html_file(event)):
        assert "penalty −½" in text
    assert "Cheating" not in f"{pages}{printed}{html_file(event)}"
    assert public_wording(event) == {"penalty −½ (Cheating)": "penalty −½"}


def test_an_assigned_rating_is_marked_wherever_it_is_posted():
    event = with_entries(FOUR, [1], rating_source=ASSIGNED)
    for text in (*site(event).values(), html_file(event).partition("Rating changes")[0]):
        assert not re.search(r"2390(?!\*| assigned)", text)
        assert "2380*" not in text
    assert "P1 2390*" in site(event)["pairings-1"]


def test_the_pages_that_are_posted_as_they_stand_carry_the_short_names(client):
    event = replace(knockouts.paired(knockouts.knockout(2)), short_names_under=12)
    event = with_people(with_people(event, [1], name="Smith, Ann", grade=2), [2], name="Ann Smith Jones")
    wording = re.search('data-in-public="(.*?)"', Desk(client, event).get("bracket").text)[1]
    expected = {"Smith, Ann": "S., Ann", "Ann Smith": "Ann S.", "Ann Smith Jones": "Ann Smith Jones"}
    assert json.loads(html.unescape(wording)) == expected


def test_a_grid_marks_a_correction_for_rating():
    event = with_round(new_event(4, system=PairingSystem.BERGER), (1, 4, "1-0"), (2, 3, "="))
    (grid,) = sheets(corrections.for_rating_only(event, 1, 1, parse_result("0-1")), "crosstable")
    assert [re.findall(r"\S+\*", line) for line in lines(grid)] == [["1*"], [], [], ["0*"]]
    assert "corrected for rating only" in grid.legend


def test_the_wall_and_the_phone_give_one_reason_for_no_game():
    left = with_round(roster.withdraw(FOUR, 1, 4), (2, 1, "+/-"))
    knockout = knockouts.paired(knockouts.favourites_won(knockouts.paired(knockouts.knockout(4))))
    teams = with_matches(new_teams(3, reserves=0), (1, 2, "1="), bye=3)
    for event, reason, players in [
        *((left, "withdrawn", 1), (left, "not paired", 1), (left, "you win by forfeit", 1)),
        *((knockout, "out", 2), (teams, "bye (odd team)", 2)),
    ]:
        assert sum(line.endswith(reason) for line in lines(*sheets(event, "names"))) == players
        assert site(event)["index"].lower().count(reason) == players
    assert "P4 2360 0.5 withdrawn" in site(left)["pairings-1"]


def test_an_extra_game_is_found_although_its_section_is_in_another_round():
    event = replace(FOUR, sections=(*FOUR.sections, Section(2, "Side")))
    event = play.add_round(roster.edit_roster(event, 2, [RowEdit(None, {"name": "Guest"})]), 2, Round(1))
    event = extra_games.add_extra_game(with_round(event, (2, 1, "=")), 2, 1, 5, 3)
    assert any(re.fullmatch(r"P3 \d+ Black Guest extra game", line) for line in lines(sheets(event, "names")[0]))
    assert "Black against Guest (extra game)" in site(event)["index"]


def test_a_level_final_has_no_winner_yet():
    event = changed(knockouts.knockout(2), prizes=PrizeFund(categories=(Category((10_000,)),)))
    level = knockouts.scored(knockouts.paired(event), 1, "=")
    assert "prizes-1" not in site(level)
    assert (sheets(level, "prizes")[0].caption.mark, sheets(level, "certificates")) == ("PROVISIONAL", [])
    won = knockouts.play_off(level, 1, "1", armageddon=True)
    assert "prizes-1" in site(won)
    assert (sheets(won, "prizes")[0].caption.mark, len(sheets(won, "certificates"))) == ("", 1)


def test_the_check_says_when_gacruxs_checker_will_differ(tmp_path):
    with Gacrux() as engine:

        def play_on(event):
            return with_results(event, next_round(event, engine), always("1-0"))

        fresh = fit(new_event(9, planned_rounds=3), "fide")
        first = play_on(fresh)
        plain, waiting = play_on(first), temporary.draw_undecided(play.set_result(first, 1, 1, None), 1, 1)
        causes = {
            None: plain,
            "corrected since": corrections.for_rating_only(plain, 1, 1, parse_result("0-1")),
            "temporary result": play.set_result(play_on(waiting), 1, 1, parse_result("0-1")),
            "exempt": play_on(with_entries(fresh, [9], exempt_from_bye=True)),
            "re-entry": play_on(moving.re_enter(first, 1, 2, 1)),
        }
    for cause, event in causes.items():
        said = [cause in each.text for each in findings(event) if "pairing checker" in each.text]
        assert said == [True] * bool(cause)
    assert not passes_the_checker(trf(causes["corrected since"]), tmp_path)
