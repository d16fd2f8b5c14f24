"""Going on from a backup when the tournaments' file is damaged or gone."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tdtool.actions.backups import every_backup, opened
from tdtool.errors import BadInput, StorageTrouble
from tdtool.store.backups import Backup, now
from tdtool.store.disk import replacing
from tdtool.store.events import FILE_NAME, Stored
from tdtool.store.journal import Change
from tdtool.store.page_secret import outdate_open_pages
from tdtool.store.settings import load_settings
from tdtool.store.soundness import has_sound_tournaments
from tdtool.store.trouble import trouble_with

MOST_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Offer:
    backup: Backup
    events: list[tuple[Stored, Change]]  # those changed last, each with its last change
    more: int
    passed_over: int  # newer backups that are damaged too


def latest_good_backup(data_folder: Path) -> Offer | None:
    """Of this computer: another's, on the same stick, holds other tournaments."""
    own = {data_folder}
    with suppress(StorageTrouble):
        own.add(Path(load_settings(data_folder).second_folder or data_folder))
    ours = (each for each in every_backup(data_folder, twice=True) if own & set(each.path.parents[:2]))
    for passed_over, backup in enumerate(ours):
        with suppress(BadInput, StorageTrouble), opened(backup) as store:
            if has_sound_tournaments(store.file.path, thoroughly=True):
                present = [each.event for each in store.last_changes() if not each.deleted]
                shown = [(store.load(each), store.history(each, 1)[0]) for each in present[:MOST_SHOWN]]
                return Offer(backup, shown, len(present) - len(shown), passed_over)
    return None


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
            aside = f"damaged-{now():%Y%m%dT%H%M%S}-"
            # Its journal goes first, or SQLite would roll it back into the backup.
            for each in (path.with_name(f"{FILE_NAME}-journal"), path):
                with suppress(FileNotFoundError):
                    each.replace(each.with_name(aside + each.name))
    except OSError as error:
        raise trouble_with(path, error) from error
