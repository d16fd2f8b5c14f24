"""Going on from a backup when the tournaments' file is damaged or gone."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

from tdtool.actions.backups import opened
from tdtool.errors import BadInput, StorageTrouble
from tdtool.store.backups import FOLDER_NAME, Backup, Backups, now
from tdtool.store.disk import move_over, replacing
from tdtool.store.events import FILE_NAME, Stored
from tdtool.store.journal import Change
from tdtool.store.page_secret import outdate_open_pages
from tdtool.store.second_folder import drives
from tdtool.store.settings import load_settings
from tdtool.store.soundness import LATEST_EVENTS, has_sound_tournaments
from tdtool.store.trouble import trouble_with


@dataclass(frozen=True, slots=True)
class Offer:
    backup: Backup
    events: list[tuple[Stored, Change]]  # those changed last, each with its last change
    more: int
    passed_over: int  # newer backups that are damaged too


def own_backups(data_folder: Path) -> list[Backup]:
    """Newest first. Another computer's, on the same stick, hold other tournaments."""
    folders = {data_folder / FOLDER_NAME}
    with suppress(StorageTrouble):
        if chosen := load_settings(data_folder).second_folder:  # the stick may have another letter by now
            folders |= {Path(chosen), *(drive / Path(chosen).name for drive in drives())}
    return sorted((each for folder in folders for each in Backups(folder).all()), key=attrgetter("name"), reverse=True)


def latest_good_backup(data_folder: Path) -> Offer | None:
    passed_over: set[str] = set()
    for backup in own_backups(data_folder):
        with suppress(StorageTrouble):
            if has_sound_tournaments(backup.path):
                return Offer(backup, *_latest_events(backup), len(passed_over - {backup.name}))
        passed_over.add(backup.name)
    return None


def _latest_events(backup: Backup) -> tuple[list[tuple[Stored, Change]], int]:
    """Looking into it needs room for a copy. It is offered without that too."""
    with suppress(BadInput, StorageTrouble), opened(backup) as store:
        present = [each.event for each in store.last_changes() if not each.deleted]
        shown = [(store.load(each), store.history(each, 1)[0]) for each in present[:LATEST_EVENTS]]
        return shown, len(present) - len(shown)
    return [], 0


def go_on_from(data_folder: Path, backup: Backup | None) -> None:
    """With None, from nothing. The damaged file is renamed, never deleted."""
    path = data_folder / FILE_NAME
    try:
        # Versions start again from the backup's, so an open page could no longer tell that it is out of date.
        outdate_open_pages(data_folder)
        with replacing(path) as unfinished:
            if backup:
                shutil.copyfile(backup.path, unfinished)
            else:
                unfinished.touch()
            aside = f"damaged-{now():%Y%m%dT%H%M%S.%f}-"
            # Its journal goes first, or SQLite would roll it back into the backup.
            for each in (path.with_name(f"{FILE_NAME}-journal"), path):
                with suppress(FileNotFoundError):
                    move_over(each, each.with_name(aside + each.name))
    except OSError as error:
        raise trouble_with(path, error) from error
