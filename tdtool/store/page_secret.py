"""The secret behind the pages' tokens. It outlasts a restart, so that a page that was left open can still save."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from tdtool.store.disk import replace_file

FILE_NAME = "page-secret"


def page_secret(data_folder: Path) -> str:
    with suppress(OSError, ValueError):
        if re.fullmatch("[0-9a-f]{64}", kept := (data_folder / FILE_NAME).read_text(encoding="ascii")):
            return kept
    fresh = secrets.token_hex(32)
    with suppress(OSError):  # on a full disk it holds for this run alone
        data_folder.mkdir(parents=True, exist_ok=True)
        replace_file(data_folder / FILE_NAME, fresh.encode())
    return fresh


def outdate_open_pages(data_folder: Path) -> None:
    """From the next start on. Raises OSError."""
    (data_folder / FILE_NAME).unlink(missing_ok=True)
