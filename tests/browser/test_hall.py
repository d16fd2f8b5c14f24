"""What the hall's scripts do: finding a name, a deputy's lost connection, and the projector."""

import zipfile
from contextlib import closing
from dataclasses import replace

from playwright.sync_api import expect

from tdtool.store.events import FILE_NAME, EventStore
from tests import halls
from tests.browser.director import click
from tests.phones import free_port


def test_a_player_a_deputy_and_a_projector(page, server, tmp_path):
    event = halls.paired(halls.field(60), 1, *((n, n + 30) for n in range(1, 31)))
    event = replace(event, people=(replace(event.people[0], name="Müller, Åsa", grade=3), *event.people[1:]))
    event = replace(event, short_names_under=12)
    with closing(EventStore(server.data / FILE_NAME)) as store:
        page.goto(f"/t/{store.create('first-key', 'create', event, 'Created').id}/1/hall")
    page.get_by_label("This computer only").check()
    page.get_by_label("Port").fill(str(free_port()))
    click(page, "Switch on")
    hall = page.locator("#hall-address").inner_text()
    page.get_by_label("Deputy's name").fill("Dana")
    click(page, "Make a PIN")
    pin = page.locator(".hall-pin b").inner_text()
    with page.expect_download() as site:
        click(page, "Export the web site (.zip)")
    with zipfile.ZipFile(site.value.path()) as archive:
        archive.extractall(tmp_path / "site")

    for address, typed in (((tmp_path / "site/index.html").as_uri(), "ÅSA müller"), (hall, "aasa")):
        page.goto(address)
        page.get_by_role("searchbox").fill(typed)
        click(page, "Remember")
        page.reload()
        expect(page.get_by_role("region", name="Your board")).to_contain_text("Table 1 White against P31")

    click(page, "Deputy's sign-in")
    page.get_by_label("PIN").fill(pin)
    click(page, "Sign in")
    page.get_by_label("Table number").fill("30")
    click(page, "Open")
    page.get_by_label("Black wins").check()
    projector = page.context.new_page()
    projector.goto(f"{hall}projector-all-boards.html")
    projector.evaluate("window.notReloaded = true")

    page.route("**/deputy/result", lambda route: route.abort(), times=1)
    click(page, "Confirm 0–1: P60 wins")
    expect(page.get_by_role("alert")).to_contain_text("Not saved.")
    projector.wait_for_function("() => scrollY > 10")
    projector.keyboard.press("Space")
    place = projector.evaluate("scrollY")
    click(page, "Confirm 0–1: P60 wins")
    expect(page.get_by_role("status")).to_contain_text("Saved. Table 30: P30 0–1 P60")
    expect(projector.locator("tbody tr").last).to_contain_text("0–1")
    assert projector.evaluate("[scrollY, window.notReloaded]") == [place, True]
