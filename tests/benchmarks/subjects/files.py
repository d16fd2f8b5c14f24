"""Reading and writing an event's files."""

from functools import cache, partial

from tdtool.formats.files import read_file
from tests.benchmarks.caches import forget_inputs
from tests.benchmarks.case import Case
from tests.benchmarks.kept import keep, kept
from tests.benchmarks.made_up import PLAYERS, swiss, written
from tests.benchmarks.peers import by_gacrux, spreadsheets


@cache
def inputs(folder, players):
    event = swiss(players)
    own, plain = written(event, "xlsx"), written(event, "csv")
    typed = [[int(cell) if cell.isdigit() else cell for cell in row] for row in spreadsheets.rows_of(plain)]
    files = {
        "event.trf": written(event, "trf"),
        "own.xlsx": own,
        "edited.xlsx": edited(own),
        "plain.csv": plain,
        "plain.xlsx": spreadsheets.bare_workbook([typed]),
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    keep(folder, "event", event)
    sheets = spreadsheets.cells_of(own)
    keep(folder, "cells", [[[None if cell == "" else cell for cell in row] for row in rows] for rows in sheets])


def edited(own):
    """With the first draw of round 1 turned into a win."""
    from tests.saved_events import repacked  # here, or what it loads would count as the sides' memory

    return repacked(own, lambda name, part: part.replace("½–½".encode(), b"1-0", name.endswith("/sheet3.xml")))


def read(name, folder, _size, timed):
    section = timed(lambda: read_file((folder / name).read_bytes(), name), before=forget_inputs).event.sections[0]
    numbers = section.numbers()
    return {(each.number, numbers[game.white], numbers[game.black]) for each in section.rounds for game in each.games}


def write(folder, _size, timed):
    event = kept(folder, "event")
    return spreadsheets.filled(timed(lambda: written(event, "xlsx")))


def case(name, title, *sides, **more):
    return Case(name, title, PLAYERS, "players", inputs, *sides, **more)


def workbook(name, title, file):
    peer = partial(spreadsheets.read_cells, file)
    return case(name, title, partial(read, file), peer, "calamine, cells only", same_answer=False)


def crosstable(kind, peer_name):
    sides = (partial(side, f"plain.{kind}") for side in (read, spreadsheets.read_crosstable))
    return case(f"crosstable-{kind}", f"Read a plain crosstable, {kind}", *sides, peer_name)


CASES = [
    case("trf", "Read TRF", partial(read, "event.trf"), by_gacrux.read, "gacrux"),
    case("workbook-write", "Write our workbook", write, spreadsheets.write, "openpyxl, cells only"),
    workbook("workbook-read", "Read our workbook", "own.xlsx"),
    workbook("workbook-edited", "Read it with a result edited", "edited.xlsx"),
    crosstable("xlsx", "calamine and a pattern"),
    crosstable("csv", "Python's csv and a pattern"),
]
