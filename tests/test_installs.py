"""A wheel, and pip's install from git, each run the main job from another folder."""

import json
import os
import re
import subprocess
import sys
import venv
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.running import ROOT, Server

pytestmark = pytest.mark.skipif(
    not os.environ.get("TDTOOL_TEST_INSTALLS"), reason="TDTOOL_TEST_INSTALLS is not set (it downloads packages)"
)


def output(folder, *command):
    done = subprocess.run([*map(str, command)], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    output(folder, sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_installed_package_runs_the_main_job(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # only what runs is compiled, and once
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = sys.executable, "-m", "pip", "--python", tmp_path / "env"
    # The second finds its dependencies there, which is most of an install's time.
    for name, source in {"wheel": wheel(tmp_path), "git": f"git+{ROOT.as_uri()}"}.items():
        output(tmp_path, *pip, "install", "--no-compile", source)
        (tmp_path / name).mkdir()
        main_job(tmp_path / name, scripts)
        output(tmp_path, *pip, "uninstall", "--yes", "tdtool")


def main_job(folder, scripts):
    package = Path(output(folder, scripts / "python", "-c", "import tdtool; print(tdtool.__path__[0])").strip())
    assert package.is_relative_to(scripts.parent.resolve())
    for part in ("templates", "extension", "samples"):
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
        (folder / "event.xlsx").write_bytes(browse(f"{section}/export.xlsx").read())
    finally:
        server.kill()
    rated = json.loads(output(folder, scripts / "tdtool", "rate", "event.xlsx", "--system", "fide", "--json"))
    assert len(rated["players"]) == 21
    assert json.loads(output(folder, scripts / "tdtool", "review", package / "samples/game.pgn", "--json"))["games"]
