"""Ranking and rating an event that is in memory."""

from fractions import Fraction

from tdtool.rating.elo import club_games
from tdtool.rating.systems import rate_section
from tdtool.standings.table import standings
from tests.benchmarks.case import Case
from tests.benchmarks.kept import keep, kept
from tests.benchmarks.made_up import PLAYERS, swiss, written
from tests.benchmarks.peers import by_gacrux


def inputs(folder, players):
    event = swiss(players)
    section = event.sections[0]
    games = [(game.white, game.black, game.white_score) for game in club_games(section.rounds, section.numbers())]
    keep(folder, "event", event)
    keep(folder, "rated games", ({entry.number: entry.rating for entry in section.entries}, games))
    (folder / "event.trf").write_bytes(written(event, "trf"))


def rank(folder, _size, timed):
    event = kept(folder, "event")
    table = timed(lambda: standings(event, event.sections[0]))
    return {
        row.entry.number: (row.rank, row.points, *(Fraction(each.scaled, each.unit) for each in row.values[:3]))
        for row in table.rows
    }


def rate(folder, _size, timed):
    event = kept(folder, "event")
    rated = timed(lambda: rate_section(event, event.sections[0], "fide"))
    return {each.entry.number: round(float(each.rating.change), 1) for each in rated.players}


CASES = [
    Case("standings", "Standings with five tie-breaks", PLAYERS, "players", inputs, rank, by_gacrux.rank, "gacrux"),
    Case("rating", "FIDE rating changes", PLAYERS, "players", inputs, rate, by_gacrux.rate, "A loop on gacrux's table"),
]
