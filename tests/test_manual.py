"""The manual: its commands run, its links lead somewhere, and Help shows it."""

import json
import re
import shlex
import shutil
import subprocess
from importlib.util import find_spec

import pytest
from click.testing import CliRunner

from tdtool.cli.main import COMMANDS, tdtool
from tdtool.formats.manual import read_page
from tdtool.web.help import SCREENS
from tests.manual import PAGES, blocks_in, commands_in
from tests.running import ROOT, SAMPLES
from tests.web.desk import main_words

EXAMPLES = [line for text in PAGES.values() for line in commands_in(text) if line.startswith("tdtool ")]


def test_every_command_is_in_the_manual():
    assert [name for name in COMMANDS if f"tdtool {name}" not in PAGES["docs/commands.md"]] == []


def test_no_command_in_the_manual_is_of_a_kind_that_nothing_runs():
    """Installing's are run by test_installs.py, and run.py is what runs the tests."""
    assert not [name for name, text in PAGES.items() for block in blocks_in(text, "") if block.startswith("tdtool ")]
    lines = {line for name, text in PAGES.items() if name != "docs/install.md" for line in commands_in(text)}
    assert len(EXAMPLES) > 20
    assert [line for line in lines if not re.match(r"tdtool |curl |python3 run\.py|python -m tests\.", line)] == []
    modules = {module for text in PAGES.values() for module in re.findall(r"python -m ((?:tests|tdtool)[\w.]+)", text)}
    assert [module for module in modules if not find_spec(module)] == []


@pytest.mark.parametrize("line", dict.fromkeys(EXAMPLES))
def test_an_example_runs(line, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    done = CliRunner().invoke(tdtool, shlex.split(line, comments=True)[1:], catch_exceptions=False)
    assert (done.exit_code, bool(done.stdout)) == (0, True), done.stderr


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_apis_example_runs(server):
    (line,) = commands_in(PAGES["docs/api.md"])
    words = shlex.split(line.replace("http://127.0.0.1:8642", server.url))
    assert json.loads(subprocess.check_output([*words, "--silent", "--noproxy", "*"]))["result"] == "0-1"


def test_every_link_leads_to_a_page_and_a_heading_and_the_contents_list_every_page():
    anchors = {(ROOT / name): {part.anchor for part in read_page(name, text).parts} for name, text in PAGES.items()}
    broken = []
    for name, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            path = ((ROOT / name).parent / target) if target else ROOT / name
            leaves_help = name.startswith("docs/") and target.startswith("..")
            if leaves_help or not path.is_file() or (anchor and anchor not in anchors[path]):
                broken.append((name, target, anchor))
    assert broken == []
    listed = set(re.findall(r"^\| \[.*?\]\((.*?)\)", PAGES["docs/README.md"], re.MULTILINE))
    assert listed | {"README.md"} == {path.name for path in (ROOT / "docs").glob("*.md")}


@pytest.mark.parametrize("page", ["first-tournament", "moving", "backups", "install", "numbers"])
def test_the_buttons_that_a_beginner_is_sent_to_exist(page):
    sources = [*(ROOT / "templates").rglob("*.*"), *(ROOT / "tdtool" / "web").rglob("*.py")]
    everything = "".join(path.read_text(encoding="utf-8") for path in sources)
    labels = {
        re.sub(r" \d$", "", " ".join(each.split())) for each in re.findall(r"\*\*([^*]+)\*\*", PAGES[f"docs/{page}.md"])
    }
    everything += (ROOT / "tdtool" / "tournament" / "presets.py").read_text(encoding="utf-8")
    assert labels and [label for label in labels if label not in everything] == []


def test_help_shows_every_page_with_its_pictures_and_links(client):
    waiting, seen = ["/help/"], {"/help/"}
    while waiting:
        answer = client.get(address := waiting.pop())
        assert answer.status_code == 200, address
        article = answer.text.partition("<article")[2] if answer.mimetype == "text/html" else ""
        assert " style=" not in article
        found = {f"/help/{each}" for each in re.findall(r'(?:href|src)="(?!https?:)([^"#]+)', article)}
        waiting += found - seen
        seen |= found
    pages = {f"/help/{path.stem}" for path in (ROOT / "docs").glob("*.md")} - {"/help/README"}
    assert pages | {"/help/images/results.png"} <= seen
    assert "not endorsed by FIDE or US Chess" in main_words(client.get("/help/federations"))


def test_help_opens_at_the_screens_own_page_and_can_be_searched(client):
    screens = {screen for screens in SCREENS.values() for screen in screens.split()}
    assert set(client.application.blueprints) - screens == {"home", "help", "running", "api", "pieces", "library"}
    assert screens <= set(client.application.blueprints) and all(f"docs/{page}.md" in PAGES for page in SCREENS)
    link = re.search(r'href="([^"]*)"\s*>Help', client.get("/club").text)[1]
    assert client.get(link).location == "/help/club"
    assert (
        re.search(r'class="strong" href="([^"]*)"', client.get("/help/?q=Second+FOLDER").text)[1]
        == "/help/backups#the-second-folder"
    )
    assert "Nothing with “ <i>zzz ”" in main_words(client.get("/help/?q=<i>zzz"))
