"""The prize list, and the standings of schools or clubs."""

from tdtool.formats.report import Report
from tdtool.tournament.model import Event, Section


def prize_report(event: Event, section: Section) -> Report | None:
    """Best first, one row a winner; a column "Amount" holds cash. None if the section has no prizes."""
    return None


def best_scores_report(event: Event, section: Section) -> Report | None:
    """Clubs by their best scores, with the players who count. None if the section does not rank clubs."""
    return None
