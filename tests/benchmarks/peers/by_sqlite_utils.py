"""An official list in sqlite-utils, the plain way."""

import itertools

from sqlite_utils import Database

from tests.benchmarks.kept import kept


def build_list(folder):
    """Slices each line at the known columns, and indexes the names with FTS5."""
    db, places = Database(folder / "list.sqlite", recreate=True), kept(folder, "columns")
    with (folder / "list.txt").open(encoding="utf-8") as file, db.atomic():
        lines = itertools.islice(file, 1, None)
        db["players"].insert_all({name: line[place].strip() for name, place in places.items()} for line in lines)
    db["players"].enable_fts(["name"], tokenize="unicode61")
    return db["players"].count


def import_list(folder, _size, timed):
    return timed(lambda: build_list(folder))


def search_list(questions, folder, _size, timed):
    if not (folder / "list.sqlite").exists():
        build_list(folder)
    players = Database(folder / "list.sqlite")["players"]

    def search(text):
        return list(players.search(" ".join(f"{word}*" for word in text.split()), order_by="rating DESC", limit=30))

    return [bool(found) for found in timed(lambda: [search(text) for text in questions])]
