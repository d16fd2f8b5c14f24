"""Seeing which files Python opens, which programs it starts and where it connects to, through its audit hooks."""

import sys
from contextlib import contextmanager
from functools import cache

WATCHED = {"open", "subprocess.Popen", "os.mkdir", "os.listdir", "os.scandir", "sqlite3.connect", "socket.connect"}
_watchers = []


@contextmanager
def watching(watcher):
    """`watcher` gets each event's name and arguments."""
    _install()
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


@cache
def _install():
    """A hook can never be removed."""

    def hook(name, arguments):
        if _watchers and name in WATCHED:
            _watchers[-1](name, arguments)

    sys.addaudithook(hook)
