import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.releases import BareComputer, Host


@pytest.fixture
def server(tmp_path, monkeypatch):
    """In this process, where the Stockfish that the computer really has can be hidden."""
    with Host() as host:
        computer = BareComputer(tmp_path / "data", host, monkeypatch)
        computer.offer(computer.build())
        running = make_server("127.0.0.1", 0, computer.app, threaded=True)
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        computer.url = f"http://127.0.0.1:{running.port}"
        yield computer
        running.shutdown()


def test_cancel_then_install_then_set_a_time(page, server):
    server.host.flowing.clear()
    page.goto("/review/engine")
    page.get_by_role("button", name="Install Stockfish").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#outcome")).to_have_text("Cancelled. Nothing was installed.")
    page.get_by_role("button", name="Install Stockfish").click()
    page.wait_for_function("() => document.querySelector('progress')?.value > 0.4")
    server.host.flowing.set()
    expect(page.get_by_text("is ready")).to_be_visible()

    page.get_by_label("The review's seconds for a position").fill("1.5")
    page.get_by_role("button", name="Save the budget").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    expect(page.get_by_label("for a time of")).to_be_checked()
