import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import click
from waitress.server import create_server

from tdtool.errors import BadInput
from tdtool.outside.networks import LOOPBACK
from tdtool.store.settings import default_data_folder
from tdtool.web.app import MAX_REQUEST_BYTES, create_app

# A save gives up its turn at every call to SQLite. At Python's 5 ms, each would wait that long for a page being drawn.
THREAD_TURN_SECONDS = 0.001


@click.command()
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for databases and backups.  [default: your user data folder]",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8642, show_default=True, help="0 picks a free port.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(data: Path | None, port: int, no_browser: bool) -> None:
    """Start the app and open it in the browser."""
    folder = (data or default_data_folder()).resolve()
    with _listen(port) as listener:
        app = create_app(folder)
        # A page of a large event makes many objects, and searching all of tdtool for cycles took a fifth of its time.
        gc.freeze()
        sys.setswitchinterval(THREAD_TURN_SECONDS)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            app,
            sockets=[listener],
            threads=8,
            max_request_body_size=4 * MAX_REQUEST_BYTES,
            recv_bytes=1 << 18,  # at waitress's 8 kB a turn, receiving a rating list would hold up other requests
        )
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        click.echo(f"tdtool is running at {address}")
        click.echo(f"Its data is in {folder}. Press Ctrl+C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        # Being told to stop ends the child processes as Ctrl+C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with (
            closing(app.extensions["second opinions"]),
            closing(app.extensions["library"]),
            closing(app.extensions["simulations"]),
            suppress(KeyboardInterrupt),
        ):
            server.run()


def _listen(port: int) -> socket.socket:
    # Bound here because waitress asks for SO_REUSEADDR, with which Windows lets two programs share a port.
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is in use. If tdtool is already running, open http://{LOOPBACK}:{port}; "
                "otherwise choose another with --port."
            ) from error
        raise BadInput(f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}.") from error
