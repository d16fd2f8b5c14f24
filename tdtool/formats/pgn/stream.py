"""A PGN file of any size as texts of whole games, a few megabytes at a time."""

import codecs
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from tdtool.errors import BadInput
from tdtool.formats.containers.archives import DAMAGED, ZIP, Stream, has_games, open_zip_member, unpacker, zip_members
from tdtool.formats.containers.text import decode, wide_or_marked_encoding
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.reading import MAX_BYTES

PART_BYTES = 4_000_000
HEAD_BYTES = 4_000
# Where a game surely ends, the surest first: a result before tags, the usual first tag, a result before a first move.
CUTS = [
    re.compile(rb'(?:1-0|0-1|1/2|\*)\s*[\r\n](?=\[\w+ ")'),
    re.compile(rb'[^\]\s]\s*[\r\n](?=\[Event ")'),
    re.compile(rb"(?:1-0|0-1|1/2|\*)[ \t]*[\r\n]\s*(?=1\.)"),
]


@dataclass(frozen=True, slots=True)
class Part:
    """`member` names its file inside a zip. `line` is its first one there."""

    text: str
    member: str = ""
    line: int = 1


def parts_of(file: IO[bytes], inquiry: Inquiry) -> Iterator[Part]:
    """The file may be packed. In a zip, what is no PGN is passed over."""
    try:
        if not (start := _start_of(file)).startswith(ZIP):
            yield from _parts(_unpacked(file, start), "", inquiry)
            return
        with zipfile.ZipFile(file) as archive:
            for member in zip_members(archive):
                with open_zip_member(archive, member) as inner:
                    start = _start_of(inner)
                    if ".pgn" in member.filename.lower() or has_games(start):
                        yield from _parts(_unpacked(inner, start), member.filename, inquiry)
    except (BadInput, MemoryError):
        raise
    except Exception as error:  # each packer has errors of its own
        raise BadInput(
            f"it cannot be read ({error.strerror})"
            if getattr(error, "errno", 0) and isinstance(error, OSError)
            else DAMAGED
        ) from error


def _start_of(file: IO[bytes]) -> bytes:
    start = file.read(HEAD_BYTES)
    file.seek(0)
    return start


def _unpacked(file: IO[bytes], start: bytes) -> Stream:
    opener = unpacker(start)
    return opener(file) if opener else file


def _parts(stream: Stream, member: str, inquiry: Inquiry) -> Iterator[Part]:
    line = 1
    for data in _whole_games(_narrow(stream)):
        text = decode(data, inquiry)
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        yield Part(text if text.isascii() else unicodedata.normalize("NFC", text), member, line)
        line += text.count("\n")


def _narrow(stream: Stream) -> Iterator[bytes]:
    """The stream in blocks, with UTF-16 and UTF-32 turned into UTF-8, in which games can be told apart."""
    block = stream.read(PART_BYTES)
    encoding = wide_or_marked_encoding(block)
    decoder = codecs.getincrementaldecoder(encoding)("replace") if encoding and encoding != "utf-8-sig" else None
    if not decoder:
        decode(block[:HEAD_BYTES])  # refuses what is no text before more of it is read
    while block:
        yield decoder.decode(block).encode() if decoder else block
        block = stream.read(PART_BYTES)


def _whole_games(blocks: Iterator[bytes]) -> Iterator[bytes]:
    held = b""
    for block in blocks:
        held += block
        if len(held) >= PART_BYTES and (cut := _last_cut(held)):
            yield held[:cut]
            held = held[cut:]
        elif len(held) > MAX_BYTES:
            raise BadInput(f"it has {MAX_BYTES // 1_000_000} MB of text in which no game ends")
    yield held


def _last_cut(data: bytes) -> int:
    for tail in (len(data) // 50, len(data)):
        for pattern in CUTS:
            if ends := [found.end() for found in pattern.finditer(data, len(data) - tail)]:
                return ends[-1]
    return 0
