"""--answer and --column. All players are made up."""

import json
import re
import shlex

import pytest
from click.testing import CliRunner

from tdtool.cli.main import COMMANDS, tdtool

TABLE = "No,Name,Rating,Elo,Zed,Born,R1\n1,Ann Ash,1500,1600,1700,2001,2w½\n2,Bob Elm,1400,1450,1750,,1b½\n"


@pytest.fixture
def run(tmp_path):
    def invoke(*options, text=TABLE):
        (path := tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return CliRunner().invoke(tdtool, ["players", str(path), "--json", *options])

    return invoke


def values(done, key):
    return [player[key] for player in json.loads(done.stdout)["players"]]


def options_in(text):
    return [shlex.split(each) for each in re.findall(r"--answer \S+", text)]


def test_a_warning_gives_the_option_that_answers_it(run):
    usual = run()
    assert values(usual, "rating") == [1500, 1400]
    answered = run(*options_in(usual.stderr)[1])
    assert (values(answered, "rating"), answered.stderr) == ([1600, 1450], "")


def test_a_refusal_gives_the_options_that_lift_it(run):
    both_won = "No,Name,R1\n1,Ann Ash,2w1\n2,Bob Elm,1b1\n"
    refused = run(text=both_won)
    assert (refused.exit_code, refused.stdout) == (2, "")
    points = [values(run(*option, text=both_won), "points") for option in options_in(refused.stderr)[:2]]
    assert points == [[1, 0], [0, 1]]


@pytest.mark.parametrize("column", ["zed=rating", "E=Rating"])
def test_a_column_takes_its_meaning_from_the_one_that_had_it(run, column):
    done = run("--column", column)
    assert (values(done, "rating"), done.stderr) == ([1700, 1750], "")


@pytest.mark.parametrize(
    ("option", "told"),
    [
        ("--answer column-rating=Q", "--answer column-rating=D"),
        ("--answer colour=white", "Its questions: column-rating"),
        ("--answer column-rating", "KEY=VALUE"),
        ("--column Shirt=rating", "E Zed"),
        ("--column Zed=strength", "fide_id"),
    ],
)
def test_what_is_not_known_is_a_usage_error_that_lists_what_is(run, option, told):
    done = run(*option.split())
    assert (done.exit_code, done.stdout, told in done.stderr) == (2, "", True)


def test_players_have_points_only_where_there_are_games(run):
    assert (values(run(), "points"), values(run(), "born")) == ([0.5, 0.5], ["2001", None])
    assert values(run("--column", "R1=ignore"), "points") == [None, None]


def test_every_command_that_reads_a_tournament_takes_both():
    for name in COMMANDS.keys() - {"serve", "shortcut", "review", "insights", "openings", "match"}:
        assert {"answers", "columns"} <= {each.name for each in tdtool.get_command(None, name).params}, name
