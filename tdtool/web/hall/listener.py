"""A waitress server that can be closed again, and that no crowd of phones can fill up."""

import errno
import logging
import socket
import sys
import threading
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from tdtool.errors import BadInput
from tdtool.store.hall import LAST_PORT

PORTS_TRIED = 10
PORT_TAKEN = (errno.EADDRINUSE, 10013)  # the second is Windows's answer for a port that it has reserved
MAX_BODY_BYTES = 2048
# select() takes 512 sockets on Windows. Elsewhere it takes none numbered 1,024 or more, nor does the director's server.
MAX_CONNECTIONS, OPEN_FILES, FILES_FOR_THE_REST = 400, 1024, 156
# Windows reads its SOMAXCONN as "as many as you can"; other systems cut the number down to their own limit.
BACKLOG = max(2048, socket.SOMAXCONN)
PATIENCE_SECONDS, PATIENCE_WHEN_FULL, SWEEP_SECONDS = 15.0, 1.0, 0.2
LONGEST_STANDSTILL = 0.25


class RightOfWay:
    """Python runs one thread at a time, so the hall stands still for a moment while the director is answered."""

    def __init__(self) -> None:
        self._free, self._until = threading.Event(), 0.0

    def claim(self) -> None:
        self._until = time.monotonic() + LONGEST_STANDSTILL
        self._free.clear()

    def release(self) -> None:
        self._free.set()

    def give_way(self) -> None:
        if (left := self._until - time.monotonic()) > 0:
            self._free.wait(left)


class _LastAnswer(WSGITask):
    """A phone would keep its connection for minutes. WSGI forbids the app to say "Connection: close" itself."""

    def build_response_header(self) -> bytes:
        self.set_close_on_finish()
        return super().build_response_header()


class _OneRequest(HTTPChannel):
    task_class = _LastAnswer


def bind(address: str, port: int) -> socket.socket:
    """To that port, or else to the next that is free."""
    ports = range(port, min(port + PORTS_TRIED, LAST_PORT + 1))
    for each in ports:
        try:
            return socket.create_server((address, each))
        except OSError as error:
            if error.errno not in PORT_TAKEN:
                raise BadInput(f"Cannot listen on {address}: {error.strerror}.") from error
    raise BadInput(f"Ports {ports[0]} to {ports[-1]} are all in use. Choose another port.")


class Listener:
    """Serves on `bound` from now until `close`."""

    def __init__(self, app: WSGIApplication, bound: socket.socket, director: RightOfWay) -> None:
        def after_the_director(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            director.give_way()
            return app(environ, start_response)

        self._director = director
        self._sockets: dict[int, Any] = {}
        self._limit = _connections_allowed()
        server = create_server(
            after_the_director,
            map=self._sockets,
            sockets=[bound],
            threads=2,  # more would only take turns from the director
            backlog=BACKLOG,
            connection_limit=self._limit,
            max_request_body_size=MAX_BODY_BYTES,
            max_request_header_size=16_384,
            log_socket_errors=False,  # phones walk out of range
        )
        assert isinstance(server, BaseWSGIServer)
        server.channel_class = _OneRequest
        # A queue and a full house are no news in a hall.
        server.logger = server.task_dispatcher.queue_logger = quiet = logging.getLogger(__name__)
        quiet.setLevel(logging.ERROR)
        self._server, self._closing = server, threading.Event()
        self._thread = threading.Thread(target=self._run, name="hall", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """When this returns, the port and every connection are closed, and no request is being worked on."""
        self._closing.set()
        self._thread.join()

    def _run(self) -> None:
        try:
            next_sweep = 0.0
            while not self._closing.is_set():
                self._director.give_way()
                wasyncore.loop(SWEEP_SECONDS, map=self._sockets, count=1)
                if time.monotonic() >= next_sweep:
                    self._drop_the_silent()
                    next_sweep = time.monotonic() + SWEEP_SECONDS
        finally:
            self._server.task_dispatcher.shutdown()
            wasyncore.close_all(self._sockets)

    def _drop_the_silent(self) -> None:
        """Browsers open spare connections and say nothing on them. Those must not keep others waiting."""
        now, full = time.time(), len(self._sockets) >= self._limit
        for channel in [each for each in self._sockets.values() if isinstance(each, HTTPChannel) and not each.requests]:
            if channel.total_outbufs_len:
                overdue = now - channel.last_activity > PATIENCE_SECONDS
            else:
                overdue = now - channel.creation_time > (PATIENCE_WHEN_FULL if full else PATIENCE_SECONDS)
            if overdue:
                channel.handle_close()


def _connections_allowed() -> int:
    """macOS gives a program 256 open files unless it asks for more, and the databases must never go short."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:
        soft = min(OPEN_FILES, hard) if hard >= 0 else OPEN_FILES
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return min(MAX_CONNECTIONS, max(soft - FILES_FOR_THE_REST, soft // 4))
    return MAX_CONNECTIONS
