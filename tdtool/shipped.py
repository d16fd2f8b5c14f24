"""Where the files that come with tdtool are."""

from pathlib import Path
from typing import Literal


def shipped_folder(name: Literal["templates", "extension", "samples", "docs"]) -> Path:
    """A wheel has these folders inside the package; a checkout has them beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
