"""Changes to a section's prizes: the fund, the terms for one player, and the record of what was handed out."""

from collections.abc import Iterable
from dataclasses import replace

from tdtool.errors import BadInput
from tdtool.tournament.model import Event, PrizePaid, Section
from tdtool.tournament.prize_fund import Awarded, PrizeFund, PrizeTerms


def with_fund(section: Section, fund: PrizeFund) -> Section:
    """The record of the awards stays."""
    return replace(section, prizes=replace(fund, awarded=section.prizes.awarded))


def with_fund_of(event: Event, section: Section, source_id: int) -> Section:
    source = event.section(source_id)
    if not (source.prizes.categories or source.prizes.best_scores):
        raise BadInput(f"{source.name} has no prizes to copy.")
    return with_fund(section, source.prizes)


def with_terms(section: Section, entry_id: int, terms: PrizeTerms) -> Section:
    if terms.excluded and terms != PrizeTerms(excluded=True):
        raise BadInput("A player who is left out of the prizes cannot have an amount too.")
    return section.with_entry(replace(section.entry(entry_id), prize_terms=None if terms == PrizeTerms() else terms))


def with_payments(section: Section, payments: Iterable[PrizePaid]) -> Section:
    """In place of those on record."""
    return replace(section, decisions=replace(section.decisions, prizes_paid=tuple(payments)))


def with_awarded(section: Section, awarded: Awarded | None) -> Section:
    return replace(section, prizes=replace(section.prizes, awarded=awarded))
