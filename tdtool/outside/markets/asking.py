"""Asking a market's API while a page waits: no retries, and a limit on the time for all requests together."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request

from tdtool.errors import BadInput
from tdtool.formats.markets import LARGEST_REPLY
from tdtool.outside.internet import (
    PART_BYTES,
    USER_AGENT,
    DownloadTrouble,
    Site,
    in_plain_words,
    json_object,
    web_opener,
)

SILENT_SECONDS, LONGEST_SECONDS = 8, 45
MOST_PAGES = 20

Reply = dict[str, Any]


class MarketAsker:
    def __init__(self, title: str) -> None:
        self._title, self._deadline = title, time.monotonic() + LONGEST_SECONDS

    def find(self, site: Site, path: str, **query: object) -> Reply | None:
        """None for a 404."""
        address = site.address + path + f"?{urlencode(query)}" * bool(query)
        headers, begun, data = {"User-Agent": USER_AGENT, "Accept": "application/json"}, False, b""
        try:
            with web_opener().open(Request(address, headers=headers), timeout=SILENT_SECONDS) as answer:
                begun = True
                while part := answer.read1(PART_BYTES):
                    data += part
                    if len(data) > LARGEST_REPLY or time.monotonic() > self._deadline:
                        raise DownloadTrouble(f"{self._title}'s answers are too slow or too long. Try again later.")
        except (OSError, HTTPException, ValueError) as error:
            trouble, status = in_plain_words(error, self._title, begun), isinstance(error, HTTPError) and error.code
            if status == 404:
                return None
            slower = f"{self._title} asks tdtool to slow down. Try again in a minute."
            raise DownloadTrouble(slower if status == 429 else trouble) from error
        with self.reading():
            return _reply_in(data)

    def get(self, site: Site, path: str, **query: object) -> Reply:
        if (reply := self.find(site, path, **query)) is None:
            raise DownloadTrouble(f"{self._title} does not know this market any more.")
        return reply

    def pages(
        self, site: Site, path: str, cursor_in: Callable[[Reply], object], most: int = MOST_PAGES, **query: object
    ) -> Iterator[Reply]:
        """Only the lack of a cursor ends them: a page may be short, or empty."""
        cursors: list[object] = []
        for _ in range(most):
            yield (reply := self.get(site, path, **query, **({"cursor": cursors[-1]} if cursors else {})))
            if not (cursor := cursor_in(reply)) or cursor in cursors:
                return
            cursors.append(cursor)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A reply that cannot be read is no fault of the user's input."""
        try:
            yield
        except BadInput as error:
            raise DownloadTrouble(f"{self._title}'s answer was not understood: {error}.") from error


def _reply_in(data: bytes) -> Reply:
    if (reply := json_object(data)) is None:
        raise BadInput("it is no JSON object, or was cut short. Sign in to the Wi-Fi if it asks for that")
    return reply
