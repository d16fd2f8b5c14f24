"""A stand-in for the host of Stockfish's releases, with archives laid out as its makers' are."""

import hashlib
import io
import shlex
import sys
import tarfile
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from tdtool.actions.engine_install import EngineInstaller
from tdtool.outside import find_stockfish
from tdtool.outside.stockfish_release import Build, Release
from tdtool.web.app import create_app
from tests.reviewing import real_stockfish

TAR, ZIP = "stockfish-linux-x86-64-universal.tar.gz", "stockfish-windows-x86-64-universal.zip"
PROGRAMS = {
    TAR: "stockfish/stockfish-linux-x86-64-universal",
    ZIP: "stockfish/stockfish-windows-x86-64-universal.exe",
}


def packed(archive, files):
    content = io.BytesIO()
    if archive == ZIP:
        with zipfile.ZipFile(content, "w") as zipped:
            for name, data in files.items():
                zipped.writestr(name, data)
    else:
        with tarfile.open(fileobj=content, mode="w:gz") as tar:
            for name, data in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(data)
                tar.addfile(member, io.BytesIO(data))
    return content.getvalue()


class Host(ThreadingHTTPServer):
    """Redirects, as GitHub does, and sends a file in two halves: the second only while `flowing` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files, self.downloads = {}, []
        self.halfway, self.flowing = threading.Event(), threading.Event()
        self.flowing.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def publish(self, archive, content):
        self.files[archive] = content
        return Build(archive, len(content), hashlib.sha256(content).hexdigest())

    def __exit__(self, *_):
        self.flowing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, (folder, _, name) = self.server, urlsplit(self.path).path.rpartition("/")
        if name not in host.files:
            return self.send_error(404)
        self.send_response(200 if folder else 302)
        self.send_header("Location", f"/assets/{name}")
        self.end_headers()
        if folder:
            host.downloads.append(name)
            content = host.files[name]
            self.wfile.write(content[: len(content) // 2])
            host.halfway.set()
            host.flowing.wait()
            with suppress(ConnectionError):
                self.wfile.write(content[len(content) // 2 :])
        return None

    def log_message(self, *_):
        pass


class BareComputer:
    """tdtool on a computer without an engine. What it downloads is a script that starts the real Stockfish."""

    def __init__(self, folder, host, monkeypatch):
        if sys.platform == "win32":
            pytest.skip("Windows cannot start a script as a program")
        self.folder, self.host = folder, host
        self.stockfish = f"#!/bin/sh\nexec {shlex.quote(str(real_stockfish()))}\n".encode()
        monkeypatch.delenv(find_stockfish.VARIABLE, raising=False)
        monkeypatch.setattr(find_stockfish, "_usual_places", list)
        monkeypatch.setenv("no_proxy", "*")
        self.app = create_app(folder)

    def build(self, archive=TAR, program=None, **more):
        files = {PROGRAMS[archive]: program or self.stockfish, "stockfish/Copying.txt": b"GPL", **more}
        return self.host.publish(archive, packed(archive, files))

    def offer(self, *builds):
        release = Release("Stockfish 19", self.host.address, builds)
        self.app.extensions["engine installer"] = EngineInstaller(self.folder, release)

    def files(self):
        """What installing has left in the data folder, once it has ended."""
        for thread in threading.enumerate():
            if thread.name == "install Stockfish":
                thread.join()
        found = (path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*"))
        return sorted(name for name in found if ".sqlite" not in name and name != "page-secret")
