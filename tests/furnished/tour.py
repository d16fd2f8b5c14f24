"""A walk through the furnished app that keeps every answer. It follows the route tables, so a new route is on it.

A new argument in an address needs a value in `Furnished.values`, or in `Tour._arguments` if it is one route's own.
A page that only a POST shows needs a line in `Tour._questions`.
"""

import io
import os
import zipfile
from dataclasses import dataclass
from functools import partial
from unittest.mock import patch
from urllib.parse import urlencode

from jinja2 import Environment

from tdtool.errors import EngineTrouble
from tdtool.formats.event_json import write_json
from tdtool.formats.exports import MEDIA_TYPES
from tdtool.formats.prints.job import LABELS
from tdtool.outside.networks import LOOPBACK
from tdtool.web.context import new_key
from tdtool.web.hall.pages import Pages
from tdtool.web.rescue import rescue_app
from tests.furnished.app import upload
from tests.furnished.texts import ESCAPE, raw, typed
from tests.made_up_players import OPENINGS
from tests.phones import Hall, free_port
from tests.running import ROOT
from tests.web.desk import HOME, main_words

WHOLE = bool(os.environ.get("TDTOOL_TEST_WHOLE_CORPUS"))
IN_HALL = ("in play", "finished", "teams", "club night", "knockout", "sections")
TOPICS = sorted(path.stem for path in (ROOT / "docs").glob("*.md")) if WHOLE else ["first-tournament", "backups"]
ROSTER = "Name,Rating,Elo,Club\n" + "".join(
    f'"{text}",{rating},1600,"{text}"\n'
    for text, rating in ((raw(number).replace(ESCAPE, "").replace('"', '""'), 1500 + number) for number in (1, 50))
)


@dataclass(frozen=True)
class Answer:
    name: str
    address: str
    site: str  # whose scripts and styles it asks for: "director" or "hall"
    headers: dict
    status: int
    data: bytes
    templates: tuple = ()  # the page's own comes first
    endpoint: str = ""
    event: object = None

    @property
    def is_html(self):
        return self.headers["Content-Type"].startswith("text/html")

    @property
    def is_page(self):
        """Otherwise a download, or a part that a script puts into a page."""
        return self.is_html and self.data.lstrip().startswith(b"<!doctype")

    @property
    def file_name(self):
        return self.headers.get("Content-Disposition", "")


class Tour:
    def __init__(self, furnished):
        self.furnished, self.answers, self._drawn = furnished, [], []
        self._addresses = furnished.app.url_map.bind("")
        self._rules = [rule for rule in furnished.app.url_map.iter_rules() if "GET" in rule.methods]
        with self._noting("get_template"), self._noting("select_template"):
            self._hall()
            for name in furnished.desks:
                self._event(name)
            for rule in self._rules:
                if "event_id" not in rule.arguments:
                    self._visit(rule)
            self._questions()
            furnished.main.post("hall/off")
            furnished.follow_live()
            for rule in self._rules:
                if rule.endpoint.startswith("live."):
                    self._visit(rule)
            furnished.post("/review/live/stop")

    def _noting(self, method):
        find = getattr(Environment, method)

        def noted(*arguments):
            self._drawn.append((template := find(*arguments)).name)
            return template

        return patch.object(Environment, method, noted)

    def keep(self, name, ask, status=200, site="director", **more):
        self._drawn.clear()
        with ask() as got:
            address = got.request.full_path.removesuffix("?")
            assert status in (None, got.status_code), f"{name}: {address} answers {main_words(got)}"
            found = Answer(
                name, address, site, dict(got.headers), got.status_code, got.data, tuple(self._drawn), **more
            )
        self.answers.append(found)
        return found

    def _event(self, name):
        purposes = set(self.furnished.purposes[name])
        for rule in self._rules:
            wanted = WHOLE or not purposes or purposes & {rule.endpoint, rule.endpoint.partition(".")[0]}
            if "event_id" in rule.arguments and wanted:
                self._visit(rule, name)

    def _visit(self, rule, event=None):
        desk, client = self.furnished.desks.get(event), self.furnished.client
        usual = self.furnished.values | {"number": 1}
        if desk:
            in_rounds = "round" in rule.rule
            usual |= {"event_id": desk.id, "number": len(desk.section.rounds) if in_rounds else 1}
            if in_rounds and not desk.section.rounds and "number" in rule.arguments:
                return
        for own in self._arguments(rule.endpoint):
            missing = rule.arguments - usual.keys() - own.keys()
            assert not missing, f"{rule.rule} needs a value for {missing}: see the top of {__file__}"
            address = self._addresses.build(rule.endpoint, {key: usual.get(key) for key in rule.arguments} | own)
            ask = partial(client.get, address, base_url=HOME, follow_redirects=True)
            name = " ".join(
                filter(None, [rule.endpoint, *map(str, own if len(own) < 4 else ()), event and f"({event})"])
            )
            self.keep(name, ask, None, endpoint=rule.endpoint, event=desk and desk.event)

    def _arguments(self, endpoint):
        """For each visit to a route, its query and those of its arguments that are not the usual ones."""
        at, player = self.furnished, {"player": typed(1)}
        games = [{"opponent": [1900, 1400], "score": ["1", ""], "rating": 1500}]
        return {
            "backups.show": [{"name": at.parts["events"].backups.all()[0].name}],
            "help.index": [{}, {"q": "tie"}, {"q": raw(80)}],
            "help.show": [{"topic": each} for each in TOPICS],
            "help.picture": [{"picture": "results.png"}],
            "library.tabulator": [{"name": "tabulator.js"}],
            "tables.download": [{"extension": each} for each in MEDIA_TYPES],
            "prints.show": [{"sheet": list(LABELS), "everyone": "yes", "by_school": "yes", "sections": "all"}],
            "tables.working": [{"no": 1, "of": 0}, {"no": 2}],
            "tables.why_above": [{"first": 1, "second": 2}],
            "why.show": [{"player": 1, "against": 2}],
            "rank_decisions.order": [{"player": 1}],
            "corrections.show": [{"game": 1}, {"game": 1, "result": "0-1"}],
            "attendance.question": [{"player": 7, "round": 4, "kind": "half"}],
            "moving.choose_move": [{"player": 2, "target": 2}],
            "moving.choose_re_entry": [{"player": 2}],
            "splitting.preview": [{"by": "size", "parts": 2}],
            "slips.show": [{}, {"check": "list"}],
            "teams.show": [{"team": 1}],
            "team_rounds.line_ups": [{"team": 1}],
            "tournament_games.choose_board": [{"game": 2}],
            "second_opinion.parts": [{"paired": at.paired}],
            "second_opinion.report": [{"paired": at.paired}],
            "federation.fide": [{"anyway": ""}],
            "federation.uschess": [{"anyway": ""}],
            "hall_switch.poster": [{"wifi": raw(70), "note": raw(71)}],
            "search.show": [{"q": "made-up", "event": at.main.id}, {"q": raw(72)}],
            "lists.search": [{"q": "made"}],
            "calculator.show": games,
            "calculator.answer": games,
            "club_ledger.posting": [{"number": each} for each in at.parts["events"].club.load().club.postings],
            "forecasts.evidence": [{}, {"of": "own"}],
            "insights.show": [{}, player, {"player": raw(73)}],
            "insights.games": [player | {"topic": "by_opening", "row": list(OPENINGS)}],
            "insights.download": [player],
            "openings.show": [{"moves": "e4", "wins": 4, "draws": 3, "losses": 2}, {"player": raw(73)}],
            "openings.download": [player],
            "openings.download_score": [{"wins": 4, "draws": 3, "losses": 2}],
            "forecasts.calculator": [
                {"first": raw(1), "second": raw(2), "first_rating": 2100, "second_rating": 2000, "games": 4}
            ],
        }.get(endpoint, [{}])

    def _questions(self):
        at, keep = self.furnished, self.keep
        main, draft, get = at.main, at.desks["draft"], partial(at.client.get, base_url=HOME)
        ended = at.desks["finished"]
        club = {"key": new_key(), "version": at.parts["events"].club.load().version}
        keep("import of a table", lambda: at.post("/import", file=upload(ROSTER, "csv")))
        keep("import that stops", lambda: at.post("/import", file=upload(f"{ROSTER}Made-up,<i id=x>,,", "csv")), None)
        keep("import of an event", lambda: at.post("/import", file=upload(write_json(main.event), "json")))
        keep("import of players", lambda: main.post("players/import", file=upload(ROSTER, "csv")))
        keep("import of members", lambda: at.post("/club/import", file=upload(ROSTER, "csv"), **club))
        keep("change of a rating", lambda: at.post("/club/ledger/3/remove", **club))
        keep("receipt for games", at.receipt)
        keep("refused game", lambda: at.post("/review", pgn=raw(74)), 422)
        keep("refused event", lambda: at.post("/new", key=new_key(), name=raw(75), place=raw(76), rounds=raw(77)), 422)
        keep("unpairing", lambda: ended.post("rounds/2/unpair"))
        ended.post("prizes/all-paid")
        ended.post("game", game=1, white="win", black="loss", scope="all", note=raw(63))
        keep("prizes after a correction", lambda: ended.get("prizes"))
        keep("change of a pairing", lambda: main.post("rounds/2/change", move="colours", player=1))
        draft.post("rounds/1/change", move="colours", player=5)
        keep("taking a pairing", lambda: draft.post("rounds/1/second-opinion/take", paired=at.paired))
        keep("undo of a deputy", lambda: main.post("undo", change=main.store.history(main.id)[0].id))
        with patch("tdtool.actions.rounds.pair_next", side_effect=EngineTrouble(typed(78))):
            keep("failed engine", lambda: at.desks["entries"].post("pair", round=1), 503)
        keep("no such page", lambda: get(f"/t/{urlencode({'': raw(79)})}/1/pair"), 404)
        keep("another site", lambda: get("/", headers={"Origin": "https://club.example"}), 403)
        keep("quitting", lambda: at.post("/quit"))
        at.desks["entries"].post("delete")
        keep("second folder", lambda: at.post("/backups/second-folder", folder=str(at.folder.parent)))
        keep("refused folder", lambda: at.post("/backups/second-folder", folder=raw(81)), 422)
        at.post(f"/backups/deleted/{at.desks['entries'].id}", key=new_key())
        keep("rescue", lambda: rescue_app(at.parts["data_folder"], [], print, print).test_client().get("/"))

    def _hall(self):
        """Two deputies hand in different results for one game, which leaves the director a clash."""
        at, keep = self.furnished, partial(self.keep, site="hall")
        self.keep("hall switched off", lambda: at.main.get("hall"))
        self.hall = hall = Hall(at.main)
        first, second = hall.deputy(raw(60)), hall.deputy(raw(61))
        slips, waiting = (first.slip(1), second.slip(1)), at.main.section.round(2).games[1].id
        keep("deputy's saved result", lambda: first.send(slips[0], "1–0"))
        keep("deputy's clash", lambda: second.send(slips[1], "0–1"), 409)
        keep("deputy's PIN", lambda: hall.phone().post("deputy/sign-in", pin=raw(62)), 422)
        keep("no such page in the hall", lambda: hall.phone().get("nothing.html"), 404)
        for rule in hall.app.url_map.iter_rules():
            if "GET" in rule.methods:
                path = hall.app.url_map.bind("").build(rule.endpoint, dict.fromkeys(rule.arguments, "index.html"))
                keep(f"hall's {rule.endpoint}", partial(first.get, f"{path[1:]}?id={waiting}"))
        for name in at.desks if WHOLE else IN_HALL:
            desk = at.desks[name]
            phone = Hall(desk).phone()
            for page in Pages(desk.store.load(desk.id)).drawers:
                keep(f"hall's {page} ({name})", partial(phone.get, page))
        site = zipfile.ZipFile(io.BytesIO(at.main.get("hall/site.zip").data))
        for page in (each for each in site.namelist() if each.endswith(".html")):
            headers = {"Content-Type": "text/html; charset=utf-8"}
            self.answers.append(Answer(f"site's {page}", f"/{page}", "hall", headers, 200, site.read(page), ("site",)))
        at.main.post("hall/on", address=LOOPBACK, port=free_port())
