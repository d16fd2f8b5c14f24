"""The tournament as a static web site: the hall's pages, in a zip file."""

import datetime
import io
import zipfile

from tdtool.store.events import Stored
from tdtool.tournament.notation import date_text
from tdtool.web.hall.drawing import SITE_FILES, static_files
from tdtool.web.hall.pages import Pages


def site_zip(stored: Stored, now: datetime.datetime) -> bytes:
    pages = Pages(stored, exported=f"{date_text(now)}, {now:%H:%M}")
    files = {name: draw().encode() for name, draw in pages.drawers.items()} | static_files(SITE_FILES)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name, now.timetuple()[:6])
            member.external_attr = 0o100644 << 16  # a web server must be able to read what is unpacked
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
