"""The Print tab."""

import re
from dataclasses import replace

from tdtool.formats.prints.job import LABELS
from tests import halls
from tests.web.desk import Desk


def titles(response):
    return re.findall(r'<article aria-label="([^"]*)"', response.text)


def test_the_address_chooses_sheets_sections_and_round(client):
    event = halls.paired(halls.played(halls.two_sections(4, 4), 1), 1)
    desk, other = Desk(client, event), event.sections[1].name
    assert titles(desk.get("print")) == ["Pairings by board, Open"]
    assert titles(desk.get("print?round=1&sheet=slips&sheet=boards")) == [
        "Results by board, Open",
        "Result slips, Open",
    ]
    assert titles(client.get(f"/t/{desk.id}/2/print")) == [f"Check-in, {other}"]
    assert f"Pairings by name of {other}: No round is paired yet." in desk.get("print?sheet=names&sections=all").text
    assert "Round 3 is not paired yet." in desk.get("print?round=3").text
    assert "Tick the sheets" in desk.get("print?sheet=").text
    for query, cause in (("sheet=menu", "no sheet “menu”"), ("round=x", "not a round"), ("top=0", "place cards")):
        response = desk.get(f"print?{query}")
        assert (response.status_code, cause in response.text) == (422, True)


def test_names_stay_text_on_every_sheet(client):
    event, tag = halls.played(halls.field(4), 1), "<i id=x>'\""
    people = tuple(replace(person, name=tag, club=tag) for person in event.people)
    desk = Desk(client, replace(event, name=tag, place=tag, arbiter=tag, people=people))
    response = desk.get(f"print?everyone=yes&by_school=yes&sheet={'&sheet='.join(LABELS)}")
    assert (len(titles(response)), "<i id=x>" in response.text) == (9, False)


def test_short_names_are_a_change_that_returns_to_the_same_sheets(client):
    event = halls.paired(halls.entered(halls.field(3), 1, "Anna Smith"), 1)
    desk = Desk(client, replace(event, people=tuple(replace(each, grade=2) for each in event.people)))
    response = desk.post("print/short-names", under=12, choices="sheet=slips")
    assert (titles(response), "Anna S.<" in response.text) == (["Result slips, Open"], True)
    assert desk.store.history(desk.id, 1)[0].summary == "Names in public: shortened under age 12"
    assert (desk.post("print/short-names", under=0).status_code, desk.event.short_names_under) == (422, 12)
    assert "Anna Smith<" in desk.post("print/short-names").text
