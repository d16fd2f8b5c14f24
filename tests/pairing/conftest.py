import pytest

from tdtool.outside.gacrux import Gacrux
from tdtool.pairing.dutch_engine import Dutch


@pytest.fixture(scope="session")
def gacrux():
    with Gacrux() as running:
        yield running


@pytest.fixture(scope="session", params=["own", "gacrux"])
def engine(request, gacrux):
    """Each Dutch engine."""
    return Dutch() if request.param == "own" else gacrux
