"""Every case, in the table's order."""

from tests.benchmarks.subjects import (
    club,
    files,
    forecasts,
    library,
    lists,
    pages,
    pairing,
    review,
    standings,
    start_up,
)

SUBJECTS = (pairing, standings, files, pages, club, lists, review, library, forecasts, start_up)


def all_cases(bbp_pairings=None):
    optional = [pairing.beside_bbp_pairings(bbp_pairings)] if bbp_pairings else []
    return [*optional, *(case for subject in SUBJECTS for case in subject.CASES)]
