"""What the other engine made of each round. It lies outside the journal, so its arrival outdates no open page."""

from functools import cache
from hashlib import sha256

from pydantic import TypeAdapter

from tdtool.pairing.second_opinion import Answer, as_paired
from tdtool.store.database import DatabaseFile
from tdtool.tournament.model import PairingRecord


def fingerprint(record: PairingRecord, round_number: int) -> str:
    """The same for two rounds only if one engine gave one pairing for one field."""
    # Without defaults, so that it outlasts a later format's new fields.
    paired = _records().dump_json(as_paired(record), exclude_defaults=True)
    return sha256(b"%d %s" % (round_number, paired)).hexdigest()


class AnswerStore:
    def __init__(self, file: DatabaseFile) -> None:
        self._file = file

    def find(self, event_id: str, paired: str) -> Answer | None:
        """`paired` is the round's fingerprint."""
        with self._file.reading() as db:
            query = "SELECT answer FROM second_opinions WHERE event = ? AND fingerprint = ?"
            row = db.execute(query, [event_id, paired]).fetchone()
        return _answers().validate_json(row[0]) if row else None

    def save(self, event_id: str, paired: str, answer: Answer) -> None:
        body = _answers().dump_json(answer).decode()
        with self._file.writing() as db:
            db.conn.execute("INSERT OR REPLACE INTO second_opinions VALUES (?, ?, ?)", [event_id, paired, body])


@cache
def _records() -> TypeAdapter[PairingRecord]:
    return TypeAdapter(PairingRecord)


@cache
def _answers() -> TypeAdapter[Answer]:
    return TypeAdapter(Answer)
