"""Running tdtool as a user does: its commands and its server, each in a process of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "samples"
TDTOOL = [sys.executable, "-m", "tdtool"]


def run(*arguments, env=None):
    return subprocess.run(
        [*TDTOOL, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        env={**os.environ, **(env or {})},
        timeout=300,
    )


def run_json(*arguments, env=None):
    done = run(*arguments, "--json", env=env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def chromium_options(*, shell=False):
    """Playwright's launch options: the system's Chromium if there is one, and no way off this machine.

    Its headless shell takes a quarter less time over a test, but cannot load an extension.
    """
    lighter = shell and shutil.which("chromium-headless-shell")
    found = os.environ.get("TDTOOL_CHROMIUM") or lighter or shutil.which("chromium")
    return {
        **({"executable_path": found} if found else {"channel": "chromium"}),
        "args": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
    }


class Server:
    """`tdtool serve` on a free port. After `kill`, `start` brings it back on the same one."""

    def __init__(self, data, command=TDTOOL, cwd=ROOT, env=None):
        self.data, self.command, self.cwd, self.env = data, command, cwd, env or {}
        self.port = 0

    def start(self, *options):
        self.launch(["--data", str(self.data), "--port", str(self.port), "--no-browser", *options])
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.output.readline())
        assert address, "the server did not start"
        self.url, self.port = address[0], int(address[1])

    def launch(self, arguments):
        self.process = subprocess.Popen(
            [*self.command, "serve", *arguments],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            cwd=self.cwd,
            env={**os.environ, **self.env},
        )
        self.output = self.process.stdout

    def token(self):
        """What a POST to the pages must carry as X-CSRF-Token."""
        with build_opener(ProxyHandler({})).open(f"{self.url}/new") as page:
            return re.search(r'name="csrf-token" content="(\w+)"', page.read().decode())[1]

    def kill(self):
        self.process.kill()
        self.wait()
        self.output.close()

    def wait(self):
        self.process.wait()
