"""The parts of the FIDE Dutch system (handbook C.04.3) that hold for any engine."""

import datetime
from collections.abc import Iterable, Mapping
from fractions import Fraction

from tdtool.errors import BadInput, EngineTrouble, NoLegalPairing
from tdtool.pairing.colours import colour_difference
from tdtool.pairing.impasse import Obstacle, basic_obstacle, why_unpairable
from tdtool.pairing.interface import Competitor, Field, Pairing
from tdtool.pairing.readiness import check_enough, check_results_are_in
from tdtool.tournament.results import Colour, as_whole_numbers

EDITION_SINCE = datetime.date(2026, 2, 1)


def check_field(field: Field) -> None:
    """Refuse a field whose history does not say what the system needs to know."""
    check_enough(field)
    check_results_are_in(field)
    known = field.places()
    for competitor in field.competitors:
        if len(competitor.card) >= field.round:
            raise BadInput(f"{competitor.name} has two games in one round, but the section is set to one a round.")
        for line in competitor.card:
            if line.opponent is not None and line.opponent not in known:
                raise BadInput(f"{competitor.name}'s opponent in round {line.round} is not in this section.")


def board_rank(
    pair: tuple[int, int], scores: Mapping[int, Fraction | int], numbers: Mapping[int, int]
) -> tuple[Fraction | int, Fraction | int, int]:
    """C.04.2, 3.6: the higher-ranked player's score, then both scores, then that player's number."""
    higher, lower = sorted((-scores[entry], numbers[entry]) for entry in pair)
    return higher[0], higher[0] + lower[0], higher[1]


def checked_pairing(field: Field, pairs: Iterable[tuple[int, int]], byes: list[int]) -> Pairing:
    """An engine's answer in board order, once it is seen to seat everyone once and to keep C1, C2 and the bans."""
    competitors, places, obstacle = field.by_entry(), field.places(), basic_obstacle(field)
    scores = as_whole_numbers({entry: each.score for entry, each in competitors.items()})
    boards = tuple(sorted(pairs, key=lambda pair: board_rank(pair, scores, places)))
    seated = sorted([*byes, *(entry for pair in boards for entry in pair)])
    if (
        seated != sorted(entry for entry, each in competitors.items() if each.present)
        or len(byes) > 1
        or any(obstacle(competitors[white], competitors[black]) for white, black in boards)
        or any(competitors[entry].had_free_point for entry in byes)
    ):
        raise EngineTrouble(f"The engine's pairing of round {field.round} breaks the basic rules and was not used.")
    return Pairing(boards, byes[0] if byes else None)


def absolute_preference(competitor: Competitor) -> Colour | None:
    """1.7.1: after a colour difference beyond one, or the same colour in the last two games."""
    colours = competitor.colours
    if abs(difference := colour_difference(colours)) > 1:
        return Colour.BLACK if difference > 0 else Colour.WHITE
    latest = colours[-2:]
    return latest[0].other if len(latest) == 2 and latest[0] is latest[1] else None


def is_topscorer(competitor: Competitor, field: Field) -> bool:
    """1.8: more than half of the points possible, when the last round is paired."""
    return field.last_round and 2 * competitor.score > (field.round - 1) * field.scoring.win


def obstacle_in(field: Field) -> Obstacle:
    """C1, C3 and the pairs that the director has forbidden."""
    basic = basic_obstacle(field)
    needs = {each.entry: None if is_topscorer(each, field) else absolute_preference(each) for each in field.competitors}

    def obstacle(one: Competitor, other: Competitor) -> str | None:
        colour = needs[one.entry]
        clash = f"must have {colour.title()}, as must" if colour and colour is needs[other.entry] else None
        return basic(one, other) or clash

    return obstacle


def no_legal_pairing(field: Field) -> NoLegalPairing:
    return NoLegalPairing(why_unpairable(field, obstacle_in(field), "C.04.3, 1.9.3"))
