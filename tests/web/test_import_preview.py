"""The preview of an import. All players are made up."""

import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from tdtool.store import import_choices
from tdtool.store.import_choices import Choices
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.notation import result_text
from tdtool.web.frame import MAX_REQUEST_BYTES
from tests.events import new_event, with_round
from tests.web.desk import HOME, Desk
from tests.web.previewing import Preview

TWO_RATINGS = "Name,Rating,Elo,Zed\nAnn Ash,1500,1600,1700\nBob Elm,1400,1450,1750\n"
ROUND_ROBIN_AND_SWISS = """Section,No,Name,Rating,R1,R2,R3
Top,1,Ann Ash,1500,U,W2,D3
Top,2,Bob Elm,1600,W3,L1,U
Top,3,Cy Fir,1700,L2,U,D1
Rest,1,Di Oak,1100,2w1,,
Rest,2,Ed Yew,1200,1b0,,
"""


def ratings(event):
    return {event.person(entry.person).name: entry.rating for entry in event.entries().values()}


def test_a_list_with_us_chess_ids_is_set_up_for_us_chess(client):
    section = Preview(client, "Name,USCF ID\nAnn Ash,12345678\nBob Elm,23456789").confirm().sections[0]
    assert (section.system, section.rating_systems) == ("uschess", ("uschess",))


def test_a_meaning_moves_and_the_question_about_its_column_follows(client):
    preview = Preview(client, TWO_RATINGS)
    assert (preview.meanings, preview.answers) == (["name", "rating", "", ""], {"column-rating": "B"})
    assert preview.answer("column-rating", "C").meanings == ["name", "", "rating", ""]
    assert preview.means("B", "rating").answers == {"column-rating": "B"}
    assert (preview.means("D", "rating").meanings, preview.answers) == (["name", "", "", "rating"], {})
    assert ratings(preview.confirm()) == {"Ann Ash": 1700, "Bob Elm": 1750}


def test_a_row_that_stops_the_reading_is_marked_and_can_be_left_out(client):
    preview = Preview(client, "Name,Rating\nAnn Ash,1500\nBob Elm,see row 2\nCy Fir,1300\n")
    assert (preview.form.blocked, re.findall("<mark.*?>(.*?)<", preview.response.text)) == (True, ["see row 2"])
    assert preview.confirm() is None
    assert "is not a rating" in preview.tick("leave_out", "3 ").words
    assert ratings(preview.confirm()) == {"Ann Ash": 1500, "Cy Fir": 1300}


def test_a_game_that_two_rows_report_differently_holds_the_import_up(client):
    preview = Preview(client, "No,Name,Rating,R1\n1,Ann Ash,1500,2w1\n2,Bob Elm,1400,1b1\n")
    assert (preview.form.blocked, preview.answers) == (True, {})
    assert re.findall("<mark.*?>(.*?)<", preview.response.text) == ["2w1", "1b1"]
    assert (preview.confirm(), preview.response.status_code) == (None, 422)
    name, value = next(each for each in preview.form.offered if each[0].startswith("answer-"))
    game = preview.confirm(**{name: value}).sections[0].rounds[0].games[0]
    assert result_text(game.result) == "1–0"


def test_leaving_a_row_out_moves_no_opponent_who_is_known_by_their_place(client):
    rows = "Name,Rating,R1\nAnn Ash,1500,U\nBob Elm,1400,4w1\nCy Fir,1300,H\nDi Oak,1200,2b0\n"
    event = Preview(client, rows).confirm(leave_out="2")
    game, people = event.sections[0].rounds[0].games[0], event.people_by_entry()
    assert (len(people), people[game.white].name, people[game.black].name) == (3, "Bob Elm", "Di Oak")


def test_a_doubtful_row_is_told_from_the_row_of_that_number_on_another_sheet(client):
    book = Workbook()
    book.remove(book.active)
    for title, name, born in ("Open", "Ann Ash", "2001"), ("U1600", "Bob Elm", "soon"):
        sheet = book.create_sheet(title)
        for row in ["Name", "Rating", "Birth"], [name, 1500, born], [f"{name}son", 1400, "1999"]:
            sheet.append(row)
    book.save(file := io.BytesIO())
    preview = Preview(client, file.getvalue())
    assert "1 row to look at Leave out Row Its cells, and the reason 2 Bob Elm 1500 soon" in preview.words
    assert list(ratings(preview.tick("leave_out", "").confirm())) == ["Ann Ash", "Ann Ashson", "Bob Elmson"]


@pytest.mark.parametrize(("answer", "numbers"), [("rating", [2, 1]), ("table", [1, 2])])
def test_a_start_list_keeps_its_numbers_if_the_director_says_so(client, answer, numbers):
    event = (
        Preview(client, "No,Name,Rating\n1,Ann Ash,1400\n2,Bob Elm,1500\n").answer("start-numbers", answer).confirm()
    )
    assert [entry.number for entry in event.sections[0].entries] == numbers


def test_the_preview_stays_when_the_file_chosen_from_an_archive_cannot_be_read(client):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("entries.csv", TWO_RATINGS)
        archive.writestr("flyer.pdf", "%PDF-1.4")
    preview = Preview(client, file.getvalue(), name="open.zip").send(name="Typed")
    assert "A list of players in a text file, from an archive" in preview.words
    assert "it is a PDF document" in preview.answer("file", "2").words
    assert preview.answer("file", "1").confirm().name == "Typed"


def test_each_section_keeps_its_system_rounds_and_numbers_and_all_get_what_was_typed(client):
    preview = Preview(client, ROUND_ROBIN_AND_SWISS)
    assert "1 Ann Ash 1500 1.5 U W2 D3" in preview.words
    event = preview.confirm(name="Cup", ratings="elo")
    found = [(each.system, each.total_rounds, each.rating_systems) for each in event.sections]
    assert (event.name, found) == ("Cup", [(PairingSystem.BERGER, 3, ("elo",)), (PairingSystem.DUTCH, None, ("elo",))])
    assert [entry.number for entry in event.entries().values()] == [1, 2, 3, 1, 2]


def test_the_form_follows_the_reading_except_where_the_director_typed(client):
    preview = Preview(client, "Name,Rating,Zed\nAnn Ash,1500,7\n").send(name="Typed")
    assert preview.value("rounds") == "5"
    assert preview.means("A", "").form.blocked
    preview.means("A", "name").means("C", "byes")
    assert (preview.value("name"), preview.value("rounds")) == ("Typed", "7")


def test_choices_hold_for_a_file_with_those_headings_in_any_order_until_forgotten(client):
    Preview(client, TWO_RATINGS).answer("column-rating", "C").means("D", "peak").confirm()
    later = "ZED,Club,Elo,Name,Rating\n1900,Oak,1800,Cy Fir,1000\n"
    preview = Preview(client, later)
    assert preview.meanings == ["peak", "club", "rating", "name", ""]
    assert "Remembered from an earlier file with these headings: “ZED” is Peak; “Elo” is Rating" in preview.words
    assert Preview(client, "Name,Zed\nCy Fir,1900\n").meanings == ["name", ""]
    for each in preview.send(forget="yes"), Preview(client, later):
        assert (each.meanings, "Remembered" in each.words) == (["", "club", "", "name", "rating"], False)


def test_the_order_of_day_and_month_is_remembered(client):
    first = Preview(client, "Name,Birth\nAnn Ash,3/4/2011\n")
    (key,) = first.answers
    assert first.answer(key, "month").confirm().people[0].born == "2011-03-04"
    later = Preview(client, "Birth,Name\n5/6/2012,Bob Elm\n")
    assert "Remembered" in later.words
    assert "2012-05-06" in later.words
    assert "2012-05-06" not in later.send(forget="yes").words


def test_an_answer_about_a_column_follows_it_to_another_place(client):
    first = "Name,Rating,Elo\nAnn Ash,,1600\nBob Elm,1400,1450\nCy Fir,1300,1350\n"
    Preview(client, first).answer("rating-else-C", "fill").confirm()
    later = Preview(client, "Elo,Name,Rating\n1700,Di Oak,\n1250,Ed Yew,1200\n1150,Flo Bay,1100\n")
    assert "Di Oak 1700" in later.words


def test_an_answer_that_is_needed_to_open_the_file_is_remembered_too(client, corpus):
    excerpt = b"".join((corpus / "lists" / "fide-players-list-excerpt.txt").read_bytes().splitlines(True)[:60])
    chosen = Preview(client, excerpt).answer("list-speed", "fide-blitz")
    shown = chosen.words.partition("Columns")[2]
    chosen.confirm()
    later = Preview(client, excerpt)
    assert (later.answers["list-speed"], later.words.partition("Columns")[2]) == ("fide-blitz", shown)


def test_choices_that_cannot_be_read_or_saved_stop_no_import(client, tmp_path):
    (path := tmp_path / "data" / import_choices.FILE_NAME).write_bytes(b'[{"headings": \xff')
    preview = Preview(client, TWO_RATINGS).means("D", "rating")
    path.unlink()
    path.mkdir()
    assert ratings(preview.confirm())["Ann Ash"] == 1700
    assert "Your choices were not kept" in preview.words


def test_the_oldest_choices_make_way(tmp_path, monkeypatch):
    monkeypatch.setattr(import_choices, "MOST_KEPT", 2)
    for heading in "abc":
        import_choices.remember(tmp_path, Choices(purpose="p", headings=[heading], columns={heading: "name"}))
    assert [bool(import_choices.recall(tmp_path, "p", {heading})) for heading in "abc"] == [False, True, True]


def test_the_clubs_list_remembers_apart_from_tournaments(client):
    Preview(client, TWO_RATINGS, "/club/import").means("D", "blitz_rating").confirm()
    assert Preview(client, TWO_RATINGS, "/club/import").meanings[3] == "blitz_rating"
    assert Preview(client, TWO_RATINGS).meanings[3] == ""


def test_an_upload_past_the_limit_is_refused_unread(client):
    too_long = {"CONTENT_LENGTH": str(MAX_REQUEST_BYTES + 1)}
    upload = {"file": (io.BytesIO(b"Name"), "big.csv")}
    response = client.post("/import", base_url=HOME, data=upload, environ_overrides=too_long)
    assert (response.status_code, "larger than 20 MB" in response.text) == (413, True)


def test_a_second_import_offers_its_changes_as_one_change_and_freezes_paired_ratings(client):
    desk = Desk(client, with_round(new_event(2, planned_rounds=5), (1, 2, "1-0")))
    first, address = desk.event.people[0].name, f"/t/{desk.id}/1/players/import"
    Preview(client, "Name,Rating,Club,State\nAnn Ash,1500,Oak,NY\n", address).confirm()
    before = desk.event
    later = f"Name,Rating,Club,Byes,State\n{first},999,Elm,1 3,\nAnn Ash,1550,Oak,,\nNew Comer,1200,,,\n"
    preview = Preview(client, later, address).answer("entered", "same")
    assert "Ann Ash Rating 1500 1550" in preview.words
    assert "999 Frozen" in preview.words
    preview.form.sent.append(["take", "1-rating"])
    after = preview.tick("take", "").confirm()
    assert "Added 1 player and changed 2 players." in preview.words
    assert ratings(after) == ratings(before) | {"Ann Ash": 1550, "New Comer": 1200}
    assert [(each.club, each.state) for each in after.people[::2]] == [("Elm", None), ("Oak", "NY")]
    assert list(after.entries()[1].requested_byes) == [3]
    desk.post("undo", change=desk.store.next_to_undo(desk.id).id)
    assert desk.event == before


def test_a_refusal_by_the_roster_leaves_the_preview_standing(client):
    desk = Desk(client, new_event(2, planned_rounds=3))
    preview = Preview(client, "Name,Byes\nAnn Ash,7\n", f"/t/{desk.id}/1/players/import")
    assert len(preview.confirm().people) == 2
    assert "There is no round 7" in preview.words
    assert len(preview.means("B", "").confirm().people) == 3
