import pytest

from tdtool.outside.find_stockfish import VARIABLE
from tests.reviewing import real_stockfish


@pytest.fixture
def stockfish():
    """Ask for it before `client`, which hides the engine."""
    return real_stockfish()


@pytest.fixture
def use_engine(client, monkeypatch):
    return lambda program: monkeypatch.setenv(VARIABLE, str(program))


@pytest.fixture
def app(client):
    return client.application
