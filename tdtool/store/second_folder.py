"""A second place for the backups, such as a USB stick. Each computer has a folder of its own on it."""

import hashlib
import os
import re
import shutil
import socket
import string
import sys
from contextlib import suppress
from pathlib import Path

from tdtool.errors import BadInput
from tdtool.store.backups import Backup, Backups
from tdtool.store.disk import replace_file, replacing
from tdtool.store.trouble import GONE, cause_of

PREFIX = "tdtool-backups-"
NOTE = (
    "These are backups by tdtool. To go on with a tournament on another computer, start tdtool there, open Backups, "
    "and choose this drive as the second folder.\r\n"
)


def prepare(chosen: Path, data_folder: Path) -> Path:
    """This computer's folder within `chosen`. It is made here alone: later, its absence means a missing stick."""
    if chosen.name.startswith(PREFIX):
        chosen = chosen.parent
    computer = re.sub(r"[^A-Za-z0-9]+", "-", socket.gethostname().partition(".")[0]).strip("-")[:30]
    own = chosen / f"{PREFIX}{computer}-{hashlib.sha256(bytes(data_folder)).hexdigest()[:4]}"
    try:
        if chosen.resolve().is_relative_to(data_folder.resolve()):
            raise BadInput("That is in tdtool's own data folder. Choose another drive, such as a USB stick.")
        own.mkdir(exist_ok=True)
        replace_file(own / "README.txt", NOTE.encode())
    except OSError as error:
        cause = cause_of(own, error).replace(GONE, "there is no such folder")
        raise BadInput(f"{chosen} cannot take the backups: {cause}.") from error
    return own


def copy(backup: Backup, own: Path) -> None:
    """Unless it is there already. On a full stick our own oldest copies make way. Raises OSError."""
    own.stat()
    if (target := own / backup.name).exists():
        return
    Backups(own).make_room(backup.path.stat().st_size)
    with replacing(target) as unfinished:
        shutil.copyfile(backup.path, unfinished)
    Backups(own).thin()


def backups_beside(own: Path) -> list[Backup]:
    """Ours and other computers', newest first."""
    found: list[Backup] = []
    with suppress(OSError):
        for folder in own.parent.glob(f"{PREFIX}*"):
            found += Backups(folder).all()
    return sorted(found, key=lambda each: each.name, reverse=True)


def computer_of(backup: Backup) -> str:
    return backup.path.parent.name.removeprefix(PREFIX).rpartition("-")[0]


def drives() -> list[Path]:
    """Where a stick that is plugged in appears."""
    if sys.platform == "win32":
        import ctypes

        removable, kind_of = 2, ctypes.windll.kernel32.GetDriveTypeW
        return [Path(f"{letter}:\\") for letter in string.ascii_uppercase if kind_of(f"{letter}:\\") == removable]
    found: list[Path] = []
    for pattern in ("Volumes/*", "media/*", "media/*/*", "run/media/*/*"):
        with suppress(OSError):
            found += [each for each in Path("/").glob(pattern) if each.is_mount() and os.access(each, os.W_OK)]
    return sorted(found)
