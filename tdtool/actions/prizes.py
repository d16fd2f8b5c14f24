"""Setting up prizes, the director's terms for a player, and handing prizes out."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from tdtool.actions.section_change import change_section
from tdtool.errors import BadInput, Conflict
from tdtool.standings.prizes.contests import payee_of
from tdtool.standings.prizes.payments import Account, accounts, as_awarded, moves
from tdtool.standings.prizes.prize_list import PrizeList, prize_list
from tdtool.standings.prizes.team_ties import team_ties
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament.model import Event, PrizePaid, Section
from tdtool.tournament.money import money_text
from tdtool.tournament.notation import count_of, listing
from tdtool.tournament.prize_changes import with_awarded, with_fund, with_fund_of, with_payments, with_terms
from tdtool.tournament.prize_fund import PrizeFund, PrizeTerms
from tdtool.tournament.team_orders import with_order, without_order


@dataclass(frozen=True, slots=True)
class Handout:
    """A trophy by its name, or else cash, as the page showed it."""

    entry: int
    team: str = ""
    trophy: str = ""
    cents: int = 0


def set_fund(store: EventStore, ticket: Ticket, section_id: int, fund: PrizeFund) -> Stored:
    def edit(_: Event, section: Section) -> tuple[Section, str]:
        return with_fund(section, fund), f"Prizes of {section.name}: {money_text(fund.announced)} in cash"

    return change_section(store, ticket, section_id, "prizes", edit)


def copy_fund(store: EventStore, ticket: Ticket, section_id: int, source_id: int) -> Stored:
    def edit(event: Event, section: Section) -> tuple[Section, str]:
        source = event.section(source_id).name
        return with_fund_of(event, section, source_id), f"Prizes of {section.name} copied from {source}"

    return change_section(store, ticket, section_id, "prizes", edit)


def set_terms(store: EventStore, ticket: Ticket, section_id: int, entry_id: int, terms: PrizeTerms) -> Stored:
    def edit(event: Event, section: Section) -> tuple[Section, str]:
        name = event.person(section.entry(entry_id).person).name
        return with_terms(section, entry_id, terms), f"Prizes of {name}: {terms_text(terms)}"

    return change_section(store, ticket, section_id, "prizes", edit)


def terms_text(terms: PrizeTerms) -> str:
    parts = (
        "left out" * terms.excluded,
        terms.limit is not None and f"at most {money_text(terms.limit)}",
        terms.amount is not None and f"{money_text(terms.amount)} in place of what the rules give",
    )
    return "; ".join(part for part in parts if part) or "by the rules again"


def hand_out(store: EventStore, ticket: Ticket, section_id: int, handout: Handout) -> Stored:
    """The amount is the one that changed hands, whatever a result has made of the prize meanwhile."""

    def edit(event: Event, section: Section) -> tuple[Section, str]:
        prizes = prize_list(event, section)
        account, name = _account(event, section, prizes, handout)
        if handout.trophy:
            wins = [win for win in account.trophies if win.prize == handout.trophy]
            if not wins or handout.trophy in account.handed:
                raise Conflict(f"{name} is not owed that trophy any more.")
            payment, early = PrizePaid(account.entry, handout.trophy, 0, account.team), not wins[0].settled
            summary = f"Trophy {handout.trophy} handed to {name}"
        else:
            payment, early = account.cash_payment(handout.cents), handout.cents > account.payable
            summary = f"{money_text(abs(handout.cents))} paid {'to' if handout.cents > 0 else 'back by'} {name}"
        return _paid(section, prizes, [payment]), summary + ", before it was settled" * early

    return change_section(store, ticket, section_id, "prizes", edit)


def hand_out_settled(store: EventStore, ticket: Ticket, section_id: int) -> Stored:
    def edit(event: Event, section: Section) -> tuple[Section, str]:
        prizes = prize_list(event, section)
        payments = [each for account in accounts(prizes, section).values() for each in account.settled_payments()]
        if not payments:
            raise Conflict("No settled prize is waiting to be handed out.")
        cash = money_text(sum(each.cents for each in payments))
        return _paid(section, prizes, payments), f"{count_of(len(payments), 'prize')} handed out, {cash} in cash"

    return change_section(store, ticket, section_id, "prizes", edit, whole=True)


def untick(store: EventStore, ticket: Ticket, section_id: int, handout: Handout) -> Stored:
    """Take a trophy, or all cash, off the record of a player or a team."""

    def edit(event: Event, section: Section) -> tuple[Section, str]:
        account, name = _account(event, section, prize_list(event, section, settling=False), handout)
        gone = [each for each in account.payments if ("" if each.cents else each.prize) == handout.trophy]
        kept = [each for each in section.decisions.prizes_paid if each not in gone]
        what = f"Trophy {handout.trophy}" if handout.trophy else money_text(account.paid)
        changed = with_awarded(with_payments(section, kept), section.prizes.awarded if kept else None)
        return changed, f"{what} no longer counts as handed to {name}"

    return change_section(store, ticket, section_id, "prizes", edit)


def accept_changes(store: EventStore, ticket: Ticket, section_id: int) -> Stored:
    def edit(event: Event, section: Section) -> tuple[Section, str]:
        awarded = as_awarded(prize_list(event, section))
        return with_awarded(section, awarded), f"The changed prize list of {section.name} accepted"

    return change_section(store, ticket, section_id, "prizes", edit, whole=True)


def order_teams(
    store: EventStore, ticket: Ticket, section_id: int, teams: Sequence[str], places: Sequence[int] | None
) -> Stored:
    """`places` has one for each team; without them lots are drawn."""

    def edit(event: Event, section: Section) -> tuple[Section, str]:
        if not any(sorted(tie.names) == sorted(teams) and not tie.decided for tie in team_ties(event, section)):
            raise Conflict("Those teams are not level any more. Look at the standings again.")
        if places is None:
            order = secrets.SystemRandom().sample(teams, len(teams))
        elif len(set(places)) == len(places) == len(teams):
            order = [team for _, team in sorted(zip(places, teams, strict=True))]
        else:
            raise BadInput("Give each team a place of its own.")
        done = "Drew lots for" if places is None else "Set the order of"
        return with_order(section, order), f"{done} teams: {listing(order)}"

    return change_section(store, ticket, section_id, "prizes", edit, whole=True)


def unorder_teams(store: EventStore, ticket: Ticket, section_id: int, teams: Sequence[str]) -> Stored:
    def edit(_: Event, section: Section) -> tuple[Section, str]:
        return without_order(section, teams), f"Took back the order of teams: {listing(teams)}"

    return change_section(store, ticket, section_id, "prizes", edit)


def _account(event: Event, section: Section, prizes: PrizeList, handout: Handout) -> tuple[Account, str]:
    name = event.person(section.entry(handout.entry).person).name
    unknown = Account(handout.entry, handout.team, [], [])
    return accounts(prizes, section).get(payee_of(handout.entry, handout.team), unknown), handout.team or name


def _paid(section: Section, prizes: PrizeList, payments: Sequence[PrizePaid]) -> Section:
    """The record of the awards follows the list until it is complete, or until something on it has moved."""
    awarded = section.prizes.awarded
    if awarded is None or not (awarded.ranks or moves(prizes, section)):
        section = with_awarded(section, as_awarded(prizes))
    return with_payments(section, (*section.decisions.prizes_paid, *payments))
