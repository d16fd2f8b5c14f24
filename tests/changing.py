"""A director who publishes and changes rounds, through the pages."""

import re
from html import unescape

from tests.playing import boards
from tests.web.desk import Desk, main_words


class Director(Desk):
    @property
    def last(self):
        return self.section.rounds[-1]

    @property
    def boards(self):
        return boards(self.last)

    @property
    def byes(self):
        return {bye.entry: bye.kind for bye in self.last.byes}

    @property
    def latest_change(self):
        return self.store.history(self.id, 1)[0].summary

    def reads(self, path):
        return main_words(self.get(path))

    def confirmed(self, path, **form):
        """Send a form, and again if the page asks. Gives the question, if there was one."""
        response = self.post(path, **form)
        assert response.status_code == 200, main_words(response)
        if not (seen := re.search('name="seen" value="(.+?)"', response.text)):
            return None
        assert self.post(path, **form, seen=unescape(seen[1])).status_code == 200
        return main_words(response)

    def change(self, number, *players, **form):
        return self.confirmed(f"rounds/{number}/change", player=list(players), **form)

    def result(self, board, text, number=None):
        game = self.section.round(number or self.last.number).games[board - 1]
        assert self.post_json("result", game=game.id, result=text).status_code == 200
