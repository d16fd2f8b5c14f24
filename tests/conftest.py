import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.running import Server

# An address that cannot be opened, so that no test and no server that it starts can ask GitHub for Stockfish.
os.environ["TDTOOL_STOCKFISH_MIRROR"] = "nowhere:"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("TDTOOL_CORPUS")
    if not folder:
        pytest.skip("TDTOOL_CORPUS is not set")
    return Path(folder).resolve()


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "data")
    running.start()
    yield running
    running.kill()
