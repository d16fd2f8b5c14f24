"""TRF records that tdtool does not use. All players are made up."""

import datetime
import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings

from tdtool.errors import BadInput
from tdtool.formats.exports import export, losses
from tdtool.formats.files import read_file
from tdtool.store.events import EventStore
from tdtool.tournament import copying, moving, roster, sections, splitting
from tdtool.tournament.kept_records import KeptRecord
from tdtool.tournament.model import Bye, Decisions
from tdtool.tournament.notation import parse_result
from tdtool.tournament.publishing import for_the_public
from tdtool.tournament.results import ByeKind
from tests.events import changed, new_event, players_and_games, random_event, seeds, with_people, with_round
from tests.filings import fit, trf, with_game
from tests.trf_files import FOUR, player, read, written

UNPAIRED = [player(number, f"Made-up {number}", rating=2400 - 100 * number) for number in range(1, 5)]


def national(number, secret="Z00001"):
    return f"FRA {number:4}      {'Made-up':33} 1950 IDF {secret:>11}"


def numbers(*listed):
    return " ".join(f"{number:4}" for number in listed)


def club(*listed):
    return f"013 {'Made-up club':32}{numbers(*listed)}"


def abnormal(*listed):
    return f"299 H         0.7    1 {numbers(*listed)}"


def unused(*listed):
    return ["172 FRA FIDON", national(listed[0]), club(*listed), abnormal(*listed)]


def kept_in(lines):
    return [line for line in lines if line[:3] in ("172", "FRA", "013", "299", "XXQ", "ZZZ", "222", "801")]


FREE = ["### Checked by Ann", "222 5400+30", "XXQ 2 quiet", "ZZZ anything at all", "BBX 0.5"]
EVENT = read("092 Individual: Swiss", "122 90+30", "142 3", *FREE, *UNPAIRED, *unused(3, 1)).event


@pytest.mark.parametrize("way", ["trf", "json", "xlsx", "database"])
def test_unused_records_come_back_and_do_not_grow(way, tmp_path):
    if way == "database":
        stored = EventStore(tmp_path / "tournaments.sqlite").create("key", "create", EVENT, "Imported")
        again = EventStore(tmp_path / "tournaments.sqlite").load(stored.id).event
    else:
        again = read_file(export(EVENT, EVENT.sections[0], way).data, "again").event
    assert {*FREE, *unused(3, 1), "### As imported: 092 Individual: Swiss"} <= set(written(again))
    assert written(again) == written(EVENT)


@pytest.mark.parametrize("name", ["sharly-chess-trf26.trf", "trf25-team-sample.trf"])
def test_real_files_keep_their_records_and_nicknames(corpus, name):
    def unused_parts(lines):
        whole = [line.rstrip() for line in lines if line[:3] in ("###", "172", "222", "FRA", "IND", "801", "802")]
        return sorted([*whole, *(line[:46] for line in lines if line.startswith("310"))])

    path = corpus / "trf" / name
    again = [
        line for line in written(read_file(path.read_bytes(), name).event) if not re.match("### (As imp|tdtool)", line)
    ]
    assert unused_parts(again) == unused_parts(path.read_text(encoding="utf-8").splitlines())


@settings(max_examples=12)
@given(seeds)
def test_any_event_keeps_its_players_games_and_unused_records(seed):
    rng, event = random.Random(seed), random_event(seed)
    added = rng.sample([*FREE, *unused(*rng.sample(range(1, 10), 3))], 5)
    lines = written(event)
    for line in added:
        lines.insert(rng.randint(1, len(lines)), line)
    once = read(*lines[1:]).event
    assert players_and_games(once) == players_and_games(event)
    assert sorted(written(read(*written(once)[1:]).event)[1:]) == sorted(lines[1:])


def test_records_follow_their_players_and_one_that_might_name_them_is_withheld():
    event = roster.remove_players(roster.number_by_rating(EVENT, 1), 1, [1])
    assert kept_in(written(event)) == ["172 FRA FIDON", FREE[1], national(2), club(2), abnormal(2), FREE[3]]
    assert "no longer be true (XXQ)" in losses(event, event.sections[0], "trf")
    assert national(3) not in written(roster.remove_players(EVENT, 1, [3]))


def test_a_coded_time_control_goes_with_the_time_control():
    assert FREE[1] not in written(replace(EVENT, time_control="15+10"))


def test_a_teams_crosstable_goes_with_the_results_and_its_points_follow_the_team():
    teams = [f"013 {'Rooks':32}{numbers(1, 2)}", f"013 {'Pawns':32}{numbers(3, 4)}"]
    event = read("092 Team Swiss", *FOUR, *teams, "801  1 Rooks 2 1.5", abnormal(2)).event
    assert kept_in(written(event))[2:] == [abnormal(2), "801  1 Rooks 2 1.5"]
    assert kept_in(written(with_game(event, 1, result=parse_result("0-1"))))[2:] == [abnormal(2)]
    swapped = tuple(replace(team, number=3 - team.number) for team in event.sections[0].teams)
    assert kept_in(written(changed(event, teams=swapped)))[2:] == [abnormal(1)]


def test_an_imported_penalty_is_written_while_it_stands():
    penalty = "299          -0.5    1    1"
    event = read(*FOUR, club(1, 2), penalty).event
    lines = written(event)
    assert (penalty in lines, next(line for line in lines if line.startswith("001"))[80:84]) == (True, " 0.5")
    assert "penalties" not in losses(event, event.sections[0], "trf")
    assert penalty not in written(changed(event, decisions=Decisions()))


def test_only_a_players_own_records_leave_the_section():
    moved = moving.move_player(sections.add_section(EVENT, 1, "Other"), 1, 3, 2)
    assert kept_in(written(moved, 1)) == [national(1)]
    parts = splitting.split(EVENT, splitting.equal_parts(EVENT, 1, 2))
    assert kept_in(written(parts, 1)) == ["172 FRA FIDON", national(1), club(1), abnormal(1)]
    assert kept_in(written(copying.copy_of(EVENT, "Next", datetime.date(2027, 1, 1), with_players=True))) == []


def test_neither_the_public_nor_fide_sees_them():
    assert "KeptRecord" not in repr(for_the_public(EVENT))
    played = read("092 Individual: Swiss", *FREE[:1], *FOUR, *unused(3, 1)).event
    report = trf(fit(changed(played, rounds=with_round(new_event(4), (1, 2, "1-0")).sections[0].rounds), "fide"))
    assert [line[:3] for line in kept_in(report.splitlines())] == ["222"]


@pytest.mark.parametrize("line", ["142 9", " xxr 9", FOUR[0], "### tdtool house 1", '"XXZ 1"', "XXR9"])
def test_a_kept_line_cannot_pass_for_one_of_ours(line):
    event = new_event(2)
    assert written(changed(event, kept_records=(KeptRecord(line),))) == written(event)


@pytest.mark.parametrize("ending", ["\n", "\r", "\x85", "\u2028"])
def test_no_text_can_begin_a_line(ending):
    document = json.loads(export(EVENT, EVENT.sections[0], "json").data)
    event = document["event"]
    event["name"] = event["place"] = event["people"][0]["name"] = event["sections"][0]["name"] = f"A{ending}XXZ 1"
    assert "XXZ" not in {line[:3] for line in written(read_file(json.dumps(document).encode(), "x.json").event)}
    event["sections"][0]["kept_records"][0]["line"] = f"### A{ending}XXZ 1"
    with pytest.raises(BadInput, match="line break"):
        read_file(json.dumps(document).encode(), "x.json")


def test_unknown_rounds_and_opponents_are_noted_with_a_warning():
    bye = Bye(3, ByeKind.FULL, opponent_unknown=True)
    event = changed(with_round(new_event(4), (1, 2, "1-0"), byes=[bye]), rounds_known=False)
    exported = export(event, event.sections[0], "trf")
    section = read_file(exported.data, "again.trf").event.sections[0]
    assert (section.rounds[0].byes, section.rounds_known) == ((bye,), False)
    assert sum("other programs will take" in each for each in exported.warnings) == 2
    assert "rounds are not known" in losses(event, event.sections[0], "csv")
    assert "games against unknown opponents" in losses(event, event.sections[0], "pgn")


def test_a_title_that_is_not_fides_comes_back():
    assert read(*written(with_people(EVENT, [1], title="NM"))).event.people[0].title == "NM"
