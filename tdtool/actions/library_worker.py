"""The child process that imports a file: its order is a line of JSON on stdin, its reports are lines on stdout.

If tdtool is killed meanwhile, the next report cannot be written, and that ends this process too.
"""

from contextlib import closing
from pathlib import Path

from tdtool.actions.library_import import import_file
from tdtool.actions.workers import report, serve
from tdtool.store.library import LibraryStore


def work(folder: str, upload: str, name: str) -> None:
    with closing(LibraryStore(Path(folder))) as store:
        imported = import_file(store, Path(upload), name, lambda _, share, games: report(share=share, games=games))
    report(summary=imported.summary, warnings=imported.warnings)


if __name__ == "__main__":
    serve(work)
