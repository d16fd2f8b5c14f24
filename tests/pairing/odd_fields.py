"""Fields that no engine would have led to: the earlier rounds were paired by chance, or are built to be hard."""

import random
from fractions import Fraction
from itertools import combinations

from tdtool.errors import NoLegalPairing
from tdtool.pairing.interface import Competitor, Field
from tdtool.tournament.cards import Line, score
from tdtool.tournament.results import HALF, ONE, ZERO, ByeKind, Colour, Outcome, Scoring

DECISIVE = [(Outcome.WIN, Outcome.LOSS), (Outcome.LOSS, Outcome.WIN)]
FORFEITS = [(Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS), (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS)]
SCORINGS = [*[Scoring()] * 4, Scoring(Fraction(3), ONE, ZERO, Fraction(3)), Scoring(pairing_bye=HALF)]


def answer(engine, field):
    """The boards as a set, and the bye; None if there is no legal pairing."""
    try:
        pairing = engine.pair(field)
    except NoLegalPairing:
        return None
    return set(pairing.pairs), pairing.bye


def chance_cards(rng, players, rounds, draws, mishaps):
    cards = {entry: [] for entry in range(1, players + 1)}
    for number in range(1, rounds + 1):
        playing = [entry for entry in rng.sample(list(cards), players) if rng.random() >= mishaps]
        for white, black in zip(playing[::2], playing[1::2], strict=False):
            outcomes = (Outcome.DRAW,) * 2 if rng.random() < draws else rng.choice(DECISIVE)
            outcomes = rng.choice(FORFEITS) if rng.random() < mishaps / 2 else outcomes
            cards[white].append(Line(number, outcomes[0], black, Colour.WHITE))
            cards[black].append(Line(number, outcomes[1], white, Colour.BLACK))
        for card in (card for card in cards.values() if len(card) < number):
            card.append(
                Line(number, ByeKind.HALF if rng.random() < draws else rng.choice([ByeKind.ZERO, ByeKind.FULL]))
            )
    return cards


def field_with(cards, forbidden=(), *, scoring=SCORINGS[0], last=False):
    number = len(cards[1]) + 1
    competitors = (
        Competitor(entry, f"P{entry}", card, score(card, scoring), (ZERO,) * number, True)
        for entry, card in cards.items()
    )
    return Field(number, last, Colour.WHITE, scoring, tuple(competitors), tuple(forbidden))


def odd_field(seed, least=4, most=14):
    rng = random.Random(seed)
    players = rng.randint(least, most)
    cards = chance_cards(rng, players, rng.randint(0, 5), rng.choice([0, 0.3, 0.7, 0.9, 1]), rng.choice([0, 0.1, 0.3]))
    banned = rng.choice([0, 0, 0.1, 0.3, 1 - 5 / max(players, 10)])
    forbidden = [pair for pair in combinations(cards, 2) if rng.random() < banned]
    return field_with(cards, forbidden, scoring=rng.choice(SCORINGS), last=rng.random() < 0.4)


def exchanges_needed(seed, players=10):
    """Round 1, with most games between S1 and S2 forbidden."""
    rng, cards = random.Random(seed), {entry: [] for entry in range(1, players + 1)}
    pairs = combinations(cards, 2)
    return field_with(cards, [(a, b) for a, b in pairs if rng.random() < (0.85 if a <= players // 2 < b else 0.45)])


def few_opponents(players, seed=1, opponents=4):
    """All on one score after three draws. Each may meet a few others at random, so S1 and S2 are of no help."""
    rng = random.Random(seed)
    cards = chance_cards(rng, players, 3, draws=1, mishaps=0)
    orders = (rng.sample(list(cards), players) for _ in range(2 * opponents))
    allowed = {tuple(sorted(pair)) for order in orders for pair in zip(order[::2], order[1::2], strict=False)}
    return field_with(cards, (pair for pair in combinations(cards, 2) if pair not in allowed))


def halves_apart(players):
    """Round 1, with all of S1 kept from all of S2, so that half of each must be exchanged. `players` is 4n."""
    cards, half = {entry: [] for entry in range(1, players + 1)}, players // 2
    return field_with(cards, ((one, other) for one in range(1, half + 1) for other in range(half + 1, players + 1)))


def all_drawn(players, seed=1):
    """One score, with every kind of colour preference and float."""
    return field_with(chance_cards(random.Random(seed), players, 8, draws=1, mishaps=0.1))


def one_club_on_top(players, seed=1):
    """The better half may not meet each other, so hundreds float through every bracket."""
    cards = chance_cards(random.Random(seed), players, 8, draws=0.3, mishaps=0)
    order = sorted(cards, key=lambda entry: -score(cards[entry], SCORINGS[0]))
    return field_with(cards, [tuple(order[: players // 2 - 1])])


HARD_FIELDS = [all_drawn, few_opponents, halves_apart, one_club_on_top]
