"""A terminal obeys control characters, and rich its markup. In what the commands print, names stay text."""

import re

import pytest
from click.testing import CliRunner

from tdtool.cli import output
from tdtool.cli.main import COMMANDS, tdtool
from tdtool.formats.event_json import write_json
from tdtool.outside.find_stockfish import VARIABLE
from tests.events import with_round
from tests.furnished.app import game
from tests.furnished.events import swiss
from tests.furnished.texts import ESCAPE, LAST_WORD, OVERRIDE, RICH_MARKUP, awkward, raw, typed
from tests.norm_events import card_event
from tests.reviewing import NO_ENGINE

RUNS = {
    "players": ["event.json"],
    "pair": ["event.json"],
    "check": ["event.json"],
    "standings": ["event.json"],
    "rate": ["event.json", "--system", "fide"],
    "norms": ["norms.json"],
    "convert": ["event.json", f"{LAST_WORD} {RICH_MARKUP}{OVERRIDE}.csv"],
    "review": ["games.pgn"],
    "insights": ["games.pgn", "--player", typed(1)],
    "openings": ["games.pgn", "--player", typed(1)],
    "match": ["archive", "games.pgn"],
    "chances": ["event.json", "--runs", "2"],
}


def assert_plain(text):
    assert (ESCAPE in text, OVERRIDE in text, "\r" in text, "\nMade-up" in text) == (False,) * 4
    # Without a left-to-right mark, the figures of the next column would be drawn before the name.
    assert re.findall(f"{LAST_WORD}(?!\u200e).*", text) == []


@pytest.mark.parametrize("command", [each for each in COMMANDS if each not in ("serve", "shortcut")])
def test_a_command_prints_names_as_text(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(VARIABLE, NO_ENGINE[VARIABLE])
    # The round is not the Dutch system's, so that `check` has players to name.
    (tmp_path / "event.json").write_bytes(write_json(awkward(with_round(swiss(4, 2), (1, 2, "1-0"), (3, 4, "0-1")))))
    (tmp_path / "norms.json").write_bytes(write_json(awkward(card_event("11=1=11=?"))))
    (tmp_path / "games.pgn").write_text(game(1, 2, Round=1) + game(2, 1, Round=2), encoding="utf-8")
    done = CliRunner().invoke(tdtool, [command, *RUNS[command]], color=True)
    assert done.exit_code == (command == "check"), done.output
    assert_plain(done.output)
    assert command == "check" or RICH_MARKUP in done.output


def test_an_error_prints_a_name_as_text():
    done = CliRunner().invoke(tdtool, ["players", raw(1)], color=True)
    assert (done.exit_code, "Made-up" in done.output) == (2, True)
    assert_plain(done.output)


def test_a_terminal_gets_names_as_text(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "200")
    output.print_table(raw(1), ["Name", raw(2)], [[raw(3), 1500]])
    printed = re.sub(r"\x1b\[[01]m", "", capsys.readouterr().out)  # the title and the headings are bold
    assert_plain(printed)
    assert printed.count(RICH_MARKUP) == 3
