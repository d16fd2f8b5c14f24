"""The manual's folder of wheels, and pip's install from git, each run the main job from another folder."""

import json
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.manual import PAGES, commands_in
from tests.running import ROOT, Server

pytestmark = pytest.mark.skipif(
    not os.environ.get("TDTOOL_TEST_INSTALLS"), reason="TDTOOL_TEST_INSTALLS is not set (it downloads packages)"
)


def output(folder, *command, env=None):
    done = subprocess.run([*map(str, command)], cwd=folder, capture_output=True, encoding="utf-8", env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_typed(line, home):
    """The manual's command, with this Python and another home folder."""
    line = line.replace("/bin/", "/Scripts/") if os.name == "nt" else line
    return [sys.executable if word == "python3" else word.replace("~", str(home)) for word in shlex.split(line)]


def test_the_wheel_runs_the_main_job(tmp_path):
    """With the dependencies that these tests run on."""
    venv.create(env := tmp_path / "env")
    scripts = env / ("Scripts" if os.name == "nt" else "bin")
    output(tmp_path, sys.executable, "-m", "pip", "--python", env, "install", "--no-deps", ROOT)
    own = output(tmp_path, scripts / "python", "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    Path(own, "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    main_job(tmp_path / "wheel", scripts)


@pytest.mark.long
def test_the_manuals_install_with_no_internet_and_one_from_git_run_the_main_job(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PIP_COMPILE", "no")  # only what runs is compiled, and once
    _, collect, *on_the_laptop = commands_in(PAGES["docs/install.md"])
    output(tmp_path, *(ROOT if word == "." else word for word in as_typed(collect, tmp_path)))
    laptop = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {
        "HOME": str(tmp_path)
    }
    # On Windows the shortcut would land on the real desktop.
    for line in on_the_laptop[: -1 if os.name == "nt" else None]:
        output(tmp_path, *as_typed(line, tmp_path), env=laptop)
    scripts = tmp_path / "tdtool-app" / ("Scripts" if os.name == "nt" else "bin")
    main_job(tmp_path / "wheel", scripts)
    # It finds its dependencies there, which is most of an install's time.
    output(
        tmp_path, scripts / "python", "-m", "pip", "install", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"
    )
    main_job(tmp_path / "git", scripts)


def main_job(folder, scripts):
    folder.mkdir()
    package = Path(output(folder, scripts / "python", "-c", "import tdtool; print(tdtool.__path__[0])").strip())
    assert package.is_relative_to(scripts.parent.resolve())
    for part in ("templates", "extension", "samples", "docs"):
        assert {each.name for each in (package / part).rglob("*")} == {each.name for each in (ROOT / part).rglob("*")}
    assert (package / "forecast/endings.json").is_file()

    server = Server(folder / "data", [str(scripts / "tdtool")], folder)
    server.start()
    try:
        opener = build_opener(ProxyHandler({}))
        opener.addheaders, browse = [("X-CSRF-Token", server.token())], opener.open
        section = browse(f"{server.url}/sample", b"key=sample-key").url.removesuffix("/standings")
        form = urlencode({"key": "pairing-key", "version": 1, "round": 4}).encode()
        assert len(re.findall("data-game", browse(f"{section}/pair", form).read().decode())) == 10
        for address in re.findall(
            r'(?:src|href)="(/(?:static|library)/[^"]+)"', browse(f"{section}/players").read().decode()
        ):
            assert browse(server.url + address).read()
        assert b"ten minutes" in browse(f"{server.url}/help/first-tournament").read()
        (folder / "event.xlsx").write_bytes(browse(f"{section}/export.xlsx").read())
    finally:
        server.kill()
    rated = json.loads(output(folder, scripts / "tdtool", "rate", "event.xlsx", "--system", "fide", "--json"))
    assert len(rated["players"]) == 21
    assert json.loads(output(folder, scripts / "tdtool", "review", package / "samples/game.pgn", "--json"))["games"]
