"""A small made-up event of each kind and stage, with enough in it for its pages to have something to show."""

from dataclasses import replace

from tdtool.tournament import play
from tdtool.tournament.entry_rules import EntryRules
from tdtool.tournament.model import Decisions, ForbiddenPairs, PairingSystem, Penalty
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.results import HALF, ByeKind, Colour
from tests import halls, knockouts, seasons
from tests.events import changed, every_feature, new_event, with_entries, with_people, with_round
from tests.filings import fit
from tests.norm_events import card_event
from tests.playing import always, by_chance, next_round, played
from tests.prize_events import with_prizes
from tests.team_events import LEAGUE, SWISS, new_teams, with_matches
from tests.wrong_engines import Wrong

# Besides the routes that they alone have, these are the pages that differ from one kind of event to another.
BY_KIND = ("pairing.summary", "rounds.results", "tables.standings", "prints.show")


def swiss(players=7, rounds=3, **settings):
    event = new_event(players, planned_rounds=rounds, decisions=Decisions(Colour.WHITE), **settings)
    return fit(event, *settings.get("rating_systems", ("fide", "elo")))


def with_next_round(event, engine=None, **changes):
    return play.add_round(event, 1, replace(next_round(event, engine), **changes))


def in_play():
    """Round 2 of 4 has no results yet. Players 6 and 7 are rated too low to enter, and 7 has asked for a bye."""
    event = with_next_round(played(swiss(rounds=4), 1, always("1-0")), published=True)
    event = with_prizes(play.set_bye(event, 1, 3, 7, ByeKind.HALF), "100 50", "20: U2350")
    decisions = Decisions(Colour.WHITE, penalties=(Penalty(3, HALF),))
    rules = EntryRules(fee=2000, lowest_rating=2345, most_byes=1)
    event = with_people(event, [2, 3], family="A")
    return changed(event, decisions=decisions, entry_rules=rules, forbidden_pairs=(ForbiddenPairs((1, 6), 3),))


def finished():
    """All games are drawn and there are no tie-breaks, so everybody is level."""
    event = played(swiss(6, 2, tiebreaks=()), 2, always("½-½"))
    return with_prizes(event, "100 50", {"trophies": 1}, {"trophies": 1, "contest": "clubs"}, counted="2", fewest="2")


def teams():
    event = with_matches(new_teams(4, SWISS, rounds=3), (1, 3, "1="), (4, 2, "01"))
    return fit(with_matches(event, (2, 1, "1"), (3, 4, "")), "fide")


def club_night():
    event = seasons.played(seasons.season(6), (1, 2, "1-0"), (3, 4, "½-½"))
    return seasons.coming(seasons.paired(event, [1, 2, 3, 4, 5]), [1, 2, 3])


def knockout():
    event = knockouts.favourites_won(knockouts.paired(knockouts.knockout(5, third_place=True)))
    return knockouts.scored(knockouts.paired(event), 1, "=")


def sections():
    """Without its pairing record, which does not fit its games."""
    event = every_feature()
    return changed(event, rounds=(replace(event.sections[0].round(1), record=None),))


def events():
    """By name: the event, and the endpoints or blueprints that it is here for. The first is here for all."""
    us_chess = swiss(6, system=PairingSystem.USCHESS, rating_systems=("uschess",))
    round_robin = new_event(4, system=PairingSystem.BERGER)
    absent = with_round(swiss(4), (1, 3, "+/-"), (4, 2, "0-1"))
    return {
        "in play": (in_play(), ()),
        "entries": (with_entries(swiss(8), [1, 2], checked_in=True), ("splitting", "check_in", "by_hand", *BY_KIND)),
        "draft": (with_next_round(swiss(), Wrong(), published=False), ("rounds.results", "changing")),
        "between rounds": (absent, ("pairing.summary", "by_hand")),
        "finished": (finished(), ("prizes", "rank_decisions", "federation", "club_event", *BY_KIND)),
        "US Chess": (played(us_chess, 3, by_chance(1)), ("federation", "ratings", "why")),
        "norms": (card_event("11=1=11=?"), ("norms",)),
        "round robin": (played(round_robin, 2, by_chance(2)), ("tables.crosstable", *BY_KIND)),
        "quads": (new_event(8, system=PairingSystem.BERGER, rules=PairingRules(quads=True)), ("splitting",)),
        "teams": (teams(), ("teams", "team_rounds", "team_tables", *BY_KIND)),
        "league": (new_teams(3, LEAGUE), ("pairing.summary",)),
        "club night": (club_night(), ("club_night", "ratings.changes", *BY_KIND)),
        "knockout": (knockout(), ("knockout", *BY_KIND)),
        "match": (knockouts.match(4, "1="), ("chances.show", *BY_KIND)),
        "match to come": (new_event(2, system=PairingSystem.MATCH, planned_rounds=2), ("pairing.summary",)),
        "sections": (sections(), ("sections", "moving", "overview", "extra_games", *BY_KIND)),
        "schedules": (halls.two_schedules(6, [5, 6]), ("sections.show", "moving", "pairing.summary")),
    }
