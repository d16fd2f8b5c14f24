"""`tdtool shortcut`. The Windows link needs Windows, and the others need a Unix shell."""

import json
import plistlib
import re
import shutil
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from tdtool.outside.shortcuts import desktop_entry, mac_app, windows_link
from tests.reviewing import eventually
from tests.running import ROOT, Server, run
from tests.trust.at_the_desk import Tab

AWKWARD = ["two words", 'say "hi"', "$HOME", "`date`", "back\\slash", "100%u", "it's", "Échecs"]
needs_gio = pytest.mark.skipif(not shutil.which("gio"), reason="GLib's gio is not installed")


def reporter(folder):
    """A command that writes down its arguments, and a function that waits for them."""
    script = "import json, pathlib, sys; pathlib.Path(sys.argv[1]).write_text(json.dumps(sys.argv[2:]))"
    (told := folder / "told.json").touch()
    return [sys.executable, "-c", script, str(told), *AWKWARD], lambda: json.loads(eventually(told.read_text))


@needs_gio
def test_glib_passes_on_a_desktop_entrys_arguments_as_they_were(tmp_path):
    command, told = reporter(tmp_path)
    subprocess.run(["gio", "launch", desktop_entry(tmp_path, command)], check=True)
    assert told() == AWKWARD


@pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")
def test_a_mac_apps_program_passes_on_its_arguments_as_they_were(tmp_path):
    command, told = reporter(tmp_path)
    contents = mac_app(tmp_path, command) / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    subprocess.run([contents / "MacOS" / about["CFBundleExecutable"]], check=True)
    icon = (contents / "Resources" / f"{about['CFBundleIconFile']}.icns").read_bytes()
    assert (told(), icon[:4], int.from_bytes(icon[4:8]), icon[17:20]) == (AWKWARD, b"icns", len(icon), b"PNG")


if sys.platform == "win32":

    def test_windows_passes_on_a_links_arguments_as_they_were(tmp_path):
        import os

        command, told = reporter(tmp_path)
        os.startfile(windows_link(tmp_path, command))
        assert told() == AWKWARD


@needs_gio
@pytest.mark.skipif(sys.platform != "linux", reason="the desktop is chosen through XDG's variables")
def test_the_shortcut_starts_the_app_and_opens_the_browser(tmp_path):
    (tmp_path / "Desktop").mkdir()
    env = {"HOME": str(tmp_path), "XDG_DATA_HOME": "", "XDG_CONFIG_HOME": "", "BROWSER": "echo opened %s"}
    made = run("shortcut", "--data", tmp_path / "my data", "--port", 0, env=env).stdout
    entries = [tmp_path / folder / "tdtool.desktop" for folder in ("Desktop", ".local/share/applications")]
    assert re.findall("Made (.*)", made) == list(map(str, entries))
    # What it starts writes to the same pipe.
    options = {"env": env | {"PYTHONPATH": str(ROOT)}, "stdout": subprocess.PIPE, "text": True, "cwd": tmp_path}
    with subprocess.Popen([shutil.which("gio"), "launch", entries[0]], **options) as launch:
        url = launch.stdout.readline().split()[-1]
        app = SimpleNamespace(url=url, port=int(url.rpartition(":")[2]))
        with closing(Tab(app, Server.token(app))) as tab:
            tab.submit("/quit")
        assert f"opened {url}\n" in launch.stdout.readlines()
    assert (tmp_path / "my data" / "tournaments.sqlite").exists()
