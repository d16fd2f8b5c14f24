"""Seeded FIDE Swiss events of made-up players, with all that happens at real ones."""

import random
from dataclasses import replace
from fractions import Fraction

from tdtool.errors import NoLegalPairing
from tdtool.pairing.dutch_engine import Dutch
from tdtool.pairing.field import field_before
from tdtool.pairing.records import recorded_pairing
from tdtool.pairing.rounds import pair_round
from tdtool.tournament import play, roster
from tdtool.tournament.model import Decisions, ForbiddenPairs
from tdtool.tournament.notation import parse_result
from tdtool.tournament.pairing_rules import Acceleration, PairingRules
from tdtool.tournament.results import HALF, ONE, REQUESTED_BYES, ZERO, Colour, Scoring
from tdtool.tournament.roster import RowEdit
from tests.events import new_event

WIN, LOSS, DRAW, *FORFEITS = map(parse_result, ("1-0", "0-1", "½-½", "+/-", "-/+", "-/-"))
BAKU = {"rules": PairingRules(acceleration=Acceleration.BAKU)}
SETTINGS = [
    *[{}] * 9,
    *[BAKU] * 5,
    {"scoring": Scoring(Fraction(3), ONE, ZERO, Fraction(3))},
    {"scoring": Scoring(Fraction(3), Fraction(2), ONE, Fraction(3))},
    {"scoring": Scoring(pairing_bye=HALF)},
    {"scoring": Scoring(pairing_bye=ZERO)},
    {"scoring": Scoring(Fraction(2), ONE, ZERO, Fraction(2)), **BAKU},
    {"rules": PairingRules(games=2)},
]
SIZES = [*[(5, 12)] * 5, *[(13, 24)] * 8, *[(25, 40)] * 5, (41, 60), (61, 100)]


def random_rounds(seed, engine, most_players=100):
    """Each round's field and the engine's pairing. The event ends early with None if there is no legal one."""
    rng = random.Random(seed)
    players = min(rng.randint(*rng.choice(SIZES)), most_players)
    rounds = rng.randint(4, min(11, players))
    groups = (rng.sample(range(1, players + 1), rng.randint(2, 4)) for _ in range(rng.choice([0, 0, 0, 1, 4])))
    event = new_event(
        players,
        planned_rounds=rounds,
        decisions=Decisions(rng.choice(list(Colour))),
        forbidden_pairs=tuple(ForbiddenPairs(tuple(group)) for group in groups),
        **rng.choice(SETTINGS),
    )
    mishaps, draws = rng.choice([0.01, 0.03, 0.06, 0.15]), rng.choice([0, 0.15, 0.3, 0.6])
    for number in range(1, rounds + 1):
        event = _comings_and_goings(event, number, rng, mishaps)
        field = field_before(event, event.sections[0], number)
        try:
            paired = pair_round(event, event.sections[0], number, engine)
        except NoLegalPairing:
            yield field, None
            return
        yield field, recorded_pairing(paired.record)
        games = tuple(replace(game, result=chance_result(game, rng, mishaps, draws)) for game in paired.games)
        event = play.add_round(event, 1, replace(paired, games=games))


def differing_rounds(seed, peer, most_players=100):
    """How many rounds the peer paired, and those in which our engine has other boards, colours, order or bye."""
    rounds, differing = list(random_rounds(seed, peer, most_players)), []
    for field, expected in rounds:
        try:
            ours = Dutch().pair(field)
        except NoLegalPairing:
            ours = None
        differing += [field.round] * (ours != expected)
    return len(rounds), differing


def _comings_and_goings(event, number, rng, mishaps):
    if number > 1 and rng.random() < 3 * mishaps:
        late = {"name": f"Late {number}", "rating": str(rng.randint(1900, 2400))}
        event = roster.edit_roster(event, 1, [RowEdit(None, late)])
    for entry in event.sections[0].entries:
        if entry.is_withdrawn_in(number):
            continue
        if rng.random() < mishaps:
            event = play.set_bye(event, 1, number, entry.id, rng.choice(REQUESTED_BYES))
        elif number > 1 and rng.random() < mishaps / 5:
            event = roster.withdraw(event, 1, entry.id)
    return event


def chance_result(game, rng, mishaps, draws):
    if rng.random() < mishaps:
        return rng.choice(FORFEITS)
    if rng.random() < draws:
        return DRAW
    return WIN if (game.white < game.black) == (rng.random() < 0.7) else LOSS
