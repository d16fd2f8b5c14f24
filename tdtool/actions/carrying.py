"""Carrying a tournament to another computer in one file, with its history and its games."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from tdtool.actions.reviews import Reviewer
from tdtool.errors import BadInput, Damaged, StorageTrouble
from tdtool.formats.files import check_whole
from tdtool.formats.reading import located
from tdtool.formats.tournament_file import databases_in, write_tournament_file
from tdtool.store import histories, reviews
from tdtool.store.carried_games import carry_games, read_through
from tdtool.store.database import NEWER
from tdtool.store.disk import scratch_folder
from tdtool.store.events import FILE_NAME, EventStore, Stored
from tdtool.store.histories import Adopted, History
from tdtool.store.reviews import ReviewStore
from tdtool.store.soundness import is_sound
from tdtool.store.tournament_games import TournamentGames
from tdtool.store.trouble import trouble_with
from tdtool.tournament.notation import count_of

UNREADABLE = "it is damaged. Export it again, or copy it again"
TOLD = {
    "new": "{name} is here, with its history.",
    "continued": "{name} is up to date, with {changes} from the other computer.",
    "same": "{name} was here already, and is the same.",
    "older": "{name} is here already, and has changed since. Nothing was taken back.",
    "deleted": "{name} had been deleted here. It is back, as it was at that moment.",
    "parted": "{name} was changed both here and on the other computer, so you now have it twice. This is the other "
    "computer's. Compare their histories, and delete the one that you do not need.",
}


@dataclass(frozen=True, slots=True)
class Arrived:
    stored: Stored
    adopted: Adopted
    trouble: str = ""  # with its games, which does not keep the tournament out

    @property
    def news(self) -> str:
        changes = count_of(self.adopted.changes, "change")
        return TOLD[self.adopted.outcome].format(name=self.stored.event.name, changes=changes)


def pack(store: EventStore, reviewer: Reviewer, event_id: str) -> bytes:
    with _scratch() as folder:
        with closing(EventStore(folder / FILE_NAME)) as alone:
            histories.adopt(alone, histories.history_of(store, event_id))
            event = alone.load(event_id).event
        if holds_games(reviewer, event_id):
            with closing(ReviewStore(folder)) as games:
                carry_games(reviewer.store, event_id, games, event_id)
        return write_tournament_file(event, {path.name: path.read_bytes() for path in folder.glob("*.sqlite")})


def holds_games(reviewer: Reviewer, event_id: str) -> bool | None:
    """None if they cannot be read, which must not keep the tournament from leaving this computer."""
    try:
        return bool(TournamentGames(reviewer.store, event_id).held())
    except StorageTrouble:
        return None


def unpack(store: EventStore, reviewer: Reviewer, key: str, data: bytes, filename: str) -> Arrived:
    with located(filename), _scratch() as folder:
        databases = databases_in(data, (FILE_NAME, reviews.FILE_NAME))
        for name, content in databases.items():
            (folder / name).write_bytes(content)
        with _from_elsewhere():
            history = _history_in(folder)
        arrived, trouble = _take_in(store, key, history), ""
        if reviews.FILE_NAME in databases and arrived.adopted.outcome != "older":
            try:
                with closing(ReviewStore(folder)) as games:
                    carry_games(games, history.event, reviewer.store, arrived.stored.id)
                reviewer.resume()
            except StorageTrouble as error:
                trouble = f"Its games are not here yet; import the file again for them. {error}"
        return Arrived(arrived.stored, arrived.adopted, trouble)


def _take_in(store: EventStore, key: str, history: History) -> Arrived:
    adopted = histories.adopt(store, history, backup="import")
    if any(each.deleted and each.event == adopted.event for each in store.last_changes()):
        adopted = replace(adopted, outcome="deleted")
    return Arrived(store.bring_back(key, adopted.event), adopted)


def _history_in(folder: Path) -> History:
    if not all(map(is_sound, {folder / FILE_NAME, *folder.glob("*.sqlite")})):
        raise BadInput(UNREADABLE)
    with closing(EventStore(folder / FILE_NAME)) as alone:
        (stored,) = alone.all()
        check_whole(stored.event)
        history = histories.checked_history_of(alone, stored.id)
    if (folder / reviews.FILE_NAME).exists():
        with closing(ReviewStore(folder)) as games:
            read_through(games, stored.id)
    return history


@contextmanager
def _from_elsewhere() -> Iterator[None]:
    try:
        yield
    except StorageTrouble as error:
        if error.code == NEWER:
            raise BadInput("a newer tdtool wrote it. Upgrade this one, or export it there as TRF") from error
        raise BadInput(UNREADABLE if isinstance(error, Damaged) else str(error).rstrip(".")) from error
    except (ValueError, TypeError, LookupError, AttributeError, sqlite3.Error) as error:
        raise BadInput(UNREADABLE) from error


@contextmanager
def _scratch() -> Iterator[Path]:
    try:
        with scratch_folder() as folder:
            yield folder
    except OSError as error:
        raise trouble_with(Path(error.filename or ""), error) from error
