"""Opening a list, zipped or not, and telling by its content whose it is."""

import datetime
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import IO

from tdtool.errors import BadInput
from tdtool.formats.containers.archives import open_zip_member, zip_members
from tdtool.formats.official_lists import fide, uschess
from tdtool.formats.official_lists.heads import HEAD_BYTES, encoding_of, head_text, is_fide_text, is_fide_xml
from tdtool.formats.official_lists.rows import MAX_LIST_BYTES, ListReading
from tdtool.formats.reading import located
from tdtool.tournament.listed import FIDE, SPEEDS, USCHESS

MOST_MEMBERS = 20
WHICH_SPEED = "which_speed"
NOT_A_LIST = (
    "it is not an official rating list. tdtool reads FIDE's list (zip, txt or xml) and US Chess's supplement "
    "(zip, dbf or tab-separated text). A roster is imported on a tournament's Players page"
)

Reader = Callable[[IO[bytes], fide.AskSpeed], ListReading]


@dataclass(frozen=True, slots=True)
class ListFile:
    name: str
    date: datetime.date
    month_stated: bool
    reading: ListReading


@contextmanager
def open_list(file: IO[bytes], name: str, written: datetime.date, system: str | None = None) -> Iterator[ListFile]:
    """A fault met inside the block, while the rows are read, is also raised as BadInput with the file's name.

    `written` is the file's date. `system` is for a FIDE list of one speed: without it, and without the speed in
    the file's name, the error's code is WHICH_SPEED.
    """
    with located(name), read_list(file, name, written, system) as opened:
        yield opened


@contextmanager
def read_list(file: IO[bytes], name: str, written: datetime.date, system: str | None) -> Iterator[ListFile]:
    """For a caller that puts the file's name before a fault itself."""
    with ExitStack() as stack:
        try:
            stream, inner_name = file, ""
            if _head(file).startswith(b"PK"):
                archive = stack.enter_context(zipfile.ZipFile(file))
                member = _list_in(archive)
                stream, inner_name = stack.enter_context(open_zip_member(archive, member)), member.filename
                with suppress(ValueError):
                    written = datetime.date(*member.date_time[:3])
            reader = _reader(_head(stream))
            if reader is None:
                raise BadInput(NOT_A_LIST)
            reading = reader(stream, lambda: system or _speed_in(inner_name, name))
            month = reading.month or (_supplement_month(f"{name} {inner_name}") if reading.list == USCHESS else None)
            yield ListFile(name, month or written, bool(month), reading)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
            raise BadInput(f"the zip is damaged or was cut short ({error}). Download or copy it again") from error


def _head(stream: IO[bytes]) -> bytes:
    head = stream.read(HEAD_BYTES)
    stream.seek(0)
    return head


def _list_in(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    """The largest list in the zip, which may also hold a readme or an index."""
    for member in sorted(zip_members(archive), key=lambda each: -each.file_size)[:MOST_MEMBERS]:
        if member.header_offset < 0:
            raise zipfile.BadZipFile("its table of contents points outside it")
        if member.file_size > MAX_LIST_BYTES:
            raise BadInput(f"it unpacks to more than {MAX_LIST_BYTES // 10**9} GB")
        with open_zip_member(archive, member) as stream:
            if _reader(stream.read(HEAD_BYTES)):
                return member
    raise BadInput(NOT_A_LIST)


def _reader(head: bytes) -> Reader | None:
    if uschess.is_dbase(head):
        return lambda stream, _: uschess.read_dbase(stream, head)
    encoding, text = encoding_of(head), head_text(head)
    if is_fide_xml(text):
        return lambda stream, ask_speed: fide.read_xml(stream, encoding, text, ask_speed)
    if is_fide_text(text):
        return lambda stream, ask_speed: fide.read_text(stream, encoding, ask_speed)
    if uschess.is_text(text):
        return lambda stream, _: uschess.read_text(stream, encoding, text)
    return None


def _speed_in(*names: str) -> str:
    named = [system for system, speed in SPEEDS[FIDE].items() if any(speed in name.lower() for name in names)]
    if len(named) != 1:
        raise BadInput("it has one rating a player, and does not say which", code=WHICH_SPEED)
    return named[0]


def _supplement_month(names: str) -> datetime.date | None:
    match = re.search(r"ALLRTG(\d\d)(0[1-9]|1[0-2])", names, re.IGNORECASE)
    return datetime.date(2000 + int(match[1]), int(match[2]), 1) if match else None
