"""The parts of the FIDE Dutch system (handbook C.04.3) that hold for any engine."""

import datetime
from collections.abc import Iterable, Mapping
from fractions import Fraction

from tdtool.errors import BadInput, EngineTrouble, NoLegalPairing
from tdtool.pairing.interface import Field, Pairing
from tdtool.tournament.notation import count_of, listing
from tdtool.tournament.results import ByeKind, Outcome

EDITION_SINCE = datetime.date(2026, 2, 1)
# C2: after any of these a player may not get the odd player's bye.
FREE_POINTS = (ByeKind.PAIRING, ByeKind.FULL, Outcome.FORFEIT_WIN)


def check_field(field: Field) -> None:
    """Refuse a field whose history does not say what the system needs to know."""
    present = sum(competitor.present for competitor in field.competitors)
    if present < 2:
        raise NoLegalPairing(f"Round {field.round} has {count_of(present, 'player')} to pair; it needs two.")
    names = {competitor.entry: competitor.name for competitor in field.competitors}
    unfinished: dict[frozenset[int], str] = {}
    for competitor in field.competitors:
        if len(competitor.card) >= field.round:
            raise BadInput(f"{competitor.name} has two games in one round, which the Dutch system cannot pair from.")
        for line in competitor.card:
            if line.opponent is None:
                continue
            if line.opponent not in names:
                raise BadInput(f"{competitor.name}'s opponent in round {line.round} is not in this section.")
            if line.outcome is None:
                game = f"{competitor.name} against {names[line.opponent]} (round {line.round})"
                unfinished.setdefault(frozenset((competitor.entry, line.opponent)), game)
            elif line.played and line.colour is None:
                raise BadInput(f"The Dutch system needs the colours played, and round {line.round} lacks them.")
    if unfinished:
        raise BadInput(
            f"Round {field.round} cannot be paired with {count_of(len(unfinished), 'result')} missing: "
            f"{listing(unfinished.values(), 5)}."
        )


def board_rank(
    pair: tuple[int, int], scores: Mapping[int, Fraction], numbers: Mapping[int, int]
) -> tuple[Fraction, Fraction, int]:
    """C.04.2, 3.6: the higher-ranked player's score, then both scores, then that player's number."""
    higher, lower = sorted((-scores[entry], numbers[entry]) for entry in pair)
    return higher[0], higher[0] + lower[0], higher[1]


def checked_pairing(field: Field, pairs: Iterable[tuple[int, int]], byes: list[int]) -> Pairing:
    """An engine's answer in board order, once it is seen to pair each player once and to keep C1 and C2."""
    competitors, places = {each.entry: each for each in field.competitors}, field.places()
    scores = {entry: each.score for entry, each in competitors.items()}
    boards = tuple(sorted(pairs, key=lambda pair: board_rank(pair, scores, places)))
    seated = sorted([*byes, *(entry for pair in boards for entry in pair)])
    if (
        seated != sorted(entry for entry, each in competitors.items() if each.present)
        or len(byes) > 1
        or any(line.played and line.opponent == black for white, black in boards for line in competitors[white].card)
        or any(line.outcome in FREE_POINTS for entry in byes for line in competitors[entry].card)
    ):
        raise EngineTrouble(f"The engine's pairing of round {field.round} breaks the basic rules and was not used.")
    return Pairing(boards, byes[0] if byes else None)


def why_unpairable(field: Field) -> str:
    present = {each.entry: each for each in field.competitors if each.present}
    met_all = [
        each.name
        for each in present.values()
        if present.keys() <= {each.entry, *(line.opponent for line in each.card if line.played)}
    ]
    if met_all:
        cause = f"{listing(met_all)} {'has' if len(met_all) == 1 else 'have'} already played everyone available"
    else:
        cause = (
            f"every way of pairing these {len(present)} players repeats a game, gives someone a second free "
            "point, or breaks the colour limits"
        )
        cause += " or a forbidden pair" if field.forbidden else ""
    return f"Round {field.round} has no legal pairing: {cause} (C.04.3, 1.9.3)."
