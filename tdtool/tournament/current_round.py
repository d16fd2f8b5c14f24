"""Which rounds the hall is playing. The section must come without its drafts."""

from tdtool.tournament.model import Round, Section


def rounds_in_play(section: Section) -> list[Round]:
    """Those with a game to finish. A schedule that is paired ahead counts to the round after the last one begun."""
    reach = _last_played(section) + 1 if _pairs_ahead(section) else None
    waiting = [each for each in section.rounds if any(game.result is None for game in each.games)]
    return [each for each in waiting if reach is None or each.number <= reach] or waiting[:1]


def current_round(section: Section) -> Round | None:
    """The one whose pairings a player looks for."""
    if _pairs_ahead(section):
        for each in section.rounds[max(_last_played(section) - 1, 0) :]:
            if each.unfinished:
                return each
    return section.rounds[-1] if section.rounds else None


def _pairs_ahead(section: Section) -> bool:
    return section.system.is_round_robin or section.system.has_fixed_field


def _last_played(section: Section) -> int:
    """Forfeits do not tell: a withdrawal enters them in all rounds to come."""
    played = (
        each.number for each in section.rounds if any(g.counts and g.result and g.result.played for g in each.games)
    )
    return max(played, default=0)
