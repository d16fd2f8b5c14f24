import pytest

from tdtool.outside.find_stockfish import VARIABLE
from tdtool.web.app import create_app
from tests.reviewing import NO_ENGINE, real_stockfish


@pytest.fixture
def stockfish():
    """Ask for it before `client`, which hides the engine."""
    return real_stockfish()


@pytest.fixture
def client(tmp_path, monkeypatch):
    """An app with no engine until `use_engine` gives it one."""
    monkeypatch.setenv(VARIABLE, NO_ENGINE[VARIABLE])
    app = create_app(tmp_path / "data")
    yield app.test_client()
    app.extensions["reviewer"].close()


@pytest.fixture
def use_engine(client, monkeypatch):
    return lambda program: monkeypatch.setenv(VARIABLE, str(program))
