"""One of our own pairing engines in a child process, where it can be stopped and holds up no other request.

Run as a program, this module is that child. It ends when its input closes.
"""

import base64
import json
import pickle
import sys
from contextlib import suppress
from typing import Any

from tdtool.errors import TdtoolError
from tdtool.outside.child import TIME_LIMIT, Child
from tdtool.pairing.interface import Engine, Field, Pairing
from tdtool.tournament.pairing_record import Reason


class Apart(Child):
    def __init__(self, engine: Engine, time_limit: float = TIME_LIMIT) -> None:
        super().__init__(__name__, time_limit)
        self.name, self.version, self._engine = engine.name, engine.version, engine

    def pair(self, field: Field) -> Pairing:
        pairing: Pairing = self._call("pair", field)
        return pairing

    def explain(self, field: Field, pairing: Pairing, entry: int) -> list[Reason]:
        return self._engine.explain(field, pairing, entry)

    def why_not(self, field: Field, pairing: Pairing, first: int, second: int) -> list[Reason]:
        return list(self._call("why_not", field, pairing, first, second))

    def _call(self, method: str, *arguments: object) -> Any:
        answer = unpacked(self.ask(packed((getattr(self._engine, method), arguments))))
        if isinstance(answer, TdtoolError):
            raise answer
        return answer


# Both ends of the pipe are tdtool, so the pickles are our own.
def packed(value: object) -> dict[str, str]:
    return {"pickle": base64.b64encode(pickle.dumps(value)).decode()}


def unpacked(message: dict[str, str]) -> Any:
    return pickle.loads(base64.b64decode(message["pickle"]))


def main() -> None:
    with suppress(BrokenPipeError, KeyboardInterrupt):
        for line in sys.stdin:
            method, arguments = unpacked(json.loads(line))
            try:
                answer = method(*arguments)
            except TdtoolError as error:
                answer = error
            print(json.dumps(packed(answer)), flush=True)


if __name__ == "__main__":
    main()
