"""The order that the director gives to schools, clubs or teams that tie-breaks leave level. It goes by their names."""

from collections.abc import Sequence
from dataclasses import replace

from tdtool.tournament.model import Section
from tdtool.tournament.values import fold


def decided_order(section: Section, level: Sequence[str]) -> list[str] | None:
    """These teams, best first. An order lapses if another team joins the tie."""
    names = {fold(name): name for name in level}
    for order in section.decisions.team_orders:
        if len(names) > 1 and names.keys() <= set(map(fold, order)):
            return [names[fold(name)] for name in order if fold(name) in names]
    return None


def without_order(section: Section, teams: Sequence[str]) -> Section:
    names = set(map(fold, teams))
    return _with_orders(section, [each for each in section.decisions.team_orders if names.isdisjoint(map(fold, each))])


def with_order(section: Section, order: Sequence[str]) -> Section:
    """In place of any earlier one for these teams."""
    return _with_orders(section, [*without_order(section, order).decisions.team_orders, tuple(order)])


def _with_orders(section: Section, orders: Sequence[tuple[str, ...]]) -> Section:
    return replace(section, decisions=replace(section.decisions, team_orders=tuple(orders)))
