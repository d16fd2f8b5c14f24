"""Made-up events with prizes. Player Pn is entry n."""

import datetime
from dataclasses import replace
from fractions import Fraction

from tdtool.standings.prizes.prize_list import prize_list
from tdtool.tournament.model import Decisions, Penalty
from tdtool.tournament.prize_fund import PrizeTerms
from tdtool.web.prize_form import read_fund
from tests.events import changed, new_event, with_entries, with_round


def fund_form(*lines, **settings):
    """Each line is its cash, with ": rating class" if it has one, or else a dict of the form's fields."""
    form = {"split": "even", **settings}
    for number, line in enumerate(lines, start=1):
        fields = line if isinstance(line, dict) else dict(zip(("cash", "rating"), line.split(": "), strict=False))
        form |= {f"{key}{number}": str(value) for key, value in fields.items()}
    return form


def with_prizes(event, *lines, **settings):
    return changed(event, prizes=read_fund(fund_form(*lines, **settings)))


def scored(*groups):
    """A finished event. Each group is the ratings on one score, best score first; a tie goes by this order.

    Everyone has drawn one game and has a bonus. A last player, without a point, may make the field even.
    """
    players = [(rating, len(groups) - place) for place, group in enumerate(groups) for rating in group]
    players += [(2700, Fraction(-1, 2))] * (len(players) % 2)
    entries = range(1, len(players) + 1)
    event = replace(new_event(len(players), planned_rounds=1, tiebreaks=()), start=datetime.date(2026, 5, 1))
    event = with_round(event, *((white, white + 1, "½-½") for white in entries[::2]))
    bonuses = tuple(Penalty(entry, -Fraction(points)) for entry, (_, points) in zip(entries, players, strict=True))
    rated = (replace(e, rating=rating) for e, (rating, _) in zip(event.sections[0].entries, players, strict=True))
    return changed(event, entries=tuple(rated), decisions=Decisions(lots=(tuple(entries),), penalties=bonuses))


def with_terms(event, entry, **terms):
    return with_entries(event, [entry], prize_terms=PrizeTerms(**terms))


def with_people(event, **by_name):
    return replace(event, people=tuple(replace(each, **by_name.get(each.name, {})) for each in event.people))


def listed(event):
    return prize_list(event, event.sections[0])


def cash(event):
    """By the winner's name, in whole units. It must add up."""
    prizes, found = listed(event), {}
    assert prizes.cents + sum(each.cents or 0 for each in prizes.unawarded) == prizes.fund + prizes.adjusted
    for win in prizes.wins:
        if win.cents is not None:
            found[win.winner.name] = found.get(win.winner.name, 0) + win.cents
    return {name: cents / 100 for name, cents in found.items()}


def amounts(event):
    """For P1, P2 and so on, down to the last who wins something."""
    won = cash(event)
    return [won.get(f"P{n}", 0) for n in range(1, max((int(name[1:]) for name in won), default=0) + 1)]


def trophies(event):
    return {win.winner.name: win.prize for win in listed(event).wins if win.cents is None}
