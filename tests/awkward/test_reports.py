"""Awkward situations that end in a rating report."""

from tdtool.standings.table import standings
from tests import halls
from tests.events import new_event, with_entries, with_round
from tests.filings import day, dbf_cells, dbf_tables, fit, records, trf_rows
from tests.web.desk import Desk


def dbf_rows(response):
    return [rows for _, rows in dbf_tables(response.data).values()]


def test_the_event_runs_for_months(client):
    event = new_event(4, planned_rounds=3)
    for entry in range(1, 5):
        event = with_entries(event, [entry], rating=2000, rating_source="FIDE standard list of Jan 2026")
    event = with_round(with_round(event, (1, 3, "1-0"), (4, 2, "=")), (4, 1, "0-1"))
    event = with_round(event, (1, 2, ""), (3, 4, "1-0"))
    desk = Desk(client, fit(event, "fide", "uschess", start=day(1, 10), end=day(3, 7)))
    assert "month by month" in desk.get("report").text

    desk.post("report/dates", **{"round-1": "2026-01-10", "every": "28"})
    assert desk.section.round_dates == (day(1, 10), day(2, 7), day(3, 7))

    # February can be reported while March still waits for a result.
    text = desk.get("report/fide?period=2026-02&edition=16").text
    assert (records(text, "012"), records(text, "042")) == (["Test, Feb 2026"], ["2026/02/07"])
    assert trf_rows(text) == {"P1": ("2000", "1.0", 1, "2 b 1"), "P4": ("2000", "0.0", 2, "1 w 0")}
    (head,), _, players = dbf_rows(desk.get("report/uschess?period=2026-02"))
    assert (head["H_BEG_DATE"], head["H_END_DATE"]) == ("20260207", "20260207")
    assert dbf_cells(players) == ["P1 W2B", "P4 L1W"]
    for report in ("fide", "uschess"):
        assert "There is no report yet" in desk.get(f"report/{report}?period=2026-03&anyway=yes").text

    # February starts from January's 2010, at which table 8.1.2 expects .51.
    working = desk.get("ratings/players/1?system=fide").text
    assert "2000 +10.00 gives 2010" in working
    assert "2010 +9.80 gives 2020" in working


def test_the_byes_of_two_sections_play(client):
    event = halls.paired(halls.paired(halls.two_sections(3, 3, planned_rounds=1), 1, (1, 2), bye=3), 2, (4, 5), bye=6)
    for entry in range(1, 7):
        event = with_entries(event, [entry], rating=2000, rating_source="FIDE standard list of May 2026")
    desk = Desk(client, fit(event, "fide", "uschess"), within="")
    assert "Let them play" in desk.get("1/rounds/1").text
    desk.post("1/rounds/1/extra-game", white=3, black=6)
    for section, game in ((1, 1), (2, 2)):
        desk.post_json(f"{section}/result", game=game, result="1-0")
    assert "No report yet" in desk.get("1/report").text

    def tables():
        rows = (row for each in desk.event.sections for row in standings(desk.event, each).rows)
        return {row.entry.id: (row.points, row.rank, [value.total for value in row.values]) for row in rows}

    desk.post_json("1/result", game=3, result="0-1")
    with_the_game = tables()
    assert (with_the_game[3][0], with_the_game[6][0]) == (1, 1)
    assert "2000 → 2010" in desk.get("2/ratings/players/3?system=fide").text

    _, sections, players = dbf_rows(desk.get("1/report/uschess"))
    assert [each["S_SEC_NAME"] for each in sections] == ["Open", desk.event.section(2).name, "Extra games"]
    assert (dbf_cells(players, 1)[2], dbf_cells(players, 2)[2]) == ("P3 B0", "P6 B0")
    assert dbf_cells(players, 3) == ["P3 L2W", "P6 W1B"]
    assert trf_rows(desk.get("1/report/fide").text)["P3"][3:] == ("0000 - U",)
    extra = trf_rows(desk.get("1/report/fide?part=-1").text)
    assert {name: row[3:] for name, row in extra.items()} == {"P3": ("2 w 0",), "P6": ("1 b 1",)}

    desk.post_json("1/result", game=3, result="")
    desk.post("1/rounds/1/extra-game/remove", game=3)
    assert (len(desk.section.rounds[0].games), tables()) == (1, with_the_game)
