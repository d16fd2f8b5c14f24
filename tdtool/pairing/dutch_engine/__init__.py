"""Our engine for the FIDE Dutch system (handbook C.04.3, 2026 edition). `docs/dutch-engine.md` has the method.

The rules' terms are in `dutch_terms` and their criteria in `dutch_criteria`. Here the candidates are searched.
"""

from tdtool import __version__
from tdtool.pairing import dutch
from tdtool.pairing.dutch_engine.top_down import pair_brackets
from tdtool.pairing.dutch_terms import allocate
from tdtool.pairing.interface import Field, Pairing
from tdtool.pairing.two_games import as_one_game_a_round
from tdtool.tournament.pairing_record import Reason
from tdtool.tournament.results import Colour


class Dutch:
    name = "tdtool"
    version = __version__

    def pair(self, field: Field) -> Pairing:
        field = as_one_game_a_round(field)
        dutch.check_field(field)
        pairs, unpaired = pair_brackets(field)
        boards = (
            (higher.entry, lower.entry) if allocate(higher, lower)[0] is Colour.WHITE else (lower.entry, higher.entry)
            for higher, lower in pairs
        )
        return dutch.checked_pairing(field, boards, [each.entry for each in unpaired])

    def explain(self, field: Field, pairing: Pairing, entry: int) -> list[Reason]:
        from tdtool.pairing import dutch_reasons  # `tdtool pair` starts faster without it

        return dutch_reasons.explain(field, pairing, entry)

    def why_not(self, field: Field, pairing: Pairing, first: int, second: int) -> list[Reason]:
        from tdtool.pairing import dutch_reasons

        return dutch_reasons.why_not(field, pairing, first, second)
