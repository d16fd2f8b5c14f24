"""A path as the director types or pastes it into a setting."""

import os
from pathlib import Path

from tdtool.errors import BadInput


def typed_path(typed: str, refusal: str) -> Path:
    # Windows's "Copy as path" adds quotes, and its Properties window an invisible mark of direction.
    text = typed.strip().strip("\"'“”\u202a\u202c")
    path = Path(os.path.expanduser(text))  # noqa: PTH111  (pathlib's raises on "~nobody")
    if path.drive and not path.root and len(path.parts) == 1:  # "E:" alone is no whole path to Windows
        path /= os.sep
    if "\0" in text or not path.is_absolute():
        raise BadInput(refusal)
    return path
