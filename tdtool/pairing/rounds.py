"""From an engine's pairing to a round, and checking the rounds that were played."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from tdtool.errors import BadInput, NoLegalPairing
from tdtool.pairing.after_import import why_not_retraced
from tdtool.pairing.breaches import breaches, has_needless_gaps, left_out, score_gaps
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Engine, Field, Pairing
from tdtool.pairing.records import record_of
from tdtool.pairing.teams import team_round
from tdtool.pairing.two_games import games_of_board
from tdtool.pairing.wishes import Considerate, wishes_not_kept
from tdtool.tournament.model import Bye, Event, Game, PairingSystem, Round, Section
from tdtool.tournament.notation import listing
from tdtool.tournament.pairing_record import BY_HAND, Reason, Topic
from tdtool.tournament.results import REQUESTED_BYES, ByeKind, forfeit
from tdtool.tournament.schedules import check_pairable
from tdtool.tournament.tables import with_fixed_tables


@dataclass(frozen=True, slots=True)
class RoundCheck:
    round: int
    difference: str | None  # None when the engine pairs the round as it was played
    unchecked: str | None = None  # why that cannot be told


def pair_round(event: Event, section: Section, round_number: int, engine: Engine) -> Round:
    """The round as `engine` pairs it, with its byes and a record of what the engine was given."""
    if len(numbers := section.competitor_numbers()) < 2:
        raise NoLegalPairing(f"A round needs at least two {'teams' if section.system.of_teams else 'players'}.")
    if engine.name == BY_HAND and section.system.knocks_out:
        raise BadInput(f"A {section.system.noun} is not paired by hand.")
    if round_number == section.next_round:
        check_pairable(event, section)
        if cause := draft_in_the_way(section):
            raise BadInput(cause)
    field = field_before(event, section, round_number)
    pairing = (engine if engine.name == BY_HAND else Considerate(engine, section.system)).pair(field)
    paired = round_of(event, section, round_number, pairing)
    record = record_of(section.system, field, numbers, engine, pairing)
    warnings = _warnings(section.system, field, pairing, by_hand=engine.name == BY_HAND)
    if engine.name == BY_HAND and section.system.is_swiss and has_needless_gaps(field, pairing):
        warnings += tuple(score_gaps(section.system, field, pairing.pairs))
    games = with_fixed_tables(event, section, paired.games, round_number)
    return replace(paired, games=games, record=replace(record, warnings=warnings))


def round_of(event: Event, section: Section, number: int, pairing: Pairing) -> Round:
    """The games and byes alone."""
    return (team_round if section.system.of_teams else _round)(event, section, number, pairing)


def draft_in_the_way(section: Section) -> str | None:
    """A Swiss round follows from the one before, so that has to be settled."""
    if section.system.is_swiss and section.rounds and not section.rounds[-1].published:
        return f"Round {len(section.rounds)} is still a draft. Publish it first."
    return None


def _round(event: Event, section: Section, number: int, pairing: Pairing) -> Round:
    withdrawn = {entry.id for entry in section.entries if entry.is_withdrawn_in(number)}
    boards = (sides for pair in pairing.pairs for sides in games_of_board(pair, section.rules.games))
    games = (
        Game(game_id, white, black, forfeit(white in withdrawn, black in withdrawn))
        for game_id, (white, black) in enumerate(boards, start=event.next_game_id())
    )
    left_over = [*pairing.idle, *([] if pairing.bye is None else [pairing.bye])]
    placed = {*left_over, *(entry for pair in pairing.pairs for entry in pair)}
    requested = (
        Bye(entry.id, entry.requested_byes[number])
        for entry in section.by_number()
        if number in entry.requested_byes and entry.id not in withdrawn and entry.id not in placed
    )
    kind = ByeKind.REST if section.system.is_round_robin else ByeKind.PAIRING
    return Round(number, tuple(games), (*(Bye(entry, kind) for entry in left_over), *requested))


def _warnings(system: PairingSystem, field: Field, pairing: Pairing, *, by_hand: bool) -> tuple[Reason, ...]:
    """An engine keeps its system's colour rules, which have exceptions; a rematch is always worth a word."""
    meet_once = system.is_swiss or (by_hand and system.is_round_robin and field.rules.cycles == 1)
    colours = by_hand and system.is_swiss and not system.of_teams
    broken = breaches(system, field, pairing, colours=colours) if meet_once else ()
    return (*broken, *(left_out(field, pairing) if by_hand else ()), *wishes_not_kept(field, pairing))


def warnings_after_change(
    system: PairingSystem, field: Field, pairing: Pairing, by_engine: Collection[tuple[int, int]]
) -> list[Reason]:
    """Of a pairing that the director has changed. Boards that an engine made keep its exceptions."""
    own = [pair for pair in pairing.pairs if pair not in by_engine]
    moved = {entry for pair in own for entry in pair}
    found = _warnings(system, field, pairing, by_hand=True)
    gaps = score_gaps(system, field, (pair for pair in own if system.is_swiss and pair[::-1] not in by_engine))
    return [*(each for each in found if each.topic is not Topic.COLOUR or moved & set(each.about)), *gaps]


def check_rounds(event: Event, section: Section, engine: Engine) -> list[RoundCheck]:
    """Pair every round again from the rounds before it. Board order is free (C.04.2, 3.6); colours are not."""
    numbers = section.competitor_numbers()
    checks, engine = [], Considerate(engine, section.system)
    for each in section.rounds:
        if cause := why_not_retraced(section, each.number):
            checks.append(RoundCheck(each.number, None, cause))
            continue
        try:
            difference = _difference(each, engine.pair(field_before(event, section, each.number)), numbers)
        except (NoLegalPairing, BadInput) as error:
            difference = str(error)
        checks.append(RoundCheck(each.number, difference))
    return checks


def _difference(played: Round, prescribed: Pairing, numbers: dict[int, int]) -> str | None:
    def text(white: int, black: int | None) -> str:
        return f"{numbers.get(white, '?')}-{'bye' if black is None else numbers.get(black, '?')}"

    wanted = [text(*pair) for pair in prescribed.pairs]
    wanted += [] if prescribed.bye is None else [text(prescribed.bye, None)]
    found = [
        # A game without colours, as forfeits often are, matches either way round.
        text(game.black, game.white)
        if not game.colours_known and (game.black, game.white) in prescribed.pairs
        else text(game.white, game.black)
        for game in played.first_games
    ]
    found += [text(entry, None) for entry in played.left_over]
    if played.matches:
        found = [text(each.white, each.black) for each in played.matches if each.bye not in REQUESTED_BYES]
    if set(found) == set(wanted):
        return None
    return (
        f"paired {listing(pair for pair in found if pair not in wanted)}; "
        f"the rules give {listing(pair for pair in wanted if pair not in found)}"
    )
