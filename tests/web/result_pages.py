"""Reading the pages for results."""

import json
import re

from tdtool.actions.results import enter_result
from tdtool.store.journal import Ticket
from tdtool.tournament.notation import parse_result
from tdtool.web.context import new_key


def games_on(response):
    """What the page's script is given, by game."""
    desk = json.loads(re.search("data-desk='(.*?)'", response.text)[1])
    return {game["id"]: game for game in desk["games"]}


def last_line(desk):
    return desk.store.history(desk.id, 1)[0].summary


def by_deputy(desk, game, result):
    """Dana enters a result in the first section. Gives the change's id."""
    ticket = Ticket(desk.id, desk.store.load(desk.id).version, new_key(), "Dana")
    return enter_result(desk.store, ticket, 1, game, parse_result(result)).version
