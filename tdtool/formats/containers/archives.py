"""The files inside a zip, gzip, bzip2, xz or zstd archive."""

import io
import re
import sys
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePosixPath
from typing import IO, Protocol

from tdtool.errors import BadInput
from tdtool.formats.containers.text import decode
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.pgn.text import is_pgn
from tdtool.formats.reading import refuse_oversized, refuse_oversized_unpacked
from tdtool.tournament.notation import listing
from tdtool.tournament.values import tidy

MAX_FILES = 10_000
MOST_CHOICES = 50
MAX_DEPTH = 3
CHUNK = 1 << 20
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# Parts by which an office document is known: it is a zip too, but one file to its user.
DOCUMENT_PARTS = re.compile(r"\[Content_Types\]\.xml|mimetype|content\.xml|xl/.*|Index/.*\.iwa|Index\.zip")
TOURNAMENT_PART = "tdtool-tournament.json"  # in a .tdtool file, beside databases
CLUTTER = re.compile(r"(.*/)?(__MACOSX/.*|\.[^/]*|~\$[^/]*|Thumbs\.db|desktop\.ini)", re.IGNORECASE | re.DOTALL)
SAVED_PAGE = re.compile(rb"(?:[\w-]+:.*\n|[ \t].*\n)*?Content-Type: ?multipart/related", re.IGNORECASE)
NO_TABLE = re.compile(rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8")
DAMAGED = "the archive is damaged or was cut short. Download or copy it again"

Files = list[tuple[str, bytes]]


class Stream(Protocol):
    def read(self, size: int, /) -> bytes: ...


def unpacked(data: bytes, filename: str) -> Files:
    """The name and bytes of each file inside, in the archive's order. What is no archive, or a workbook, is itself."""
    refuse_oversized(data)
    try:
        files = _Unpacking().files(data, filename, MAX_DEPTH)
    except BadInput:
        raise
    except Exception as error:  # each packer has errors of its own
        raise BadInput(DAMAGED) from error
    if not files:
        raise BadInput("the archive is empty")
    return files


def one_file(data: bytes, filename: str, inquiry: Inquiry) -> tuple[str, bytes]:
    """The file to be read. Files of games are read as one; among others the director chooses."""
    files = unpacked(data, filename)
    games = [inner for _, inner in files if has_games(inner)]
    if len(games) > 1:
        # Each may be in another encoding.
        joined = (filename, "\n\n".join(decode(each, inquiry) for each in games).encode())
        files = [joined, *(file for file in files if not has_games(file[1]))]
    files.sort(key=lambda file: (bool(NO_TABLE.match(file[1])), -len(file[1])))
    choices = {str(place): tidy(name) for place, (name, _) in enumerate(files[:MOST_CHOICES], start=1)}
    text = f"The archive holds more than one file: {listing(choices.values())}."
    name, inner = files[int(inquiry.ask("file", text, choices, "1")) - 1 if files[1:] else 0]
    if not has_games(inner):
        refuse_oversized(inner)
    return name, inner


def has_games(data: bytes) -> bool:
    return is_pgn(data[:4_000].decode("ascii", "ignore").replace("\0", ""))


class _Unpacking:
    """Counts what really comes out, whatever sizes the archive states."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def files(self, data: bytes, name: str, depth: int) -> Files:
        inside = self._members(data) if data.startswith(ZIP) else self._uncompressed(data, name)
        if inside is None:
            return [(name, data)]
        if not depth:
            raise BadInput(f"it has archives more than {MAX_DEPTH} deep inside each other")
        return [file for inner_name, inner in inside for file in self.files(inner, inner_name, depth - 1)]

    def _members(self, data: bytes) -> Files | None:
        # The first part's name tells a workbook that was cut short, and has lost its table of contents.
        first = data[30 : 30 + int.from_bytes(data[26:28], "little")].decode("latin-1")
        if DOCUMENT_PARTS.fullmatch(first) or first.startswith(("docProps/", "_rels/")):
            return None
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if any(map(DOCUMENT_PARTS.fullmatch, archive.namelist())):
                return None
            members = zip_members(archive)
            members = [each for each in members if each.filename == TOURNAMENT_PART] or members
            self._files += len(members)
            if self._files > MAX_FILES:
                raise BadInput(f"it holds more than {MAX_FILES:,} files")
            self._bytes += sum(each.file_size for each in members)
            refuse_oversized_unpacked(self._bytes)
            return [(each.filename, zip_member(archive, each.filename)) for each in members]

    def _uncompressed(self, data: bytes, name: str) -> Files | None:
        if SAVED_PAGE.match(data, 0, 4_000):
            return [(name, _saved_page(data))]
        opener = unpacker(data)
        if opener is None:
            return None
        plain = re.sub(r"(?i)\.(gz|gzip|bz2|xz|zst|zstd)$", "", PurePosixPath(name).name)
        return [(plain, self._read(opener(io.BytesIO(data))))]

    def _read(self, stream: Stream) -> bytes:
        whole = io.BytesIO()
        while chunk := stream.read(CHUNK):
            self._bytes += whole.write(chunk)
            refuse_oversized_unpacked(self._bytes)
        return whole.getvalue()


def unpacker(start: bytes) -> Callable[[IO[bytes]], Stream] | None:
    """What reads a compressed file that begins so."""
    return next((opener for mark, opener in PACKERS.items() if re.match(mark, start)), None)


def zip_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = [each for each in archive.infolist() if not each.is_dir() and not CLUTTER.fullmatch(each.filename)]
    if any(each.flag_bits & 1 for each in members):
        raise BadInput("the zip has a password. Unpack it and choose the file inside")
    return members


def open_zip_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile unpacks the rarer methods without a limit on what one read gives.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput("the zip is packed in an unusual way. Unpack it and choose the file inside")
    return archive.open(member)


def zip_member(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than the size that the zip states: if that is a lie, the checksum fails."""
    member = archive.getinfo(name)
    with open_zip_member(archive, member) as stream:
        return stream.read(member.file_size + 1)


def _saved_page(data: bytes) -> bytes:
    """The pages in a “single file web page” (MHTML), which is built like an email."""
    from email import message_from_bytes

    pages = []
    for part in message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            with suppress(LookupError, ValueError):
                page = page.decode(part.get_content_charset("utf-8")).encode()
            pages.append(page)
    return b"\n".join(pages)


def _gzip(file: IO[bytes]) -> Stream:
    import gzip

    return gzip.GzipFile(fileobj=file)


def _bzip2(file: IO[bytes]) -> Stream:
    import bz2

    return bz2.BZ2File(file)


def _xz(file: IO[bytes]) -> Stream:
    import lzma

    return lzma.LZMAFile(file)


def _zstd(file: IO[bytes]) -> Stream:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    return zstd.ZstdFile(file)


PACKERS: dict[bytes, Callable[[IO[bytes]], Stream]] = {
    rb"\x1f\x8b": _gzip,
    rb"BZh[1-9](1AY&SY|\x17rE8P\x90)": _bzip2,
    rb"\xfd7zXZ\x00": _xz,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": _zstd,  # Lichess's files begin with a frame to be skipped
}
