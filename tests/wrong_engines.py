"""Our Dutch engine with a fault put in. Run as a program, this is tdtool with the one that pairs wrongly."""

import os
import time
from dataclasses import replace
from pathlib import Path

from tdtool.errors import NoLegalPairing
from tdtool.pairing.dutch_engine import Dutch


class Wrong(Dutch):
    """Board 1 has its colours reversed. In an odd field, the last board's Black and the bye change places."""

    def pair(self, field):
        right = super().pair(field)
        pairs = [right.pairs[0][::-1], *right.pairs[1:]]
        if right.bye is None:
            return replace(right, pairs=tuple(pairs))
        white, black = pairs.pop()
        return replace(right, pairs=(*pairs, (white, right.bye)), bye=black)


class Crashing(Dutch):
    def pair(self, field):
        raise KeyError("a fault put in by a test")


class Refusing(Dutch):
    def pair(self, field):
        raise NoLegalPairing(f"{field.competitors[0].name} has met everyone.")


class Held(Wrong):
    """It leaves its process's id in a folder, and answers once a file `go` is there."""

    def __init__(self, folder):
        self.folder = Path(folder)

    def pair(self, field):
        (self.folder / f"{os.getpid()}.pid").touch()
        while not (self.folder / "go").exists():
            time.sleep(0.01)
        return super().pair(field)


if __name__ == "__main__":
    from tdtool.actions.pairing import ENGINES
    from tdtool.cli.main import main
    from tdtool.tournament.model import PairingSystem
    from tests import wrong_engines  # under a name by which a child process finds it

    ENGINES[PairingSystem.DUTCH] = lambda: wrong_engines.Held(os.environ["HELD_IN"])
    main()
