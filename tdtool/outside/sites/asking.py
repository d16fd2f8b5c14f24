"""Asking a game site as it wants to be asked: one request at a time, and a full minute's pause after a 429."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPException, HTTPResponse
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request

from tdtool.errors import BadInput, NotFound
from tdtool.outside.internet import (
    SILENT_SECONDS,
    USER_AGENT,
    DownloadTrouble,
    Site,
    in_plain_words,
    json_object,
    web_opener,
)

PAUSE_SECONDS = 60
LONGEST_PAUSE_SECONDS = 3600
MOST_TRIES = 4
LARGEST_ANSWER = 100_000_000
USER_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{1,29}")
CONTACT = re.compile(r"[\w.+-]{1,64}@[\w.-]{1,100}", re.ASCII)

# The oldest and the newest of what has been fetched, in a site's own measure of time, and then any gaps between them.
Bookmark = tuple[int, ...]


class Page(NamedTuple):
    """`bookmark` holds once this page and those before it are stored."""

    pgns: list[str]
    bookmark: Bookmark
    warning: str = ""


@dataclass(frozen=True)
class Asker:
    """`pause` waits for so many seconds. It and `arrived`, which hears of games, may raise to stop the fetch."""

    site: Site
    pause: Callable[[float], None]
    arrived: Callable[[int], None] = lambda _games: None
    contact: str = ""

    @contextmanager
    def opened(self, path: str, accept: str) -> Iterator[HTTPResponse]:
        """`NotFound`, with that code, for a 404 or a 410. Lichess blocks whoever leaves an answer open."""
        begun = False
        try:
            with self._answer(path, accept) as answer:
                begun = True
                yield answer
        except (OSError, HTTPException) as error:
            host = urlsplit(self.site.address).hostname or self.site.title
            raise DownloadTrouble(in_plain_words(error, host, begun)) from error

    def record(self, data: bytes) -> dict[str, Any]:
        if (record := json_object(data)) is None:
            raise self.unexpected()
        return record

    def unexpected(self) -> DownloadTrouble:
        return DownloadTrouble(
            f"{self.site.title}'s answer is not a list of games, or was cut short. Sign in to the Wi-Fi if it asks for "
            "that, and try again."
        )

    def _answer(self, path: str, accept: str) -> HTTPResponse:
        agent = f"{USER_AGENT} (a chess tournament program{f'; contact: {self.contact}' * bool(self.contact)})"
        request = Request(self.site.address + path, headers={"User-Agent": agent, "Accept": accept})
        for _ in range(MOST_TRIES):
            if (seconds := self.site.not_before - time.monotonic()) > 0:
                self.pause(seconds)
            try:
                answer: HTTPResponse = web_opener().open(request, timeout=SILENT_SECONDS)
                return answer
            except HTTPError as error:
                error.close()
                self._heed(error)
        raise DownloadTrouble(f"{self.site.title} keeps asking tdtool to slow down. Try again in an hour.")

    def _heed(self, error: HTTPError) -> None:
        if error.code in (404, 410):
            raise NotFound(
                f"{self.site.title} has no such user, or the account is closed.", code=str(error.code)
            ) from error
        if error.code == 403 and not self.contact:
            raise DownloadTrouble(f"{self.site.title} refused. It may want to know who asks: give an email address.")
        if error.code != 429:
            raise error
        asked = error.headers.get("Retry-After", "")
        seconds = min(int(asked[:9]), LONGEST_PAUSE_SECONDS) if asked.isdecimal() else 0
        self.site.not_before = time.monotonic() + max(PAUSE_SECONDS, seconds)


def checked_user(name: str) -> str:
    """A name, or the address of a profile."""
    name = re.sub(r"\A(?:\S*/(?:@|member)/|@)", "", name.strip()).rstrip("/")
    if not USER_NAME.fullmatch(name):
        raise BadInput(f"“{name[:40]}” is not a user name. One has 2 to 30 letters, digits, - and _.")
    return name


def checked_contact(address: str) -> str:
    if (address := address.strip()) and not CONTACT.fullmatch(address):
        raise BadInput(f"“{address[:60]}” is not an email address.")
    return address
