"""The file that a sensory board's program or a relay writes."""

import stat
from pathlib import Path

from tdtool.errors import BadInput
from tdtool.formats.pgn.relay import MAX_RELAY_BYTES
from tdtool.outside.typed_path import typed_path


def relay_path(typed: str) -> Path:
    return typed_path(
        typed, "Enter the whole path of the PGN file, with its folders. In Windows, “Copy as path” gives it."
    )


def read_relay(path: Path) -> bytes:
    """All of it every time, up to a byte past the limit: a rewritten file may keep its size and its time.

    The file is open only for a moment, because Windows does not let the relay replace it meanwhile.
    """
    try:
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadInput("it is a folder or a device, not a file")
        with path.open("rb") as file:
            return file.read(MAX_RELAY_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise BadInput("there is no such file") from error
    except PermissionError as error:
        raise BadInput("another program has locked it, or you may not read it") from error
    except OSError as error:
        raise BadInput(f"it cannot be read ({error.strerror})") from error
