"""Why tdtool did not start, for a director who has no terminal to read it in."""

import html
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>tdtool did not start</title>
<main style="max-width: 40rem; margin: 20vh auto; font: 17px/1.5 system-ui, sans-serif">
<h1>tdtool did not start</h1><p>{message}</p></main></html>
"""


def show_in_browser(message: str) -> None:
    # A browser that is a snap or a flatpak cannot read the system's temporary folder, so the home folder goes first.
    for folder in (Path.home(), Path(tempfile.gettempdir())):
        with suppress(OSError):
            page = folder / "tdtool-did-not-start.html"
            page.write_text(PAGE.format(message=html.escape(message)), encoding="utf-8")
            webbrowser.open(page.as_uri())
            return
