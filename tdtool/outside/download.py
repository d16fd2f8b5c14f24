"""Fetching a file whose size and digest are known beforehand."""

import hashlib
import time
from collections.abc import Callable, Generator
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import Request

from tdtool.outside.internet import PART_BYTES, SILENT_SECONDS, USER_AGENT, DownloadTrouble, in_plain_words, web_opener

LONGEST_SECONDS = 2 * 3600.0


def download(address: str, target: Path, size: int, sha256: str, arrived: Callable[[int], None]) -> None:
    """Returns only if `target` holds the very file; otherwise the caller removes it. `size` is also the cap.

    `arrived` hears the bytes so far, and may raise to stop the download. An OSError is the disk's, never the network's.
    """
    if not sha256:
        raise DownloadTrouble("No digest is known for this download, so it could not be checked.")
    digest, deadline = hashlib.sha256(), time.monotonic() + LONGEST_SECONDS
    with target.open("wb") as file, closing(_parts(address)) as parts:
        for part in parts:
            if file.tell() + len(part) > size:
                raise DownloadTrouble("The download is larger than the file that its makers published.")
            if time.monotonic() > deadline:
                raise DownloadTrouble("The download took too long. Try again on a faster connection.")
            file.write(part)
            digest.update(part)
            arrived(file.tell())
        if file.tell() < size:
            raise DownloadTrouble(
                f"The download ended early, at {file.tell() * 100 // size}%. Check the connection, sign in to the "
                "Wi-Fi if it asks for that, and try again."
            )
    if digest.hexdigest() != sha256:
        raise DownloadTrouble("The download is not the file that its makers published: its SHA-256 digest differs.")


def _parts(address: str) -> Generator[bytes]:
    host, begun = address, False
    try:
        host = urlsplit(address).hostname or address
        request = Request(address, headers={"User-Agent": USER_AGENT})
        with web_opener().open(request, timeout=SILENT_SECONDS) as response:
            begun = True
            while part := response.read1(PART_BYTES):
                yield part
    except (OSError, HTTPException, ValueError) as error:
        raise DownloadTrouble(in_plain_words(error, host, begun)) from error
