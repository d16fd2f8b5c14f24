import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.running import Server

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
