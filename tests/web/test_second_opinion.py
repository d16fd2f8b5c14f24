"""The other Dutch engine checks each draft. gacrux is the real one; ours gets a fault where a test needs one."""

import json
import os
import re
import threading
from dataclasses import replace
from functools import partial
from html import unescape

import pytest
from click.testing import CliRunner

from tdtool.actions.pairing import ENGINES
from tdtool.actions.second_opinions import MOST_CHILDREN, SecondOpinions
from tdtool.cli.reproduce import reproduce
from tdtool.pairing.dutch_engine import Dutch
from tdtool.pairing.records import recorded_pairing
from tdtool.pairing.second_opinion import Answer
from tdtool.store.second_opinions import fingerprint
from tdtool.tournament import play, splitting
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.pairing_rules import DutchEngine, PairingRules
from tdtool.tournament.results import ByeKind, Colour
from tdtool.tournament.setup import with_first_colour
from tdtool.web.setup_form import form_of
from tests.events import new_event
from tests.playing import always, boards, next_round, played
from tests.reviewing import eventually
from tests.web.desk import Desk, main_words, words
from tests.wrong_engines import Crashing, Held, Refusing, Wrong

BY_GACRUX = PairingRules(engine=DutchEngine.GACRUX)
# Round 1 of seven players by C.04.3: the upper half meets the lower, colours alternate, and the last has the bye.
RIGHT, WRONG = [(1, 4), (5, 2), (3, 6)], [(4, 1), (5, 2), (3, 7)]


class Checked(Desk):
    @property
    def draft(self):
        return self.section.rounds[-1]

    @property
    def last_change(self):
        return self.store.history(self.id)[0]

    @property
    def paired(self):
        return fingerprint(self.draft.record, self.draft.number)

    def page(self):
        return self.get(f"rounds/{self.draft.number}")

    def outcome(self):
        """The round's page as it reads once the check has ended."""
        return main_words(eventually(lambda: 'data-verdict="checking"' not in (page := self.page()).text and page))

    def choose(self, choice, **form):
        return self.post(f"rounds/{self.draft.number}/second-opinion/{choice}", **{"paired": self.paired} | form)

    def report(self):
        return self.get(f"rounds/{self.draft.number}/second-opinion/report?paired={self.paired}")


def restart(client):
    extensions = client.application.extensions
    extensions["second opinions"].close()
    extensions["second opinions"] = SecondOpinions(extensions["events"])


@pytest.fixture(autouse=True)
def _asking(client):
    restart(client)


@pytest.fixture
def own_engine(monkeypatch):
    return partial(monkeypatch.setitem, ENGINES, PairingSystem.DUTCH)


@pytest.fixture
def held(own_engine, tmp_path):
    """Where gacrux pairs, the check waits for `held / "go"`, and then differs."""
    folder = tmp_path / "held"
    folder.mkdir()
    own_engine(partial(Held, folder))
    return folder


def children(folder):
    return [int(each.stem) for each in folder.glob("*.pid")]


def is_running(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def seven(**settings):
    event = new_event(7, planned_rounds=5, **settings)
    return event.with_section(with_first_colour(event.sections[0], Colour.WHITE))


def with_draft(event, engine, signed="tdtool"):
    """Paired in this process, which spares a test the start of a child."""
    paired = next_round(event, engine)
    return play.add_round(event, 1, replace(paired, published=False, record=replace(paired.record, engine=signed)))


def disputed(client, event=None):
    """A wrong draft whose check has ended, with the right pairing on file as gacrux's."""
    event = event or seven()
    desk, right = Checked(client, with_draft(event, Wrong())), recorded_pairing(next_round(event).record)
    desk.store.second_opinions.save(desk.id, desk.paired, Answer("gacrux", "1.0", right))
    return desk


def test_gacrux_confirms_a_round_without_outdating_the_page(client):
    desk = Checked(client, played(seven(), 2, always("1-0")))
    desk.post("pair", round=3)
    version = desk.store.load(desk.id).version
    assert re.search(r"Matches gacrux [\d.]+ Publish .* Pairing: tdtool ?, matches gacrux \d", desk.outcome())
    assert desk.store.load(desk.id).version == version
    desk.post("rounds/3/publish")
    assert re.fullmatch(r"Published round 3 \(matches gacrux [\d.]+\)", desk.last_change.summary)
    restart(client)
    assert "matches gacrux" in desk.page().text
    assert "gacrux" not in main_words(desk.get("print?sheet=boards&sheet=names"))


def test_with_gacrux_chosen_in_the_settings_our_engine_checks_and_explains(client):
    desk = Checked(client, seven())
    desk.post("settings", **form_of(desk.event, desk.section).to_dict(flat=False) | {"rules.engine": "gacrux"})
    desk.post("pair", round=1)
    assert (desk.draft.record.engine, boards(desk.draft)) == ("gacrux", RIGHT)
    assert "Matches tdtool" in desk.outcome()
    assert "If they met" in desk.get("rounds/1/why?player=1&against=5").text
    desk.post("settings", **form_of(desk.event, desk.section).to_dict(flat=False) | {"rules.engine": "own"})
    assert (desk.section.rules.engine, "Stale" in desk.outcome()) == (DutchEngine.OWN, False)


def test_a_difference_is_shown_by_board_and_comes_with_a_file_that_names_nobody(client, tmp_path):
    event = seven()
    people = tuple(replace(each, name=f"<b>Name{each.id}", club="Rooks", born="2011-02-03") for each in event.people)
    desk = Checked(client, with_draft(replace(event, people=people), Wrong()))
    assert (
        "Colours 1 Name4 (4) Name1 (1) 1 Name1 (1) Name4 (4) Opponents 3 Name3 (3) Name7 (7) 3 Name3 (3) Name6 (6) "
        "The bye Bye Name6 (6) Bye Name7 (7)"
    ) in desk.outcome().replace("<b>", "")
    assert "<b>" not in desk.page().text
    report = desk.report()
    assert not re.search("Name|Rooks|2011|2390", report.text)
    assert [(each["engine"], each["games"], each["bye"]) for each in json.loads(report.text)["pairings"]] == [
        ("tdtool", "4-1 5-2 3-7", 6),
        ("gacrux", "1-4 5-2 3-6", 7),
    ]
    (tmp_path / "report.json").write_bytes(report.data)
    again = CliRunner().invoke(reproduce, [str(tmp_path / "report.json")])
    assert (again.exit_code, again.output.count(": 1-4 5-2 3-6 bye 7")) == (0, 2)


def test_a_known_difference_needs_a_choice_before_publishing(client):
    desk = disputed(client)
    assert "gacrux pairs it differently" in desk.post("rounds/1/publish").text
    overview = words(desk.post("sections/publish", section=1))
    assert re.search("Not published, because the two engines differ.*Differs from gacrux.*Choose a pairing", overview)
    assert not desk.draft.published
    desk.choose("keep")
    assert desk.last_change.summary == "Round 1: kept the pairing by tdtool, although gacrux 1.0 differs"
    desk.post("sections/publish", section=1)
    assert (desk.draft.published, boards(desk.draft)) == (True, WRONG)
    assert "chosen over the pairing by gacrux 1.0" in desk.last_change.summary
    assert "chosen by the director over a different one by gacrux 1.0" in desk.outcome()
    assert desk.get("rounds/1/why?player=1&against=6").status_code == 200


def test_taking_the_other_pairing_is_one_change_that_keeps_tables_byes_and_second_games(client):
    event = new_event(8, planned_rounds=5, rules=PairingRules(games=2))
    section = with_first_colour(event.sections[0], Colour.WHITE)
    event = event.with_section(section.with_entry(replace(section.entry(6), fixed_table=20)))
    desk = disputed(client, play.set_bye(event, 1, 1, 8, ByeKind.HALF))
    before = desk.event
    assert "Chosen over tdtool" in desk.choose("take").text
    taken = desk.draft
    assert boards(taken) == [game for pair in RIGHT for game in (pair, pair[::-1])]
    assert [game.table for game in taken.games[4:]] == [20, 20]
    assert {bye.entry: bye.kind for bye in taken.byes} == {7: ByeKind.PAIRING, 8: ByeKind.HALF}
    assert (taken.record.engine, taken.record.engine_version, taken.published) == ("gacrux", "1.0", False)
    assert [each["games"] for each in desk.report().json["pairings"]] == ["1-4 5-2 3-6", "4-1 5-2 3-7"]
    desk.post("undo", change=desk.last_change.id)
    assert (desk.event, "pair round 1 differently" in desk.outcome()) == (before, True)


def test_taking_a_pairing_that_spared_someone_the_bye_keeps_it_as_it_is(client):
    event = seven()
    section = event.sections[0]
    event = event.with_section(section.with_entry(replace(section.entry(7), exempt_from_bye=True)))
    desk, right = disputed(client, event), next_round(event)
    desk.choose("take")
    assert (boards(desk.draft), desk.draft.odd_player, desk.draft.record.spared) == (boards(right), 6, 7)


def test_changes_by_hand_and_forfeits_are_not_dropped_unasked(client):
    desk = disputed(client)
    desk.post("rounds/1/change", move="colours", player=5)
    desk.post_json("result", game=desk.draft.games[0].id, result="+/-")
    assert "without your changes by hand" in desk.outcome()
    before = desk.event
    assert re.search("this is lost.*Swapped colours.*The result .* of P4 – P1", words(desk.choose("take", losing=1)))
    assert desk.event == before
    desk.choose("take", losing=2)
    assert (boards(desk.draft), "Dropped: Swapped colours" in desk.last_change.summary) == (RIGHT, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda desk: desk.post_json("result", game=1, result="1-0"), "is being played: it has 1 result"),
        (lambda desk: desk.post("withdraw", player=2, round=1), "no longer fits it. P2 has withdrawn"),
    ],
)
def test_the_other_pairing_cannot_be_taken_once_it_is_too_late(client, change, cause):
    desk = disputed(client)
    change(desk)
    before, shown = desk.event, desk.outcome()
    assert (cause in shown, "Take gacrux" in shown, "Keep this pairing" in shown) == (True, False, True)
    assert (cause in desk.choose("take", losing=1).text, desk.event) == (True, before)


def test_a_second_tab_neither_sees_nor_settles_a_later_pairing(client):
    desk = disputed(client)
    old, address = (
        desk.paired,
        unescape(re.search(r'data-url="[^"]*/(rounds/1/second-opinion[^"]*)', desk.page().text)[1]),
    )
    assert "differently" in desk.get(address).text
    desk.choose("take")
    assert words(desk.get(address)).startswith("This pairing has been replaced")
    assert ("has another pairing" in desk.choose("keep", paired=old).text, boards(desk.draft)) == (True, RIGHT)


def test_a_round_published_during_the_check_is_told_of_the_difference(client, held):
    desk = Checked(client, with_draft(seven(), Dutch(), "gacrux"))
    assert "Checking with tdtool…" in desk.page().text
    desk.post("rounds/1/publish")
    assert desk.last_change.summary == "Published round 1 (tdtool was still checking)"
    address = re.search('data-refresh="[^"]*/(second-opinions[^"]*)', desk.get("print").text)[1]
    (held / "go").touch()
    assert desk.outcome().count("differently, and it is published") == 1
    for page in (desk.get(address).text, desk.get("standings").text):
        assert ("differently, and it is published" in page, "data-refresh" in page) == (True, False)
    assert "replace the posted sheets" in desk.choose("take").text
    assert (boards(desk.draft), desk.draft.published, desk.draft.revision) == (WRONG, False, 1)


def test_a_check_ends_with_its_draft_or_the_server_and_starts_again_with_the_page(client, held):
    desk = Checked(client, with_draft(seven(), Dutch(), "gacrux"))
    desk.page()
    (first,) = eventually(lambda: children(held))
    desk.post("rounds/1/unpair")
    eventually(lambda: not is_running(first))
    desk.post("undo", change=desk.last_change.id)
    (second,) = eventually(lambda: set(children(held)) - {first})
    restart(client)
    assert not is_running(second)
    (held / "go").touch()
    assert "differently" in desk.outcome()


def test_sections_paired_at_once_wait_their_turn(client, own_engine, held):
    event = new_event(12, planned_rounds=3, rules=BY_GACRUX)
    event = splitting.split(event, splitting.parts_by_limits(event, 1, [2360, 2320], splitting.Unrated.LOWEST))
    desk = Checked(client, event)
    assert desk.post("sections/pair", section=[1, 2, 3]).text.count("Checking with tdtool") == 3
    eventually(lambda: len(children(held)) == MOST_CHILDREN)
    assert sum(each.name == "second opinion" for each in threading.enumerate()) == MOST_CHILDREN
    (held / "go").touch()
    eventually(lambda: desk.get("overview").text.count("Differs from tdtool") == 3)


@pytest.mark.parametrize(
    ("faulty", "said", "filed"),
    [
        (Crashing, "tdtool stopped, or had no answer within 600 seconds. You can", "tdtool stopped"),
        (Refusing, "no legal pairing, where gacrux found this one. P1 has met everyone.", "No. 1 has met everyone"),
    ],
)
def test_a_check_that_fails_says_so_and_holds_nothing_up(client, own_engine, faulty, said, filed):
    own_engine(faulty)
    desk = Checked(client, with_draft(seven(), Dutch(), "gacrux"))
    assert said in desk.outcome()
    assert filed in desk.report().json["pairings"][1]["trouble"]
    desk.post("rounds/1/publish")
    assert desk.last_change.summary == "Published round 1 (tdtool could not check it)"
    own_engine(Dutch)
    desk.choose("retry")
    assert "matches tdtool" in desk.outcome()


@pytest.mark.parametrize(("most", "said"), [(6, "it needs gigabytes of memory"), (7, "Matches gacrux")])
def test_gacrux_checks_a_very_large_field_only_when_asked(client, monkeypatch, most, said):
    monkeypatch.setattr("tdtool.actions.second_opinions.MOST_PLAYERS_UNASKED", most)
    desk = Checked(client, with_draft(seven(), Dutch()))
    assert said in desk.outcome()
    desk.choose("retry")
    assert "Matches gacrux" in desk.outcome()


def test_when_our_engine_fails_gacrux_is_offered_for_that_round(client, own_engine):
    own_engine(Crashing)
    desk = Checked(client, seven())
    failed = desk.post("pair", round=1)
    assert (failed.status_code, "Pair round 1 with gacrux" in failed.text, desk.section.rounds) == (503, True, ())
    desk.post("pair", round=1, engine=re.search('name="engine" value="(.*?)"', failed.text)[1])
    assert (desk.draft.record.engine, boards(desk.draft), desk.section.rules.engine) == ("gacrux", RIGHT, "own")


def test_other_systems_and_rounds_paired_by_hand_have_no_second_opinion(client):
    us_chess, by_hand = (
        Checked(client, played(seven(system=PairingSystem.USCHESS), 1, always("="))),
        Checked(client, seven()),
    )
    by_hand.post("pair/by-hand", round=1, white=["1", "5", "3"], black=["4", "2", "6"], bye="7")
    assert not any("opinion" in each.page().text for each in (us_chess, by_hand))
