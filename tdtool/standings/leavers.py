"""Someone who leaves a round robin early (FIDE's General Regulations for Competitions, C.05)."""

from collections.abc import Collection, Mapping

from tdtool.tournament.cards import Card, Line, cards
from tdtool.tournament.model import PairingSystem, Section
from tdtool.tournament.results import ByeKind, Outcome


def early_leavers(section: Section) -> set[int]:
    """Those who have withdrawn, or were expelled, with under half their games played. One in progress counts."""
    gone = [entry.id for entry in section.entries if entry.is_withdrawn_in(section.next_round)]
    if not (gone and _applies(section)):
        return set()
    history = cards(section, section.rounds_begun)
    played = {entry: sum(line.played or not (line.outcome or line.absent) for line in history[entry]) for entry in gone}
    return {entry for entry in gone if 2 * played[entry] < _games_each(section)}


def likely_leavers(section: Section, history: Mapping[int, Card]) -> list[int]:
    """Those who have forfeited most of their games, the latest among them, without having withdrawn."""
    if not _applies(section):
        return []
    forfeits = {
        entry.id: [line.outcome is Outcome.FORFEIT_LOSS for line in history[entry.id] if line.opponent]
        for entry in section.entries
        if entry.withdrawn_from is None
    }
    return [entry for entry, lost in forfeits.items() if 2 * sum(lost) > _games_each(section) and lost[-1]]


def without_games_against(history: Mapping[int, Card], leavers: Collection[int]) -> dict[int, Card]:
    """For the others, a round against a leaver becomes one of rest. A leaver's own score stays in the table."""
    return {
        entry: [
            Line(line.round, ByeKind.REST) if line.opponent in leavers and entry not in leavers else line
            for line in card
        ]
        for entry, card in history.items()
    }


def _applies(section: Section) -> bool:
    return section.system is PairingSystem.BERGER and bool(section.rounds) and not section.ranking.keeps_leavers


def _games_each(section: Section) -> int:
    return (len(section.entries) - 1) * section.rules.cycles * section.rules.games
