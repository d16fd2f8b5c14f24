"""Running tdtool as a user does: its commands and its server, each in a process of its own."""

import json
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "samples"
TDTOOL = [sys.executable, "-m", "tdtool"]
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
PRELOADED = ["tests.forked", "tdtool.cli.main", "tdtool.web.app", "tdtool.web.door", "waitress.server", "rich.table"]
# A test's pages live too briefly for optimising their scripts to pay.
THRIFTY = ["--js-flags=--no-turbofan --no-maglev --single-threaded-gc --min-semi-space-size=64", "--disable-gpu"]


def forking():
    """Processes forked from one that has loaded tdtool already, which saves each about a second."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    return context


def run(*arguments, env=None):
    """With `env`, which may be empty, from a fresh Python."""
    if env is None and CAN_FORK:
        with tempfile.TemporaryDirectory() as scratch:
            streams = Path(scratch, "out"), Path(scratch, "err")
            process = forking().Process(target=_run, args=([*map(str, arguments)], dict(os.environ), streams))
            process.start()
            process.join()
            return subprocess.CompletedProcess(
                arguments, process.exitcode, *(each.read_text("utf-8") for each in streams)
            )
    return subprocess.run(
        [*TDTOOL, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        env={**os.environ, **(env or {})},
        timeout=300,
    )


def _run(arguments, environment, streams):
    from tdtool.cli.main import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(ROOT)
    for number, path in enumerate(streams, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    sys.argv[1:] = arguments
    main()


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
        "args": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", *THRIFTY],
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
