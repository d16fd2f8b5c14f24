"""What the hall keeps over a restart. It has a file of its own, so that no backup or export can carry a PIN."""

import datetime
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tdtool.store.disk import replace_file
from tdtool.store.trouble import trouble_with
from tdtool.tournament.results import Result

FILE_NAME = "hall.json"
USUAL_PORT, FIRST_PORT, LAST_PORT = 8643, 1024, 65535


class Deputy(BaseModel):
    model_config = ConfigDict(frozen=True)

    event: str
    name: str
    pin: str
    token: str  # what the cookie of a phone that has signed in holds


class Clash(BaseModel):
    """A result that a deputy sent and that was not entered."""

    model_config = ConfigDict(frozen=True)

    id: str
    event: str
    deputy: str
    at: datetime.datetime
    game: int
    white: int
    black: int
    result: Result


class HallNotes(BaseModel):
    # Whether the hall is on is not kept: it is off after every start.
    address: str | None = None
    port: int = Field(default=USUAL_PORT, ge=FIRST_PORT, le=LAST_PORT)
    deputies: list[Deputy] = []
    clashes: list[Clash] = []


class HallFile:
    def __init__(self, data_folder: Path) -> None:
        self._path = data_folder / FILE_NAME
        self._lock = threading.Lock()
        self.notes, self._is_read = HallNotes(), False
        with suppress(OSError):  # no reason to keep tdtool from starting
            self._read()

    def change(self, edit: Callable[[HallNotes], dict[str, object]]) -> None:
        """`edit` gives the fields to replace. They are in force once they are on disk."""
        with self._lock:
            try:
                if not self._is_read:  # another program had it at the start, and its PINs must not be written over
                    self._read()
                changed = self.notes.model_copy(update=edit(self.notes))
                replace_file(self._path, f"{changed.model_dump_json(indent=2)}\n".encode())
            except OSError as error:
                raise trouble_with(self._path, error) from error
            self.notes = changed

    def _read(self) -> None:
        with suppress(FileNotFoundError, ValidationError):  # new PINs are soon made
            self.notes = HallNotes.model_validate_json(self._path.read_bytes())
        self._is_read = True
