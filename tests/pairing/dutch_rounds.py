"""Rounds paired by other programs, and the checks that our reading of the Dutch rules must pass on any of them."""

import random
from dataclasses import replace
from fractions import Fraction

from tdtool.errors import NoLegalPairing
from tdtool.formats.files import read_file
from tdtool.pairing.dutch_criteria import brackets, bye_score
from tdtool.pairing.dutch_reasons.alternatives import Alternatives, mates_of
from tdtool.pairing.dutch_reasons.verdicts import Difference, Incomplete, first_difference, judged, meeting
from tdtool.pairing.dutch_terms import allocate
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Pairing
from tdtool.pairing.records import recorded_pairing
from tdtool.pairing.rounds import pair_round
from tdtool.pairing.two_games import as_one_game_a_round
from tdtool.tournament import play
from tdtool.tournament.model import Decisions, ForbiddenPairs
from tdtool.tournament.pairing_rules import Acceleration, PairingRules
from tdtool.tournament.results import HALF, ONE, REQUESTED_BYES, ZERO, Colour, Scoring
from tests.events import RESULTS, new_event

SETTINGS = {
    "plain": {},
    "baku": {"rules": PairingRules(acceleration=Acceleration.BAKU)},
    "3-1-0": {"scoring": Scoring(Fraction(3), ONE, ZERO, Fraction(3))},
    "half-point bye": {"scoring": Scoring(pairing_bye=HALF)},
    "forbidden": {"forbidden_pairs": (ForbiddenPairs((1, 2, 3, 7)), ForbiddenPairs((4, 9)), ForbiddenPairs((8, 10)))},
    "two games": {"rules": PairingRules(games=2)},
}


def rounds_in(path):
    event = read_file(path.read_bytes(), path.name).event
    section = event.sections[0]
    for each in section.rounds:
        pairs = tuple((game.white, game.black) for game in each.games)
        yield field_before(event, section, each.number), Pairing(pairs, each.odd_player)


def rounds_played(engine, seed, settings, rounds=6):
    """An event with random results, forfeits and requested byes, for as long as it can be paired."""
    rng = random.Random(seed)
    colour = Decisions(rng.choice(list(Colour)))
    event = new_event(rng.randint(10, 24), planned_rounds=rounds, decisions=colour, **settings)
    for number in range(1, rounds + 1):
        event = play.set_bye(event, 1, number, rng.choice(event.sections[0].entries).id, rng.choice(REQUESTED_BYES))
        try:
            paired = pair_round(event, event.sections[0], number, engine)
        except NoLegalPairing:
            return
        yield field_before(event, event.sections[0], number), recorded_pairing(paired.record)
        games = tuple(replace(game, result=rng.choice(RESULTS)) for game in paired.games)
        event = play.add_round(event, 1, replace(paired, games=games))


def alternatives(field, pairing):
    return Alternatives(as_one_game_a_round(field), pairing)


def other_colours(paired, pairing):
    """The boards to which our reading of article 5 gives other colours."""
    pairs = (pair for bracket in paired.brackets for pair in bracket.pairs)
    return [
        (higher.entry, lower.entry)
        for higher, lower in pairs
        if (allocate(higher, lower)[0] is Colour.WHITE) != ((higher.entry, lower.entry) in pairing.pairs)
    ]


def improvable(paired):
    """The scores of the brackets that our criteria would pair better."""
    best = (brackets(paired.players, paired.best(level, {}))[level] for level in range(len(paired.brackets)))
    return [real.score for real, ours in zip(paired.brackets, best, strict=True) if real.pairs != ours.pairs]


def unmet(paired, rng, count):
    """Pairs that were allowed and not made, mostly close in rank."""
    players = paired.players
    close = [(one, other) for one in players for other in players[one.rank : one.rank + 8]]
    possible = [
        (one, other)
        for one, other in close
        if paired.mates[one.entry] != other.entry
        and not paired.obstacle(paired.competitors[one.entry], paired.competitors[other.entry])
    ]
    return rng.sample(possible, min(count, len(possible)))


def our_verdict(paired, one, other):
    return _summary(judged(paired, meeting(one, other), paired.levels[one.score], from_top=True))


def engines_verdict(paired, one, other, engine):
    """The same, from the pairing that the engine makes when the two are kept apart from everybody else."""
    rest = [each.entry for each in paired.players if each not in (one, other)]
    apart = tuple((each.entry, entry) for each in (one, other) for entry in rest)
    try:
        forced = engine.pair(replace(paired.field, forbidden=(*paired.field.forbidden, *apart)))
    except NoLegalPairing:
        return "C4", None, True
    mates = mates_of(forced.pairs, forced.bye)
    if (score := bye_score(paired.players, mates)) != paired.bye_score:
        return "C5", score, score > paired.bye_score
    return _summary(first_difference(paired, mates))


def _summary(verdict):
    """The rule, the score at which it bites, and whether the other pairing loses."""
    if isinstance(verdict, Difference):
        return verdict.criterion.code if verdict.criterion else "order", verdict.real.score, verdict.worse
    if isinstance(verdict, Incomplete):
        return "C4", None, True
    return "C5", verdict.receiver.score, verdict.receiver.score > verdict.real.score
