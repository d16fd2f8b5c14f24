"""Every file of the corpus imports as it is and as people save it again, or is listed here with the reason."""

import csv
import io
import os
import re
import shutil
import subprocess
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from tdtool.errors import BadInput
from tdtool.formats.containers.sheets import is_workbook, read_text, read_workbook
from tdtool.formats.files import read_file
from tdtool.standings.table import standings
from tests.events import players_and_games
from tests.resaving import ways, workbook

WHOLE, LARGE = bool(os.environ.get("TDTOOL_TEST_WHOLE_CORPUS")), 50
NOT_TOURNAMENTS = {
    "**/README.md": "notes",
    "fide-ratings/*.csv": "published figures, with no names",
    "lichess/*.csv": "published figures, with no names",
    "lichess/*.json": "a game site's replies",
}
# The players, as the corpus's notes count them; the row of headings; the column of points.
SHEETS = {
    "chess-results-crosstable-top150.xlsx": (150, "Rk.", "Pts."),
    "chess-results-startlist-pt.xlsx": (47, "Nº.", None),
    "chess-results-swiss-crosstable.html": (38, "No.", "TB1"),
    "chess-results-round-robin.html": (9, "No.", "Pts."),
    "chess-results-pairings-ru.html": (52, "Bo.", None),
    "swiss-manager-crosstable-semicolons.txt": (150, "Rank", "Pts"),
    "swissperfect-crosstable-tabs.txt": (56, "No", "Total"),
    "vega-crosstable.txt": (86, "Pos", "Pts"),
    "wintd-crosstable-midevent.txt": (7, "No.", "Score"),
    "us-entries.csv": (102, "Name", None),
    "club-members-cs.csv": (24, "id", None),
}


@cache
def cells_of(path):
    """The headings and the rows below them, without titles and notes."""
    data = path.read_bytes()
    sheet = read_workbook(data)[0] if is_workbook(data) else read_text(data.decode())
    rows = [[cell.strip() for cell in row] for row in sheet.rows]
    top = next(at for at, row in enumerate(rows) if row and row[0].split()[:1] == [SHEETS[path.name][1]])
    return rows[top], [row for row in rows[top + 1 :] if sum(map(bool, row)) > 2 and "---" not in row[0]]


def whole(event):
    return [(each.name, each.system, players_and_games(event.only(each))) for each in event.sections]


def test_every_file_imports_or_is_listed(corpus):
    listed = {path for pattern in NOT_TOURNAMENTS for path in corpus.glob(pattern)}
    files = [path for path in corpus.rglob("*.*") if WHOLE or not path.parent.name.startswith("dutch")]
    assert {path.name for path in corpus.glob("sheets/*")} == set(SHEETS)
    for path in files:
        if path in listed:
            with pytest.raises(BadInput):
                read_file(path.read_bytes(), path.name)
        else:
            assert read_file(path.read_bytes(), path.name).event.people, path


@pytest.mark.parametrize("name", SHEETS)
def test_a_table_gives_the_players_and_points_that_it_states(corpus, name):
    path, (players, _, heading) = corpus / "sheets" / name, SHEETS[name]
    event, (headings, rows) = read_file(path.read_bytes(), name).event, cells_of(path)
    assert len(event.people) == players
    if heading:
        stated = [Fraction(re.sub("x|,5", ".5", row[headings.index(heading)])) for row in rows]
        table = sorted(standings(event, event.sections[0]).rows, key=lambda row: row.entry.id)
        assert [row.points for row in table] == stated


@pytest.mark.parametrize("name", SHEETS)
def test_a_table_saved_again_reads_the_same(corpus, name):
    path = corpus / "sheets" / name
    clean = whole(read_file(path.read_bytes(), name).event)
    saved = list(ways(*cells_of(path)).items())
    step = 5 if SHEETS[name][0] >= LARGE and not WHOLE else 1
    assert [way for way, data in saved[len(name) % step :: step] if whole(read_file(data, way).event) != clean] == []


def test_the_sample_roster_saved_again_reads_the_same():
    data = (Path(__file__).parents[2] / "samples" / "roster.csv").read_bytes()
    rows = [row for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) if sum(map(bool, row)) > 1]
    clean = whole(read_file(data, "roster.csv").event)
    assert [way for way, again in ways(rows[0], rows[1:]).items() if whole(read_file(again, way).event) != clean] == []


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.long
def test_tables_saved_by_libreoffice_read_the_same(corpus, tmp_path):
    names = [name for name, (players, *_) in SHEETS.items() if WHOLE or players < LARGE]
    for name in names:
        headings, rows = cells_of(corpus / "sheets" / name)
        (tmp_path / f"{name}.xlsx").write_bytes(workbook(Table=[headings, *rows]))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    for kind in ("xls", "ods"):
        command = ["soffice", profile, "--headless", "--convert-to", kind, *(f"{name}.xlsx" for name in names)]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        for name in names:
            clean, again = (corpus / "sheets" / name).read_bytes(), (tmp_path / f"{name}.{kind}").read_bytes()
            assert whole(read_file(again, name).event) == whole(read_file(clean, name).event), (name, kind)
