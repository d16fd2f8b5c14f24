"""Pairing the last of nine rounds from a TRF file, as a whole command."""

from dataclasses import replace
from functools import partial

from tdtool.tournament.model import PairingSystem
from tests.benchmarks import commands
from tests.benchmarks.case import Case
from tests.benchmarks.made_up import swiss, written


def eight_rounds(system, folder, players):
    event = swiss(players, PairingSystem(system), 8)
    # Both files say Dutch, which is all that the peers read.
    event = event.with_section(replace(event.sections[0], system=PairingSystem.DUTCH))
    (folder / f"{system}.trf").write_bytes(written(event, "trf"))


def pairing(system, title, peer_name, **more):
    sides = (partial(each, system) for each in (eight_rounds, commands.tdtool_pairs, commands.gacrux_pairs))
    return Case(f"pair-{system}", title, 100, "players", *sides, peer_name, **more)


DUTCH = pairing("dutch", "Dutch pairing", "gacrux")
CASES = [DUTCH, pairing("uschess", "US Chess pairing", "gacrux's Dutch, other rules", same_answer=False)]


def beside_bbp_pairings(program):
    peer = partial(commands.bbp_pairings_pairs, program)
    return replace(DUTCH, name="pair-dutch-bbp", peer=peer, peer_name="bbpPairings")
