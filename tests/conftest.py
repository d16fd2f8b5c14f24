import gc
import os
from pathlib import Path

import pytest
from flask import Flask
from flask.testing import FlaskClient
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache

from tdtool.outside.find_stockfish import VARIABLE
from tdtool.web.app import close_app, create_app
from tests.forked import ForkedServer
from tests.game_sites import running_sites
from tests.markets import running_markets
from tests.reviewing import NO_ENGINE
from tests.running import CAN_FORK, Server

# An address that cannot be opened, so that no test and no server that it starts can ask GitHub for Stockfish.
os.environ["TDTOOL_STOCKFISH_MIRROR"] = "nowhere:"
# Nor the game sites for games. Their tests name a stand-in.
os.environ["TDTOOL_LICHESS"] = os.environ["TDTOOL_CHESSCOM"] = "nowhere:"
# Nor the markets for prices.
os.environ |= dict.fromkeys(("TDTOOL_POLYMARKET_GAMMA", "TDTOOL_POLYMARKET_DATA", "TDTOOL_KALSHI"), "nowhere:")
# Or every Dutch round that a test pairs would start gacrux. The tests of the second opinion switch it on.
os.environ["TDTOOL_SECOND_OPINION"] = "off"


class PagesClient(FlaskClient):
    """It sends the token, as the director's pages do. tests/web/test_guards.py holds the pages to that."""

    def __init__(self, app, *arguments, **options):
        super().__init__(app, *arguments, **options)
        self.environ_base["HTTP_X_CSRF_TOKEN"] = app.extensions.get("csrf token", "")


Flask.test_client_class = PagesClient

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """A test of a minute that starts last keeps every other worker idle. Each worker begins with a share in order."""
    for place, name in ((0, "test_weekend.py"), (len(items) // 2, "test_installs.py")):
        long = [each for each in items if each.path.name == name]
        items[:] = [each for each in items if each.path.name != name]
        items[place:place] = long


def pytest_collection_finish():
    """As in `tdtool serve`: what is loaded stays, so the collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("TDTOOL_CORPUS")
    if not folder:
        pytest.skip("TDTOOL_CORPUS is not set")
    return Path(folder).resolve()


@pytest.fixture
def unstarted_server(tmp_path, compiled_templates):
    data = tmp_path / "data"
    running = ForkedServer(data, compiled_templates.directory) if CAN_FORK else Server(data)
    yield running
    if running.port:
        running.kill()


@pytest.fixture
def server(unstarted_server):
    unstarted_server.start()
    return unstarted_server


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def client(tmp_path, monkeypatch, compiled_templates):
    """An app with no engine until `use_engine` gives it one."""
    monkeypatch.setenv(VARIABLE, NO_ENGINE[VARIABLE])
    app = create_app(tmp_path / "data")
    app.jinja_env.bytecode_cache = compiled_templates
    yield app.test_client()
    close_app(app)


@pytest.fixture
def sites(monkeypatch):
    """A stand-in for Lichess and Chess.com. Ask for it before `server`."""
    with running_sites() as stand_in:
        for name, address in stand_in.variables.items():
            monkeypatch.setenv(name, address)
        yield stand_in


@pytest.fixture
def markets(monkeypatch):
    """A stand-in for Polymarket and Kalshi. Ask for it before `server`."""
    with running_markets() as stand_in:
        for name, address in stand_in.variables.items():
            monkeypatch.setenv(name, address)
        yield stand_in
