"""The Hall tab and the listener itself, on 127.0.0.1 alone."""

import socket
from contextlib import ExitStack
from types import SimpleNamespace

import ifaddr
import pytest

from tdtool.outside.networks import LOOPBACK, networks
from tdtool.web.hall import listener, switch
from tests import halls
from tests.phones import free_port
from tests.web.desk import Desk, words


@pytest.fixture
def desk(client):
    yield Desk(client, halls.paired(halls.field(4), 1))
    client.application.extensions["hall"].off()


def opening(desk):
    return desk.client.application.extensions["hall"].opening


def switch_on(desk, port=None):
    return desk.post("hall/on", address=LOOPBACK, port=str(port or free_port()))


def ask(port):
    with socket.create_connection((LOOPBACK, port), timeout=20) as connection:
        connection.sendall(f"GET / HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\nConnection: keep-alive\r\n\r\n".encode())
        return b"".join(iter(lambda: connection.recv(65536), b"")).decode()  # to its end: no connection is kept


def test_it_is_off_until_switched_on_and_then_really_closed(desk):
    interlock, port = desk.client.application.extensions["hall interlock"], free_port()
    assert "pages are off" in desk.get("hall").text and "Switch the hall" in words(desk.get("hall/poster"))
    interlock.take("live")
    assert (switch_on(desk, port).status_code, opening(desk)) == (409, None)
    interlock.release("live")

    for page in (switch_on(desk, port), desk.get("hall/poster?wifi=Hall")):
        assert f"<title>QR code of http://127.0.0.1:{port}/</title>" in page.text and "style=" not in page.text
    assert interlock.refusal("live")
    with socket.create_connection((LOOPBACK, port), timeout=20) as spare:
        assert "Find your board" in ask(port)
        desk.post("hall/off")
        assert spare.recv(1) == b""
    assert interlock.refusal("live") is None
    socket.create_server((LOOPBACK, port)).close()
    assert f'name="port" value="{port}"' in desk.get("hall").text


def test_a_busy_port_gives_way_to_the_next_or_a_message(desk, monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        with monkeypatch.context() as patch:
            patch.setattr(listener, "PORTS_TRIED", 1)
            assert "all in use. Choose another port" in switch_on(desk, port).text
        assert desk.client.application.extensions["hall interlock"].refusal("live") is None
        assert f"Port {port} is in use by another program" in switch_on(desk, port).text
        assert port < opening(desk).port < port + listener.PORTS_TRIED
    assert "Posters from then do not work" in switch_on(desk, port).text


def test_only_an_address_of_this_computer_and_a_possible_port_are_taken(desk, monkeypatch):
    monkeypatch.setattr(switch, "bind", lambda *_: pytest.fail("it was about to listen"))
    assert "not on that network" in desk.post("hall/on", address="no address").text
    refused = switch_on(desk, 80)
    assert (refused.status_code, "is not a port" in refused.text, 'value="80"' in refused.text) == (422, True, True)


def test_it_serves_one_tournament_and_closes_when_that_is_deleted(desk, client):
    other = Desk(client, halls.field(2))
    switch_on(desk)
    assert "on for another tournament" in other.get("hall").text
    switch_on(other, opening(desk).port)
    assert other.id in ask(opening(desk).port)
    other.post("delete")
    assert opening(desk) is None


def test_silent_connections_do_not_keep_a_phone_out(desk, monkeypatch):
    monkeypatch.setattr(listener, "_connections_allowed", lambda: 10)
    monkeypatch.setattr(listener, "PATIENCE_SECONDS", 1000)
    monkeypatch.setattr(listener, "PATIENCE_WHEN_FULL", 0.1)
    switch_on(desk)
    with ExitStack() as silent:
        for _ in range(20):
            silent.enter_context(socket.create_connection((LOOPBACK, opening(desk).port), timeout=20))
        assert ask(opening(desk).port).startswith("HTTP/1.1 200")


def test_the_halls_network_is_offered_first(monkeypatch):
    listed = {
        "lo": [LOOPBACK, ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "Ethernet": ["169.254.3.4"],
        "Wi-Fi": ["192.168.1.20", ("fe80::1", 0, 0)],
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips]) for name, ips in listed.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert [each.name for each in networks()] == ["Wi-Fi", "This computer only", "docker0"]
