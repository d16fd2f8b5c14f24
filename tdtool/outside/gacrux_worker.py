"""The child process that runs gacrux: a request a line on stdin, an answer a line on stdout.

It ends when stdin closes.
"""

import json
import sys
from contextlib import suppress
from decimal import Decimal
from typing import Any


def answer(request: dict[str, Any]) -> dict[str, Any]:
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingfideteam import pairing_fideteam

    from tdtool.outside.gacrux_unknowns import DutchWithUnknowns

    system = pairing_fideteam if request["tournament"]["teamTournament"] else DutchWithUnknowns
    try:
        engine = system(request["tournament"], request["round"], {"experimental": [], "verbose": 0})
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return {"pairs": None}
    except Exception as error:  # odd input can raise anything, a bare KeyError included
        return {"error": f"{type(error).__name__}: {error}"}
    return {"pairs": [[pair["w"], pair["b"]] for bracket in brackets for pair in bracket["pairs"]]}


def main() -> None:
    answers, sys.stdout = sys.stdout, sys.stderr  # whatever gacrux prints must not pass for an answer
    with suppress(BrokenPipeError, KeyboardInterrupt):
        for line in sys.stdin:
            print(json.dumps(answer(json.loads(line, parse_float=Decimal))), file=answers, flush=True)


if __name__ == "__main__":
    main()
