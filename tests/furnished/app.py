"""The director's app with something in every corner, all of it under awkward names and through its own entrances."""

import io
from contextlib import contextmanager

from tdtool.formats.event_json import write_json
from tdtool.outside.find_stockfish import VARIABLE
from tdtool.pairing.records import recorded_pairing
from tdtool.pairing.second_opinion import Answer
from tdtool.rating.club import postings
from tdtool.rating.club.model import Speed
from tdtool.store.second_opinions import fingerprint
from tdtool.store.settings import change_settings
from tdtool.web.app import create_app
from tdtool.web.context import new_key
from tests.clubs import Books, june
from tests.furnished.events import events, swiss
from tests.furnished.texts import awkward, in_a_tag, raw, typed
from tests.libraries import add_to_app
from tests.made_up_lists import fide_text, hold, player
from tests.made_up_players import NAME, Habits, pgn_of
from tests.matches import game_pgn
from tests.playing import next_round
from tests.reviewing import NO_ENGINE, eventually
from tests.seasons import week
from tests.tournament_pgn import EVALUATED, LEVEL
from tests.web.desk import HOME, Desk, main_words

# An upload's name stands in a header, which has no room for a line break.
FILE_NAME = raw(80).replace("\r\n", " ").replace('"', "")
PRICES = b'{"history": [{"t": 1732492860, "p": 0.25}, {"t": 1732592860, "p": 0.5}]}'


def upload(content, extension):
    return io.BytesIO(content if isinstance(content, bytes) else content.encode()), f"{FILE_NAME}.{extension}"


def game(white, black, result="0-1", moves=EVALUATED, **tags):
    """Between two people, by their numbers."""
    tags = {"Event": in_a_tag(81), "Site": in_a_tag(82), "Annotator": in_a_tag(83), "WhiteElo": 2100} | tags
    return game_pgn(in_a_tag(white), in_a_tag(black), result, moves, **{"BlackElo": 2000} | tags)


class Imported(Desk):
    """An event that came as tdtool's own file: the one entrance that keeps a text exactly as it is."""

    def __init__(self, client, event):
        self.client, self.store = client, client.application.extensions["events"]
        form = {"key": new_key(), "confirm": "yes", "file": upload(write_json(event), "json")}
        answer = client.post("/import", base_url=HOME, data=form)
        assert answer.status_code == 303, main_words(answer)
        self.id = answer.location.split("/")[2]
        self._base = f"/t/{self.id}/1/"


class Furnished:
    """`values` has a value for each argument in the routes' addresses."""

    def __init__(self, app, folder):
        self.app, self.parts, self.client, self.folder = app, app.extensions, app.test_client(), folder
        self.desks, self.purposes = {}, {}
        for name, (event, purposes) in events().items():
            first = 100 + 20 * len(self.desks)
            self.desks[name], self.purposes[name] = Imported(self.client, awkward(event, first)), purposes
        self.main = self.desks["in play"]
        self.values = {"section_id": 1, "filename": "tdtool.css", "extension": "xlsx"}
        for step in (self._club, self._dispute, self._games, self._library, self._match, self._chances):
            step()
        self.parts["events"].back_up()

    def post(self, path, /, **form):
        return self.client.post(path, base_url=HOME, data=form, follow_redirects=True)

    def _club(self):
        books, rated = Books(), self.desks["between rounds"]
        books.rate(rated.event, rated.id, members={person.id: 0 for person in rated.event.people})
        season = self.desks["club night"]
        books.rate(season.event, season.id, members=dict.fromkeys(range(1, 7), 0), evening=week(1))
        books.play(1, "1-0", 2)
        books.apply(postings.post_adjustment(books.club, june(3), Speed.STANDARD, 1, 25, raw(84)))
        self.parts["events"].club.replace_with("club-key", books.club, typed(85))
        listed = [player(500_000 + number, typed(number), rating=2400 + number) for number in range(1, 4)]
        hold(self.parts["lists"], fide_text(listed), typed(86))

    def _dispute(self):
        """The draft is wrong, and the right pairing is on file as gacrux's."""
        desk = self.desks["draft"]
        self.paired = fingerprint(desk.section.round(1).record, 1)
        right = Answer("gacrux", "1.0", recorded_pairing(next_round(swiss()).record))
        desk.store.second_opinions.save(desk.id, self.paired, right)

    def _games(self):
        """One game finds its board, and one is left over."""
        first = self.main.section.round(1).games[0]
        games = game(first.white, first.black, "1-0", LEVEL, Round=1) + game(40, 41, Round=1)
        self.receipt = lambda: self.main.post("games", file=upload(games, "pgn"))
        self.receipt()
        self.values["review_id"] = self.post("/review", file=upload(game(1, 5), "pgn")).request.path.split("/")[-1]

    def _library(self):
        add_to_app(self.client, pgn_of(Habits(in_time_trouble=5), 30).replace(NAME, in_a_tag(1)))

    def _match(self):
        games = game(6, 7, Round=1) + game(7, 6, "1/2-1/2", LEVEL, Round=2)
        address = self.post("/review/matches", files=upload(games, "pgn")).request.path
        self.post(f"{address}/terms", games="6")
        self.post(f"{address}/markets/switch", on="yes")
        self.post(f"{address}/markets/file", file=upload(PRICES, "json"))
        self.values["key"] = address.split("/")[-1]

    def _chances(self):
        self.main.post("chances", runs="5", seed="3")
        eventually(lambda: "data-refresh" not in self.main.get("chances").text)

    def follow_live(self):
        """The third game of the match is on the wall. The hall cannot be on beside it."""
        relay = self.folder / "relay.pgn"
        relay.write_text(game(6, 7, "*", LEVEL, Round=3) + game(1, 5, Round=3), encoding="utf-8")
        self.post("/review/live", path=str(relay), delay="0")
        eventually(lambda: self.client.get("/review/live/boards").json["tiles"])


@contextmanager
def furnished(folder, compiled_templates):
    (folder / "data").mkdir()
    change_settings(folder / "data", engine_path=NO_ENGINE[VARIABLE])
    app = create_app(folder / "data")
    app.jinja_env.bytecode_cache = compiled_templates
    try:
        yield Furnished(app, folder)
    finally:
        app.extensions["hall"].off()
        app.extensions["follower"].stop()
        for part in ("library", "reviewer", "second opinions", "simulations", "matches"):
            app.extensions[part].close()
