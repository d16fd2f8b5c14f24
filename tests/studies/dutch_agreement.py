"""Our Dutch engine against others: python -m tests.studies.dutch_agreement [EVENTS [FIRST_SEED]]

It pairs every round of the generated events in $TDTOOL_CORPUS, then that many random events (5,000) beside gacrux, and
as many odd fields beside the rules read to the letter. It ends with status 1 after any difference.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from tdtool.outside.gacrux import Gacrux
from tdtool.pairing.dutch_engine import Dutch
from tests.pairing.dutch_by_the_book import TooLarge, by_the_book
from tests.pairing.dutch_rounds import rounds_in
from tests.pairing.odd_fields import answer, odd_field
from tests.pairing.random_events import differing_rounds

gacrux = cache(Gacrux)  # one for each process


def against_the_file(path):
    rounds = list(rounds_in(path))
    return len(rounds), [field.round for field, real in rounds if answer(Dutch(), field) != (set(real.pairs), real.bye)]


def against_gacrux(seed):
    return differing_rounds(seed, gacrux())


def against_the_book(seed):
    field = odd_field(seed)
    try:
        return 1, [field.round] * (answer(Dutch(), field) != by_the_book(field))
    except TooLarge:
        return 0, []


def compare(title, check, cases):
    rounds = differences = 0
    with ProcessPoolExecutor() as pool:
        for case, (count, differing) in zip(cases, pool.map(check, cases, chunksize=10), strict=True):
            rounds, differences = rounds + count, differences + len(differing)
            if differing:
                print(f"{title}: {case} differs in rounds {differing}", flush=True)
    print(f"{title}: {len(cases)} cases, {rounds} rounds compared, {differences} differ", flush=True)
    return differences


def main(events=5000, first_seed=0):
    files, seeds = (
        sorted(Path(os.environ["TDTOOL_CORPUS"]).glob("dutch*/*.trf")),
        range(first_seed, first_seed + events),
    )
    checks = [("Corpus", against_the_file, files), ("gacrux", against_gacrux, seeds), ("Book", against_the_book, seeds)]
    return sum(compare(*each) for each in checks) > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
