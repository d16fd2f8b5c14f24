"""The server is killed at random moments. Whatever it had acknowledged is there afterwards."""

import random
import re
import shutil
import threading
from http.client import HTTPException

import pytest

from tdtool.store.events import FILE_NAME
from tdtool.store.journal import new_key
from tdtool.store.soundness import has_sound_tournaments
from tests.events import new_event
from tests.trust.at_the_desk import IN_FULL, STORED_AS, Tab, on_disk, stored_in
from tests.trust.disks import ext4_disk, needs_mounts

SERIES, KILLS = (range(8), 25) if IN_FULL else (range(1), 6)  # a test is taken to hang after three minutes
PLAYERS, ROUNDS = 20, 5


class Director:
    """Enters every result and pairs every round of one event after another, and knows only what it was told."""

    def __init__(self, events, rng):
        self.events, self.rng = list(events.items()), rng
        self.results, self.rounds = {}, {}  # what has been acknowledged
        self.unanswered = None  # the result that was on its way at the kill

    def work(self, tab, enough):
        """Until the server is gone. `enough` is called after each acknowledgement."""
        while True:
            event_id, _ = self.events[0]
            number = sum(each == event_id for each, _ in self.rounds)
            waiting = [each for each in self.rounds.get((event_id, number), ()) if (event_id, each) not in self.results]
            if waiting:
                self.enter(tab, event_id, waiting[0])
            elif number < ROUNDS:
                self.pair(tab, event_id, number + 1)
            else:
                self.events.pop(0)
            enough()

    def enter(self, tab, event_id, game):
        # As the page does, it sends the same request again after a restart.
        self.unanswered = self.unanswered or (self.rng.choice(list(STORED_AS)), new_key())
        result, key = self.unanswered
        answer = tab.enter(event_id, game, result, self.events[0][1], key)
        self.results[event_id, game], self.unanswered = STORED_AS[result], None
        self.events[0] = event_id, answer["saved"][1]

    def pair(self, tab, event_id, number):
        address = f"/t/{event_id}/1/rounds/{number}"
        if tab.ask(address)[0].status != 200:  # it may have been paired just before a kill
            paired = tab.submit(f"/t/{event_id}/1/pair", version=self.events[0][1], round=number)
            assert paired.getheader("Location") == address
        page = tab.ask(address)[1]
        self.events[0] = event_id, int(re.search(r'data-version="(\d+)"', page)[1])
        self.rounds[event_id, number] = [int(game) for game in re.findall(r'data-game="(\d+)"', page)]


@pytest.mark.parametrize("seed", SERIES)
def test_no_acknowledged_result_or_round_is_lost_to_a_kill(unstarted_server, tmp_path, seed):
    survive(unstarted_server, tmp_path, seed, lambda: unstarted_server.process.kill(), lambda: None)


@needs_mounts
@pytest.mark.parametrize("seed", SERIES[:2])
def test_nor_to_a_power_cut(unstarted_server, tmp_path, seed):
    """A killed program's writes still reach the disk. Here those that were not synced are dropped."""
    with ext4_disk(tmp_path) as disk:
        unstarted_server.data = disk.folder / "data"

        def cut():
            unstarted_server.process.kill()
            disk.cut_power()

        survive(unstarted_server, tmp_path, seed, cut, disk.power_on)


def survive(server, tmp_path, seed, kill, recover):
    rng, events = random.Random(seed), [new_event(PLAYERS, planned_rounds=ROUNDS)] * (KILLS // 2 + 2)
    director, torn, boards = Director(stored_in(server.data, *events), rng), 0, {}
    for _ in range(KILLS):
        server.start()
        tab = Tab(server, server.token())
        # A fuse lit by an answer, not by the clock: however slow the machine, the kill falls amid the work.
        fuse, answers = threading.Timer(rng.uniform(0, 0.06), kill), iter(range(rng.randrange(12)))

        def light(fuse=fuse, answers=answers):
            if next(answers, None) is None and not fuse.ident:
                fuse.start()

        try:
            director.work(tab, light)
        except (OSError, HTTPException):
            assert fuse.ident, "the server went away by itself"
        tab.close()
        fuse.join()
        server.kill()
        recover()
        # A copy is checked, so that it is tdtool which finds an unfinished transaction at its next start.
        torn += (server.data / f"{FILE_NAME}-journal").exists()
        shutil.rmtree(copy := tmp_path / "copy", ignore_errors=True)
        shutil.copytree(server.data, copy, ignore=shutil.ignore_patterns("backups"))
        games = on_disk(copy / FILE_NAME)
        assert has_sound_tournaments(copy / FILE_NAME)
        entered = {key: game[3] for key, game in games.items() if game[3]}
        assert director.results.items() <= entered.items()
        assert len(entered) - len(director.results) <= bool(director.unanswered)
        for (event_id, number), ids in director.rounds.items():
            assert [games[event_id, game][0] for game in ids] == [number] * (PLAYERS // 2)
        assert len(games) % (PLAYERS // 2) == 0, "half a round was saved"
        assert all(boards.setdefault(key, game[:3]) == game[:3] for key, game in games.items())
    for backup in (server.data / "backups").glob("*.sqlite"):
        on_disk(backup)
    assert len(director.results) > KILLS and len(director.rounds) > 1
    print(f"{KILLS} kills, {torn} in a transaction; {len(director.results)} results, {len(director.rounds)} rounds")
