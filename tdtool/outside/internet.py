"""What downloads, the game sites and the markets share: a connection, and plain words for its failures."""

import json
import os
import ssl
from dataclasses import dataclass, field
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import HTTPSHandler, OpenerDirector, build_opener

import truststore

from tdtool import __version__
from tdtool.errors import TdtoolError

USER_AGENT = f"tdtool/{__version__}"
SILENT_SECONDS = 30.0
PART_BYTES = 1 << 18


@dataclass
class Site:
    """`variable` can name another address, such as a stand-in's. A pause outlasts the fetch that earned it."""

    title: str
    usual_address: str
    variable: str
    not_before: float = field(default=0, compare=False)

    @property
    def address(self) -> str:
        return os.environ.get(self.variable, self.usual_address).rstrip("/")


class DownloadTrouble(TdtoolError):
    code = "download_trouble"


def web_opener() -> OpenerDirector:
    """Built each time, because an opener reads the system's proxy once and a laptop changes networks."""
    return build_opener(HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)))


def in_plain_words(error: Exception, host: str, begun: bool) -> str:
    if isinstance(error, HTTPError):
        error.close()
        return f"{host} refused the download (error {error.code}). Try again later, or on another network."
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {host} could not be verified. Check this computer's date, and sign in to the Wi-Fi "
            "if it asks for that."
        )
    if isinstance(cause, FileNotFoundError):
        return f"There is no file at {host}."
    if begun:
        return "The download broke off. Check the connection and try again."
    return f"{host} could not be reached. Check that this computer is on the internet, and try again."


def json_object(data: bytes) -> dict[str, Any] | None:
    """None for anything else, such as a Wi-Fi's sign-in page."""
    try:
        found = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
