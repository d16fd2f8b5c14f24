import pytest
from playwright.sync_api import expect, sync_playwright

from tests.furnished.app import furnished
from tests.furnished.tour import Tour
from tests.running import chromium_options

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = playwright.chromium.launch(**chromium_options(shell=True))
    yield chromium
    chromium.close()


@pytest.fixture
def page(browser, server):
    """A tab on the home page. A script error or a breach of the content security policy fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 768}, base_url=server.url)
    faults = []
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    tab = context.new_page()
    tab.goto("/")
    yield tab
    context.close()
    assert faults == []


@pytest.fixture(scope="session")
def tour(tmp_path_factory, compiled_templates):
    """Every answer of an app that is full of awkward names."""
    with furnished(tmp_path_factory.mktemp("furnished"), compiled_templates) as everything:
        yield Tour(everything)
