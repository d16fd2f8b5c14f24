"""From an engine's pairing to a round, and checking the rounds that were played."""

from dataclasses import dataclass

from tdtool.errors import BadInput, NoLegalPairing
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Engine, Field, Pairing
from tdtool.tournament.model import Bye, Event, Game, PairingInput, PairingRecord, PairingSystem, Round, Section
from tdtool.tournament.notation import cell_text, listing
from tdtool.tournament.results import ByeKind, Outcome, Result


@dataclass(frozen=True, slots=True)
class RoundCheck:
    round: int
    difference: str | None  # None when the engine pairs the round as it was played


def pair_round(event: Event, section: Section, round_number: int, engine: Engine) -> Round:
    """The round as `engine` pairs it, with its byes and a record of what the engine was given."""
    if len(section.entries) < 2:
        raise NoLegalPairing("A round needs at least two players.")
    field = field_before(event, section, round_number)
    pairing = engine.pair(field)
    withdrawn = {entry.id for entry in section.entries if entry.is_withdrawn_in(round_number)}
    games = (
        Game(game_id, white, black, _forfeit(white in withdrawn, black in withdrawn))
        for game_id, (white, black) in enumerate(pairing.pairs, start=event.next_game_id())
    )
    seated = {pairing.bye, *(entry for pair in pairing.pairs for entry in pair)}
    byes = [
        Bye(entry.id, entry.requested_byes[round_number])
        for entry in section.by_number()
        if round_number in entry.requested_byes and entry.id not in withdrawn | seated
    ]
    if pairing.bye is not None:
        byes.insert(0, Bye(pairing.bye, ByeKind.REST if section.system is PairingSystem.BERGER else ByeKind.PAIRING))
    return Round(round_number, tuple(games), tuple(byes), record=_record(section, field, engine))


def check_rounds(event: Event, section: Section, engine: Engine) -> list[RoundCheck]:
    """Pair every round again from the rounds before it. Board order is free (C.04.2, 3.6); colours are not."""
    numbers = section.numbers()
    checks = []
    for each in section.rounds:
        try:
            difference = _difference(each, engine.pair(field_before(event, section, each.number)), numbers)
        except (NoLegalPairing, BadInput) as error:
            difference = str(error)
        checks.append(RoundCheck(each.number, difference))
    return checks


def _forfeit(white_gone: bool, black_gone: bool) -> Result | None:
    """Only a round robin pairs a player who has withdrawn."""
    if not (white_gone or black_gone):
        return None
    white, black = (Outcome.FORFEIT_LOSS if gone else Outcome.FORFEIT_WIN for gone in (white_gone, black_gone))
    return Result(white, black)


def _record(section: Section, field: Field, engine: Engine) -> PairingRecord:
    numbers = section.numbers()
    inputs = (
        PairingInput(
            each.entry,
            numbers[each.entry],
            each.score,
            " ".join(cell_text(line, numbers) for line in each.card),
            each.present,
        )
        for each in field.competitors
    )
    return PairingRecord(engine.name, engine.version, field.first_colour, field.last_round, tuple(inputs))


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
        for game in played.games
        if not game.rating_only
    ]
    found += [text(bye.entry, None) for bye in played.byes if bye.kind in (ByeKind.PAIRING, ByeKind.REST)]
    if set(found) == set(wanted):
        return None
    return (
        f"paired {listing(pair for pair in found if pair not in wanted)}; "
        f"the rules give {listing(pair for pair in wanted if pair not in found)}"
    )
