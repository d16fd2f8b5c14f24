"""The hall's switch. It serves one tournament at a time, and is off after every start of tdtool."""

import threading
from dataclasses import dataclass
from pathlib import Path

from tdtool.actions.deputies import Deputies
from tdtool.actions.hall_interlock import HallInterlock
from tdtool.errors import BadInput
from tdtool.outside.networks import LOOPBACK, networks
from tdtool.store.events import EventStore
from tdtool.store.hall import HallFile
from tdtool.store.page_secret import page_secret
from tdtool.web.hall.app import create_hall_app
from tdtool.web.hall.deputy import Desk
from tdtool.web.hall.listener import Listener, RightOfWay, bind


@dataclass(frozen=True, slots=True)
class Opening:
    event_id: str
    address: str
    port: int
    listener: Listener

    @property
    def url(self) -> str:
        return f"http://{self.address}:{self.port}/"

    @property
    def reaches_phones(self) -> bool:
        return self.address != LOOPBACK


class Switch:
    def __init__(self, store: EventStore, data_folder: Path, interlock: HallInterlock) -> None:
        self.file, self.interlock = HallFile(data_folder), interlock
        self.deputies, self.director = Deputies(self.file), RightOfWay()
        self.opening: Opening | None = None
        self._store, self._secret, self._lock = store, page_secret(data_folder), threading.RLock()

    def on(self, event_id: str, address: str, port: int) -> Opening:
        """In place of whatever was on. The port may be a later one, and is remembered for the posters' sake."""
        if all(address != each.address for each in networks()):
            raise BadInput("This computer is not on that network any more. Choose another.")
        with self._lock:
            self.off()
            self.interlock.take("hall")
            try:
                self.opening = self._open(event_id, address, port)
            except BaseException:
                self.interlock.release("hall")
                raise
            return self.opening

    def off(self) -> None:
        with self._lock:
            if self.opening:
                self.opening.listener.close()
                self.opening = None
                self.interlock.release("hall")

    def desk(self, event_id: str) -> Desk:
        return Desk(self._store, event_id, self.file, self.deputies, self._secret)

    def _open(self, event_id: str, address: str, wanted_port: int) -> Opening:
        bound = bind(address, wanted_port)
        try:
            port = bound.getsockname()[1]
            self.file.change(lambda _: {"address": address, "port": port})
            app = create_hall_app(self.desk(event_id), f"{address}:{port}")
            return Opening(event_id, address, port, Listener(app, bound, self.director))
        except BaseException:
            bound.close()
            raise
