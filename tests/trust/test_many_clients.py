"""Eight clients enter results at once, into the same rounds, while pages are read and backups taken."""

import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

from tdtool.store.events import FILE_NAME
from tdtool.tournament.model import Game, Round
from tests.events import new_event
from tests.trust.at_the_desk import IN_FULL, STORED_AS, Tab, on_disk, stored_in

CLIENTS = 8
EVENTS, ROUNDS, BOARDS = (10, 10, 100) if IN_FULL else (2, 3, 40)


def paired_ahead():
    """In each round the lower half moves on by one board."""
    event = new_event(2 * BOARDS, planned_rounds=ROUNDS)
    rounds = (
        Round(n + 1, tuple(Game(n * BOARDS + b + 1, b + 1, BOARDS + (b + n) % BOARDS + 1) for b in range(BOARDS)))
        for n in range(ROUNDS)
    )
    return event.with_section(replace(event.sections[0], rounds=tuple(rounds)))


def test_no_result_is_lost_and_no_client_finds_the_database_locked(unstarted_server):
    server, rng = unstarted_server, random.Random(8)
    versions = stored_in(server.data, *[paired_ahead()] * EVENTS)
    slips = [(event, game, rng.choice(list(STORED_AS))) for game in range(1, ROUNDS * BOARDS + 1) for event in versions]
    rng.shuffle(slips)
    server.start()
    token = server.token()

    def client(share):
        with closing(Tab(server, token)) as tab:
            for count, (event, game, result) in enumerate(share):
                answer = tab.enter(event, game, result, versions[event])
                assert answer.get("saved"), answer
                if count % 100 == 10:
                    assert tab.ask(f"/t/{event}/1/standings")[0].status == 200
                    assert tab.submit("/backups").status == 303

    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(client, (slips[each::CLIENTS] for each in range(CLIENTS))))
    server.kill()
    found = {key: game[3] for key, game in on_disk(server.data / FILE_NAME).items()}
    assert found == {(event, game): STORED_AS[result] for event, game, result in slips}
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db:
        assert db.execute("SELECT count(*) FROM changes").fetchone() == (EVENTS + len(slips),)
    assert not (server.data / "tdtool.log").exists()
