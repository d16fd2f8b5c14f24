"""`tdtool serve`. The app is imported late: a second launch needs none of it, and the data's check runs meanwhile."""

import _thread
import errno
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import click

from tdtool.errors import BadInput, TdtoolError
from tdtool.outside.networks import LOOPBACK
from tdtool.store.data_folder import LOG, AlreadyRunning, Claim, default_data_folder
from tdtool.store.soundness import has_sound_tournaments
from tdtool.store.trouble import TOURNAMENTS

USUAL_PORT = 8642
OTHER_PORTS = range(18642, 18662)  # away from the hall's, which follow the usual one
# A save gives up its turn at every call to SQLite. At Python's 5 ms, each would wait that long for a page being drawn.
THREAD_TURN_SECONDS = 0.001
LAST_PAGE_SECONDS = 0.5  # for the page that says that tdtool has stopped, and its style sheet
LOG_BYTES = 1_000_000

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for databases and backups.  [default: your user data folder]",
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=USUAL_PORT, show_default=True, help="0 picks a free port."
)


@click.command()
@data_option
@port_option
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--no-terminal", is_flag=True, help="As the shortcut starts it: trouble is shown in the browser.")
def serve(data: Path | None, port: int, no_browser: bool, no_terminal: bool) -> None:
    """Start the app and open it in the browser, or open the one that is running."""
    folder = (data or default_data_folder()).resolve()
    try:
        with closing(Claim(folder)) as claim, _listen(port, or_another=no_terminal) as listener:
            _run(folder, claim, listener, port, browser=not no_browser)
    except AlreadyRunning as running:
        click.echo(f"{running}, with the data in {folder}.")
        if not no_browser:
            webbrowser.open(running.address)
    except Exception as error:
        if no_terminal:
            from tdtool.outside.last_words import show_in_browser

            show_in_browser(str(error) if isinstance(error, TdtoolError) else f"{error!r}. Try installing it again.")
        raise


def _run(folder: Path, claim: Claim, listener: socket.socket, wanted_port: int, *, browser: bool) -> None:
    with ThreadPoolExecutor(1) as beside:
        sound = beside.submit(has_sound_tournaments, folder / TOURNAMENTS)
        from waitress.server import create_server

        from tdtool.web.door import Door
        from tdtool.web.frame import MAX_REQUEST_BYTES

    def stop() -> None:
        claim.withdraw()  # a launch from now on waits for its turn
        threading.Timer(LAST_PAGE_SECONDS, _thread.interrupt_main, [signal.SIGTERM]).start()

    _keep_log(folder / LOG)
    port = listener.getsockname()[1]
    address, notices = f"http://{LOOPBACK}:{port}", []
    if wanted_port not in (0, port):
        notices.append(f"Another program has port {wanted_port}, so tdtool is at {address} this time.")
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    # Being told to stop ends the child processes and takes the last backup, as Ctrl+C does.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(Door(folder, sound=sound.result(), notices=notices, stop=stop)) as door:
        server = create_server(
            door,
            sockets=[listener],
            threads=8,
            max_request_body_size=4 * MAX_REQUEST_BYTES,
            recv_bytes=1 << 18,  # at waitress's 8 kB a turn, receiving a rating list would hold up other requests
        )
        claim.announce(port)
        click.echo(f"tdtool is running at {address}")
        click.echo(f"Its data is in {folder}. Press Ctrl+C to stop.")
        if door.needs_rescue:
            click.echo(f"{TOURNAMENTS} is damaged or gone. That page offers the latest good backup.", err=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        try:
            server.run()
        finally:
            claim.withdraw()
            listener.close()


def _listen(port: int, *, or_another: bool) -> socket.socket:
    # Bound here because waitress asks for SO_REUSEADDR, with which Windows lets two programs share a port.
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        for other in OTHER_PORTS if or_another else ():
            with suppress(OSError):
                return socket.create_server((LOOPBACK, other))
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is in use, by another program or by a tdtool with other data. "
                "Close that, or choose another port with --port."
            ) from error
        raise BadInput(f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}.") from error


class _Log(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk is told on the pages. The log has nothing to add."""


def _keep_log(path: Path) -> None:
    """Started from the shortcut, tdtool has no window for a fault's details."""
    handlers: list[logging.Handler] = [_Log(path, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)]
    handlers += [logging.StreamHandler()] if sys.stderr else []
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=handlers)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
