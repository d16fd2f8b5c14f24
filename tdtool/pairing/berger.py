"""Round robins by the Berger tables (handbook C.05, annex 1)."""

from tdtool import __version__
from tdtool.errors import BadInput
from tdtool.pairing.interface import Field, Pairing


def berger_round(players: int, round_number: int) -> list[tuple[int, int]]:
    """White's and Black's numbers, board by board, for an even number of players."""
    circle = players - 1
    pivot = (round_number - 1) * players // 2

    def at(offset: int) -> int:
        return (pivot + offset) % circle + 1

    first = (at(0), players) if round_number % 2 else (players, at(0))
    return [first, *((at(step), at(-step)) for step in range(1, players // 2))]


class Berger:
    """Pairs everyone, present or not: the table is fixed, and a missing player forfeits."""

    name = "Berger tables"
    version = __version__

    def pair(self, field: Field) -> Pairing:
        entries = dict(enumerate((competitor.entry for competitor in field.competitors), start=1))
        size = len(entries) + len(entries) % 2
        if field.round >= size:
            raise BadInput(f"A round robin of {len(entries)} players ends with round {size - 1}.")
        boards = berger_round(size, field.round)
        resting = entries[min(boards.pop(0))] if size > len(entries) else None
        pairs = tuple((entries[white], entries[black]) for white, black in boards)
        _check_no_rematch(field, pairs)
        return Pairing(pairs, resting)


def _check_no_rematch(field: Field, pairs: tuple[tuple[int, int], ...]) -> None:
    competitors = {competitor.entry: competitor for competitor in field.competitors}
    for white, black in pairs:
        for line in competitors[white].card:
            if line.opponent == black:
                raise BadInput(
                    f"The earlier rounds do not follow the Berger tables: {competitors[white].name} and "
                    f"{competitors[black].name} are due in round {field.round} but met in round {line.round}."
                )
