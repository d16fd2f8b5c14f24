"""A file that a page sends in parts."""

from pathlib import Path

from tdtool.errors import BadInput


def append_part(path: Path, name: str, size: int, offset: int, part: bytes) -> None:
    """`size` is that of the whole file, which the user knows as `name`. Raises OSError."""
    with path.open("ab") as upload:
        if offset != upload.tell() or offset + len(part) > size:
            raise BadInput(f"A part of {name} went missing. Choose the file again.")
        upload.write(part)
