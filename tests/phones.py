"""The hall's app as a phone meets it, through Flask's test client, and the hall's switch on 127.0.0.1."""

import re
import socket

from tdtool.actions.deputies import Deputies
from tdtool.outside.networks import LOOPBACK
from tdtool.web.hall.app import create_hall_app
from tdtool.web.hall.shelf import Shelf

HOST = f"{LOOPBACK}:8643"  # only ever a header


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Hall:
    """For the tournament on a desk. Nothing listens."""

    def __init__(self, desk):
        self.desk, self.clock = desk, Clock()
        switch = desk.client.application.extensions["hall"]
        self.deputies = switch.deputies = Deputies(switch.file, self.clock)
        self.app = create_hall_app(switch.desk(desk.id), HOST)
        self.app.extensions["shelf"] = Shelf(desk.store, desk.id, self.clock)

    def phone(self, address=LOOPBACK):
        return Phone(self.app.test_client(), address)

    def deputy(self, name="Dana"):
        phone = self.phone()
        assert phone.post("deputy/sign-in", pin=pin_for(self.desk, name)).status_code == 200
        return phone


class Phone:
    def __init__(self, client, address):
        self.client = client
        self._options = {
            "base_url": f"http://{HOST}",
            "environ_base": {"REMOTE_ADDR": address},
            "follow_redirects": True,
        }

    def get(self, path="", headers=None):
        return self.client.get(f"/{path}", headers=headers, **self._options)

    def post(self, path, headers=None, **form):
        headers = {"Origin": f"http://{HOST}"} if headers is None else headers
        return self.client.post(f"/{path}", data={"csrf_token": self.token} | form, headers=headers, **self._options)

    @property
    def token(self):
        return re.search(r'name="csrf_token" value="(\w+)"', self.get("deputy").text)[1]

    def slip(self, table):
        return dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', self.get(f"deputy?table={table}").text))

    def send(self, slip, result):
        return self.post("deputy/result", **slip, result=result)


def pin_for(desk, name):
    return re.search(r"open><summary>PIN</summary><b>([\d ]+)", desk.post("hall/deputies", name=name).text)[1]


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]
