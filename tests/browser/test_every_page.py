"""Every page passes axe's default rules, keeps to a phone's width, and shows awkward names as text, in their places.

With TDTOOL_TEST_WHOLE_CORPUS, all pages of the tour are looked at in all four modes. Otherwise those that differ most
are, each in one.
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import cycle

import pytest
from markupsafe import escape
from playwright.sync_api import expect

from tdtool.formats.direction import in_order
from tests.browser.looking import LAPTOP, MODES, faults_of, set_mode
from tests.browser.showing import staged
from tests.furnished.texts import LAST_WORD, MARKUP, OVERRIDE, typed
from tests.furnished.tour import WHOLE
from tests.running import ROOT, chromium_options

USUAL_PAGES = 30
SHARES = 20 if WHOLE else 2  # a test is taken to hang after three minutes
# What a page's script draws after it has loaded.
READY = {
    "players.html": ".tabulator-cell",
    "club_list.html": ".tabulator-cell",
    "prints/tab.html": "#preview:not([aria-busy=true])",
    "review_game.html": ".scoresheet li",
    "live_boards.html": "#wall .player",
}
# By a page's template, what else it can show: a control, what is typed after a click on it, and what appears.
OPENED = {
    "overview.html": [("#search [name=q]", "made", "#search-panel li")],
    "standings.html": [(".explained td a", "", "dialog[open]")],
    "players.html": [
        ("button:text('Refresh ratings')", "", "dialog[open]"),
        ("button:text('Add a player')", "made", "[role=option]"),
    ],
    "check_in.html": [("#queue td", "", "#visitor h3"), ("#walk-in [name=name]", f"{typed(6)}\n", "dialog[open]")],
    "slips.html": [("#table", "1\n", ".slip-game")],
    "hall/index.html": [("input", "made", "#found li")],
}


@pytest.fixture(scope="module")
def stage(tour):
    with staged(tour) as running:
        yield running


@pytest.fixture(scope="module")
def tab(playwright, stage):
    with playwright.chromium.launch(**chromium_options(shell=True)) as chromium:
        context, faults = chromium.new_context(base_url=stage.url), []
        context.on("weberror", lambda error: faults.append(str(error.error)))
        yield context.new_page()
    assert faults == []


def kinds_in(page):
    """Its templates, and its elements by tag and class."""
    return {*page.templates, *re.findall(rb'<(\w+)(?:[^>]*? class="([^"]*)")?', page.data)}


def all_unlike(pages):
    """Without those that have nothing which an earlier page of the same template lacked."""
    seen = defaultdict(set)
    for page in pages:
        if not (kinds := kinds_in(page)) <= seen[page.templates[0]]:
            seen[page.templates[0]] |= kinds
            yield page


def most_unlike(pages):
    """Those that can open something; then, again and again, the one that has the most not yet seen."""
    kinds = [kinds_in(page) for page in pages]
    templates = [page.templates[0] for page in pages]
    chosen = [templates.index(each) for each in OPENED]
    while len(chosen) < USUAL_PAGES:
        seen = set().union(*(kinds[place] for place in chosen))
        chosen.append(max(range(len(pages)), key=lambda place, seen=seen: len(kinds[place] - seen)))
    return [pages[place] for place in sorted(set(chosen))]


@pytest.fixture(scope="module")
def pages(tour):
    """Each with what to open on it. One that the hall had ready is drawn from no template, and was met before."""
    drawn, unopened = [each for each in tour.answers if each.is_page and each.templates], dict(OPENED)
    chosen = [(page, unopened.pop(page.templates[0], ())) for page in (all_unlike if WHOLE else most_unlike)(drawn)]
    assert unopened == {}
    return chosen


def load(stage, tab, page):
    stage.show(tab, page)
    if ready := READY.get(page.templates[0]):
        tab.wait_for_selector(ready, state="attached")
    tab.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")


def states(stage, tab, page, opened):
    """Leaves the tab in each state of the page in turn."""
    load(stage, tab, page)
    yield page.name
    for place, (control, text, outcome) in enumerate(opened):
        tab.set_viewport_size(LAPTOP)  # these are keyboard work; the look that follows sets its own mode
        if place:
            load(stage, tab, page)
        tab.locator(control).first.click()
        tab.keyboard.type(text)
        expect(tab.locator(outcome).first, f"{page.name} after {control}").to_be_visible()
        yield f"{page.name} after {control}"
        tab.keyboard.press("Escape")


@pytest.mark.parametrize("share", range(SHARES))
def test_every_page_is_accessible_and_keeps_names_as_text(pages, stage, tab, share):
    faults = []
    for (page, opened), mode in zip(pages[share::SHARES], cycle(MODES)):
        set_mode(tab, mode)
        for state in states(stage, tab, page, opened):
            for each in MODES if WHOLE else [mode]:
                set_mode(tab, each)
                faults += [f"{state}, {each}: {fault}" for fault in faults_of(tab)]
    assert not faults, "\n".join(faults)


def test_each_kind_of_fault_is_found(tour, stage, tab):
    planted = f"""<!doctype html><html lang="en"><title>Faults</title><main><h1>Faults</h1><input>
        <p>{LAST_WORD} 1–0 {LAST_WORD}<p>{OVERRIDE}Made-up<pre>{"wide " * 99}</pre>{MARKUP}</i>
        <p><font color="#333">Faint in the dark</font></main><link rel="stylesheet" href="/static/tdtool.css">"""
    page = next(each for each in tour.answers if each.is_page)
    stage.show(tab, replace(page, data=planted.encode()))
    found = {}
    for mode in ("light phone", "dark phone"):
        set_mode(tab, mode)
        found[mode] = {each.partition(":")[0] for each in faults_of(tab)}
    assert found["light phone"] == {"label", "reordered", "override", "sideways", "markup"}
    assert found["dark phone"] - found["light phone"] == {"color-contrast"}


def test_a_page_for_the_wall_drops_a_penaltys_reason_although_its_text_is_marked(tour, stage, tab):
    page = next(each for each in tour.answers if each.endpoint == "tables.standings")
    reason = re.search(r"\d{3}", page.event.sections[0].decisions.penalties[0].reason)[0]
    stage.show(tab, page)
    row = tab.locator("tbody tr", has_text="penalty")
    expect(row).to_contain_text(reason)
    tab.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(row).not_to_contain_text(reason)


def test_pages_scripts_and_the_extension_mark_the_same_places(tour, stage, tab):
    """Nothing within a name may be marked, or its parts would change places."""
    ends = ["כהן, דוד| 1–0 ג'ורג' לוי| (1500)", "عبد الله| – بن-علي|: 2", 'עו"ד כהן|; לוי|.', "Ann 1–0 Bob"]
    given, marked = ([each.replace("|", mark) for each in ends] for mark in ("", "\u200e"))
    stage.show(tab, next(each for each in tour.answers if each.is_page))
    run = "async ([address, texts]) => texts.map((await import(address)).inOrder)"
    tab.route("/extension.js", lambda route: route.fulfill(path=ROOT / "extension/page/direction.js"), times=1)
    assert [tab.evaluate(run, [each, given]) for each in ("/static/direction.js", "/extension.js")] == [marked] * 2
    assert [in_order(OVERRIDE + each) for each in given] == marked
    assert [in_order(str(escape(each))) for each in given] == [str(escape(each)) for each in marked]
