"""Results from a deputy's phone."""

from dataclasses import replace

import pytest

from tdtool.actions import deputy_results
from tdtool.actions.deputies import TRIES_OF_ALL, TRIES_OF_ONE, WINDOW_SECONDS, Deputies
from tdtool.errors import BadInput
from tdtool.store.events import Ticket
from tdtool.store.hall import FILE_NAME, HallFile
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.notation import result_text
from tdtool.web.context import new_key
from tests import halls
from tests.events import new_event, with_round
from tests.phones import HOST, Hall, pin_for
from tests.web.desk import Desk, words


@pytest.fixture
def desk(client):
    return Desk(client, halls.paired(halls.field(6), 1, (1, 4), (5, 2), (3, 6)))


def results(desk):
    return [result_text(game.result) for each in desk.section.rounds for game in each.games]


def clashes(desk):
    with desk.client.application.app_context():
        return desk.client.application.jinja_env.globals["clashes"](desk.id)


def edit_round(desk, **changes):
    def apply(event):
        return event.with_section(desk.section.with_round(replace(desk.section.rounds[-1], **changes))), "Edited"

    desk.store.change(Ticket(desk.id, desk.store.load(desk.id).version, new_key()), "edit", apply)


def settle(desk, **choice):
    (clash,) = deputy_results.open_clashes(desk.client.application.extensions["hall"].file, desk.store.load(desk.id))
    desk.post("hall/clash", clash=clash.id, **choice)


def test_a_result_is_journalled_under_the_deputys_name_and_counts_once(desk):
    phone = Hall(desk).deputy()
    assert "Table 2 Open · Round 1 White P5 Black P2" in words(phone.get("deputy?table=2"))
    assert "No game is at table 4" in phone.get("deputy?table=4").text
    slip = phone.slip(2)
    for _ in range(2):
        assert "Saved. Table 2: P5 0–1 P2 Table number Open Still playing: 2" in words(phone.send(slip, "0–1"))
    latest, _ = desk.store.history(desk.id)
    assert (results(desk), latest.by, clashes(desk)) == (["", "0–1", ""], "Dana", [])

    desk.post_json("result", game=slip["game"], result="")
    assert "Not saved. This result had arrived before" in words(phone.send(slip, "0–1"))
    for bad in ({"result": "1-1"}, {"result": ""}, {"game": "x"}, {"key": ""}):
        answer = phone.post("deputy/result", **{**phone.slip(1), "result": "1–0", **bad})
        assert (answer.status_code, "Not saved" in answer.text) == (422, True)
    assert results(desk) == ["", "", ""]


def test_a_clash_is_shown_to_both_and_overwrites_nothing(desk):
    hall = Hall(desk)
    dana, eli = hall.deputy(), hall.deputy("Eli")
    slips = dana.slip(1), eli.slip(1)
    desk.post_json("result", game=1, result="1-0")
    assert "Saved" in eli.send(slips[1], "1–0").text
    for _ in range(2):
        answer = dana.send(slips[0], "½–½")
    assert answer.status_code == 409
    assert "Clash, not saved. Table 1 already has the result 1–0, which stays." in words(answer)
    (told,) = clashes(desk)
    assert told.startswith("Round 1, table 1: Dana sent ½–½ for P1 – P4 at ") and told.endswith("the game has 1–0.")
    assert told in words(desk.get("hall")) and told in words(desk.get("hall/clashes"))
    assert len(HallFile(desk.client.application.extensions["data_folder"]).notes.clashes) == 1
    settle(desk)
    assert (results(desk)[0], clashes(desk)) == ("1–0", [])

    dana.send(dana.slip(1), "0–1")
    settle(desk, take="yes")
    assert (results(desk)[0], clashes(desk), desk.store.history(desk.id)[0].by) == ("0–1", [], "")

    seen = desk.store.load(desk.id).version
    dana.send(dana.slip(2), "1–0")
    assert desk.post_json("result", game=2, result="0-1", version=seen).status_code == 409
    assert results(desk)[1] == "1–0"


def test_an_entry_made_in_the_same_moment_is_a_clash_too(desk, monkeypatch):
    phone, real = Hall(desk).deputy(), deputy_results.enter_result

    def director_first(*arguments):
        desk.post_json("result", game=1, result="0-1")
        return real(*arguments)

    monkeypatch.setattr(deputy_results, "enter_result", director_first)
    assert "Clash" in phone.send(phone.slip(1), "1–0").text
    assert (results(desk)[0], len(clashes(desk))) == ("0–1", 1)


def test_a_result_never_reaches_other_players_a_draft_or_a_round_to_come(desk, client):
    phone = Hall(desk).deputy()
    slips, (first, *others) = (phone.slip(1), phone.slip(2)), desk.section.rounds[0].games
    edit_round(desk, games=(replace(first, white=4, black=1), *others))
    assert "The pairing of this table has changed" in phone.send(slips[0], "1–0").text
    assert clashes(desk)[0].endswith("but that pairing has been changed.")
    edit_round(desk, published=False)
    assert phone.send(slips[1], "1–0").status_code == 409
    assert (results(desk), desk.section.rounds[0].published) == (["", "", ""], False)

    ahead = with_round(with_round(new_event(4, system=PairingSystem.BERGER), (1, 4, "")), (1, 2, ""))
    later = Desk(client, ahead)
    phone = Hall(later).deputy()
    assert "Round 2 is not being played yet" in phone.send(phone.slip(1) | {"game": 2, "black": 2}, "1–0").text
    assert results(later) == ["", ""]


def test_a_pin_opens_one_tournament_until_it_is_revoked_and_is_in_no_export(desk, client):
    hall, pin = Hall(desk), pin_for(desk, "Dana")
    assert pin_for(desk, " dana ") == pin != pin_for(desk, "Eli")
    assert "A name is needed" in desk.post("hall/deputies", name=" ").text
    phone = hall.phone()
    options = {"base_url": f"http://{HOST}", "headers": {"Origin": f"http://{HOST}"}}
    cookie = phone.client.post("/deputy/sign-in", data={"pin": pin, "csrf_token": phone.token}, **options).headers[
        "Set-Cookie"
    ]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    slip, digits, folder = phone.slip(1), pin.replace(" ", ""), client.application.extensions["data_folder"]
    assert hall.phone().send(slip, "1–0").status_code == 403
    assert Hall(Desk(client, desk.event)).phone().post("deputy/sign-in", pin=pin).status_code == 422
    desk.store.back_up()
    assert [path.name for path in folder.rglob("*.*") if digits.encode() in path.read_bytes()] == [FILE_NAME]
    assert Deputies(HallFile(folder)).sign_in(desk.id, pin, "after a restart").name == "Dana"

    desk.post("hall/revoke", name="Dana")
    assert "Not saved: this phone is not signed in" in phone.send(slip, "1–0").text
    assert (phone.post("deputy/sign-in", pin=pin).status_code, results(desk)) == (422, ["", "", ""])
    eli = hall.deputy("Eli")
    assert "Deputy's sign-in" in words(eli.post("deputy/sign-out"))
    (folder / FILE_NAME).write_text("{")
    assert HallFile(folder).notes.deputies == []


def test_guessing_is_braked_and_shuts_out_no_deputy_who_is_signed_in(desk):
    hall = Hall(desk)
    dana, pin, prankster = hall.deputy(), pin_for(desk, "Eli"), hall.phone("prankster")
    tries = [prankster.post("deputy/sign-in", pin=guess).status_code for guess in [*["é"] * TRIES_OF_ONE, pin]]
    assert tries == [*[422] * TRIES_OF_ONE, 429]
    assert hall.phone("eli").post("deputy/sign-in", pin=pin).status_code == 200
    for address in range(TRIES_OF_ALL - TRIES_OF_ONE):
        with pytest.raises(BadInput):
            hall.deputies.sign_in(desk.id, "", str(address))
    assert "Try again in 5 minutes" in hall.phone("another").post("deputy/sign-in", pin=pin).text
    assert "Saved" in dana.send(dana.slip(1), "+/−").text
    hall.clock.now += WINDOW_SECONDS
    assert prankster.post("deputy/sign-in", pin=pin).status_code == 200
