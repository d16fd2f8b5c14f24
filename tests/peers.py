"""gacrux as an independent program: it reads the TRF text itself, and nothing of ours is involved."""

import pickle
import subprocess
import sys
from fractions import Fraction

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json


def gacrux_reads(text):
    reader = trf2json()
    reader.parse_file(text, 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    return reader.get_tournament(1)


def gacrux_standings(text, codes, **options):
    return gacrux_ranks(gacrux_reads(text), codes, **options)


def gacrux_ranks(read, codes, **options):
    return gacrux_ranks_in_place(pickle.loads(pickle.dumps(read)), codes, **options)  # gacrux changes what it is given


def gacrux_ranks_in_place(tournament, codes, *, round_robin=False, after=-1, start=None, unrated=None):
    """Rank, points and each tie-break's value, by pairing number. `start` takes the place of the file's date."""
    if start:
        tournament["tournamentInfo"]["startDate"] = start.isoformat()
    params = {"tiebreak": ["PTS", *codes], "check": False, "pre_determined" if round_robin else "swiss": True}
    params |= {"unrated": unrated} if unrated else {}
    found = tiebreak(tournament, after, params).compute_tiebreaks(tournament, params)
    return {
        each["cid"]: (each["rank"], *(None if value is None else Fraction(value) for value in each["tiebreakScore"]))
        for each in found["competitors"]
    }


def gacrux_pairs(text, round_number):
    """White's and Black's numbers; the bye has opponent 0."""
    from gacrux.pairingdutch import pairing_dutch  # it loads networkx, which would count in the ranking's benchmark

    engine = pairing_dutch(gacrux_reads(text), round_number, {"experimental": [], "verbose": 0})
    return {(pair["w"], pair["b"]) for bracket in engine.compute_pairing(False) for pair in bracket["pairs"]}


def passes_the_checker(text, folder):
    (folder / "report.trf").write_text(text, newline="")
    command = [sys.executable, "-m", "gacrux.pairingchecker", "-i", "report.trf", "-c", "-m", "dutch", "-dT"]
    answer = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout
    return {"Check: True": True, "Check: False": False}[answer.strip().splitlines()[-1]]
