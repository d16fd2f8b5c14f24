"""Importing FIDE's list from its text file, and searching it."""

import itertools
import shutil
from functools import partial

from tdtool.actions.list_search import search
from tdtool.formats.official_lists.files import open_list
from tdtool.store.list_building import build
from tdtool.store.lists import ListStore
from tests.benchmarks.case import Case
from tests.benchmarks.kept import keep
from tests.benchmarks.made_up_list import list_file
from tests.benchmarks.peers import by_sqlite_utils
from tests.made_up_lists import COMBINED, DAY

PLAYERS = 50_000
# The beginnings of the commonest names, and one that nobody has.
QUESTIONS = ("ma", "ku", "mar", "kumar", "kumar m", "ma ka", "mohammad kumar", "kuma moha", "garcia maria", "zzyzx")


def inputs(folder, players):
    if not (folder / "list.txt").exists():
        list_file(folder, players, "txt").rename(folder / "list.txt")
    edges = itertools.pairwise([0, *itertools.accumulate(width for _, _, width in COMBINED)])
    keep(folder, "columns", {column[0]: slice(*edge) for column, edge in zip(COMBINED, edges, strict=True)})


def build_list(folder):
    """What the import's child process does."""
    shutil.rmtree(folder / "list", ignore_errors=True)
    store = ListStore(folder / "list")
    store.folder.mkdir(parents=True, exist_ok=True)
    with (folder / "list.txt").open("rb") as stream, open_list(stream, "list.txt", DAY, None) as file:
        count = build(store.folder / "new", None, file, int, float)
        store.swap_in(file.reading.list, store.folder / "new")
    return count


def import_list(folder, _size, timed):
    return timed(lambda: build_list(folder))


def search_list(folder, _size, timed):
    if not (folder / "list").exists():
        build_list(folder)
    store = ListStore(folder / "list")
    return [bool(found) for found, _ in timed(lambda: [search(store, text, home="NOR") for text in QUESTIONS])]


def case(name, title, ours, peer):
    return Case(name, title, PLAYERS, "players", inputs, ours, peer, "sqlite-utils with FTS5")


CASES = [
    case("list-import", "Import an official list", import_list, by_sqlite_utils.import_list),
    case("list-search", "Search it ten times", search_list, partial(by_sqlite_utils.search_list, QUESTIONS)),
]
