"""Where a review's figures come from."""

from dataclasses import dataclass

from tdtool.review.budget import Budget
from tdtool.review.evaluation import Findings
from tdtool.review.game import Game, known_evaluations, missing_plies


@dataclass(frozen=True)
class Source:
    """`engine` and `depth` are null if the PGN's own evaluations were enough.

    With `seconds` for each position, `depth` is the least that a search reached.
    """

    engine: str | None
    depth: int | None
    seconds: float | None
    from_pgn: bool

    def __str__(self) -> str:
        search = f"depth {self.depth}"
        if self.seconds:
            search = f"{self.seconds:g} s a position" + (f" ({search} or more)" if self.depth else "")
        parts = [self.from_pgn and "the PGN's own evaluations", self.engine and f"{self.engine} at {search}"]
        return " and ".join(part for part in parts if part) or "no evaluations"


def source_of(game: Game, formula: str, budget: Budget, findings: Findings) -> Source:
    missing = missing_plies(game, known_evaluations(game), formula)
    used = [findings.searches[ply] for ply in missing if ply in findings.searches]
    if not used:
        return Source(None, None, None, bool(game.annotations))
    depth = min(search.depth for search in used) if budget.seconds else budget.depth
    return Source(used[0].engine, depth, budget.seconds, bool(game.annotations))
