"""Who may enter results from a phone: naming deputies, their PINs, and the brake on guessing."""

import math
import re
import secrets
import threading
import time
from collections.abc import Callable

from tdtool.errors import BadInput, Conflict
from tdtool.store.hall import Deputy, HallFile, HallNotes
from tdtool.tournament.notation import count_of
from tdtool.tournament.values import fold, parse_name

PIN_DIGITS = 8
# Wrong PINs within the window. A phone can change its address, so there is a limit for all of them together.
WINDOW_SECONDS, TRIES_OF_ONE, TRIES_OF_ALL = 300, 5, 100


class Deputies:
    def __init__(self, file: HallFile, clock: Callable[[], float] = time.monotonic) -> None:
        self._file, self._clock = file, clock
        self._lock = threading.Lock()
        self._wrong: list[tuple[float, str]] = []  # when, and from which address

    def of(self, event_id: str) -> list[Deputy]:
        return [each for each in self._file.notes.deputies if each.event == event_id]

    def appoint(self, event_id: str, typed_name: str) -> Deputy:
        """Naming someone twice leaves them their PIN."""
        name = parse_name(typed_name)

        def named() -> list[Deputy]:
            return [each for each in self.of(event_id) if fold(each.name) == fold(name)]

        def add(notes: HallNotes) -> dict[str, object]:
            pins = iter(lambda: f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}", None)
            pin = next(pin for pin in pins if all(pin != each.pin for each in notes.deputies))
            new = Deputy(event=event_id, name=name, pin=pin, token=secrets.token_urlsafe())
            return {} if named() else {"deputies": [*notes.deputies, new]}

        self._file.change(add)
        with self._lock:  # the director's way to let someone in whom others' guessing has shut out
            self._wrong.clear()
        return named()[0]

    def revoke(self, event_id: str, name: str) -> None:
        self._file.change(
            lambda notes: {"deputies": [each for each in notes.deputies if (each.event, each.name) != (event_id, name)]}
        )

    def sign_in(self, event_id: str, typed_pin: str, caller: str) -> Deputy:
        """While the brake is on, a right PIN is refused like a wrong one, or guessing could go on."""
        with self._lock:
            now = self._clock()
            self._wrong = [each for each in self._wrong if each[0] > now - WINDOW_SECONDS]
            own = [each for each in self._wrong if each[1] == caller]
            for tries, most in ((own, TRIES_OF_ONE), (self._wrong, TRIES_OF_ALL)):
                if len(tries) >= most:
                    wait = count_of(math.ceil((tries[0][0] + WINDOW_SECONDS - now) / 60), "minute")
                    raise Conflict(f"Too many wrong PINs. Try again in {wait}, or ask the director.", code="braked")
            pin = re.sub(r"[\s-]", "", typed_pin)
            if found := next((each for each in self.of(event_id) if _same(each.pin, pin)), None):
                return found
            self._wrong.append((now, caller))
        raise BadInput(f"That is not a deputy's PIN. It has {PIN_DIGITS} digits, and the director has it.")

    def signed_in(self, event_id: str, token: str) -> Deputy | None:
        """The brake does not touch this."""
        return next((each for each in self.of(event_id) if _same(each.token, token)), None)


def _same(secret: str, given: str) -> bool:
    return secrets.compare_digest(secret.encode(), given.encode(errors="replace"))
