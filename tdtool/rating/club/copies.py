"""Telling that a tournament is in the ledger already, although it was imported or typed a second time."""

from collections import Counter
from collections.abc import Hashable

from tdtool.errors import Conflict
from tdtool.rating.club.model import Club, Posting
from tdtool.tournament.notation import count_of, date_text

MAY_BE_A_COPY = "may_be_a_copy"
# With this many games, two events with the same results are one event.
TELLING_GAMES = 10
MOSTLY = 0.75


def check_no_copy(club: Club, posting: Posting, *, vouched_for: bool) -> None:
    """A likeness that chance could give, as when the same four play every week, is for the director to judge."""
    members, others = posting.members, (each for each in club.postings.values() if each.id != posting.id)
    sharing = [each for each in others if each.source and not members.isdisjoint(each.source.members.values())]
    if not sharing:
        return
    pairs, results = _pairs(posting), _results(posting)
    for other in sharing:
        same_day, alike = other.day == posting.day, (results & _results(other)).total()
        if alike == len(posting.games) == len(other.games) and (same_day or alike >= TELLING_GAMES):
            raise Conflict(f"These games are already in the ledger, as {_named(other)}.")
        met, most = (pairs & _pairs(other)).total(), MOSTLY * min(len(posting.games), len(other.games))
        if not vouched_for and met >= most and (same_day or other.title == posting.title or alike >= most):
            raise Conflict(
                f"This may be a copy of {_named(other)}, which is in the ledger with {count_of(met, 'pairing')} the "
                "same. To correct that one, change its results, or take it out of the ledger first.",
                code=MAY_BE_A_COPY,
            )


def _named(posting: Posting) -> str:
    return f"{posting.title} of {date_text(posting.day)}"


# Both without colours, which a copy may have lost.
def _pairs(posting: Posting) -> Counter[Hashable]:
    return Counter((game.round, frozenset((game.white, game.black))) for game in posting.games)


def _results(posting: Posting) -> Counter[Hashable]:
    sides = ((game.round, [(game.white, game.white_score), (game.black, game.black_score)]) for game in posting.games)
    return Counter((number, frozenset(pair)) for number, pair in sides)
