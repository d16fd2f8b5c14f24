"""Deeds about standings and prizes, and those that take changes back."""

from tdtool.actions import prizes, rank_decisions
from tdtool.actions.backups import restore
from tdtool.actions.prizes import Handout
from tdtool.standings.table import standings
from tdtool.store.backups import named
from tdtool.tournament.model import Penalty
from tdtool.tournament.prize_fund import (
    BestScores,
    Category,
    Conditions,
    Contest,
    PrizeFund,
    PrizeTerms,
    Span,
    Split,
)
from tdtool.tournament.rank_decisions import Settling
from tdtool.tournament.results import HALF, ONE
from tests.trust.director.deeds import Request, ask, deed

CATEGORIES = [
    Category((6001,), 1, Conditions(rating=Span(None, 1699), unrated=True)),
    Category((1000,), contest=Contest.UPSET, on_top=True),
    Category((3000,), 1, contest=Contest.CLUBS),
]


def has_prizes(section, _entry=None):
    return section.prizes.categories and section.rounds_begun


@deed()
def penalise(page):
    section, entry = page.player()
    number = page.one(range(1, max(page.event.section(section).next_round, 2)))
    return ask(rank_decisions.penalise, section, Penalty(entry, page.one([ONE, HALF, -HALF]), number, "A phone rang"))


@deed()
def lift_penalty(page):
    section = page.section(lambda each: each.decisions.penalties)
    return ask(rank_decisions.lift_penalty, section.id, page.one(range(len(section.decisions.penalties))))


@deed(0.7)
def expel(page):
    return ask(rank_decisions.expel, *page.player())


@deed(2)
def readmit(page):
    return ask(rank_decisions.readmit, *page.player(lambda _, entry: entry.expelled), plays_on=page.chance(0.7))


@deed()
def draw_lots(page):
    section = page.section()
    rows = standings(page.event, section).rows
    return ask(rank_decisions.draw_lots, section.id, page.mostly(rows, lambda row: row.rank < row.last_rank).entry.id)


@deed()
def order_tie(page):
    section = page.section()
    tied = page.one(each for each in standings(page.event, section).levels if len(each) > 1)
    return ask(rank_decisions.order_tie, section.id, {e: n for n, e in enumerate(page.some(tied, len(tied)), start=1)})


@deed()
def take_back_order(page):
    orders = ((each.id, how, 0) for each in page.event.sections for how in Settling if how.orders_in(each))
    return ask(rank_decisions.unsettle, *page.one(orders))


@deed(1.5)
def set_prizes(page):
    fund = PrizeFund(
        page.one([None, 20]),
        (Category((20000, 10001), 2), *page.some(CATEGORIES, page.one([0, 1, 2]))),
        page.one(Split),
        unrated_limit=page.one([None, 2500]),
        best_scores=BestScores(2),
    )
    return ask(prizes.set_fund, page.section().id, fund)


@deed(0.5)
def set_prize_terms(page):
    terms = [PrizeTerms(), PrizeTerms(limit=1000), PrizeTerms(amount=700), PrizeTerms(excluded=True)]
    return ask(prizes.set_terms, *page.player(), page.one(terms))


@deed()
def pay_cash(page):
    section, entry = page.player(has_prizes)
    return ask(prizes.hand_out, section, Handout(entry, cents=page.one([5000, -1000])))


@deed(4)
def hand_out_settled_prizes(page):
    return ask(prizes.hand_out_settled, page.section(lambda each: has_prizes(each) and each.fully_paired).id)


@deed()
def take_back_payment(page):
    section = page.section(lambda each: each.decisions.prizes_paid)
    paid = page.one(section.decisions.prizes_paid)
    return ask(prizes.untick, section.id, Handout(paid.entry, paid.team, "" if paid.cents else paid.prize))


@deed()
def accept_changed_prizes(page):
    return ask(prizes.accept_changes, page.section(lambda each: each.prizes.awarded).id)


def undoing(change):
    return Request(lambda store, ticket: store.undo(ticket, change.id), undoes=change.id)


@deed(5)
def undo_latest(page):
    return undoing(page.one(filter(None, [page.next_to_undo()])))


@deed(6)
def undo_earlier(page):
    changes = page.history[1 : page.one([6, 20, None])]
    # By kind first, or nearly all would be results.
    name = page.one(sorted({each.name for each in changes}))
    return undoing(page.mostly(changes, lambda each: each.name == name and not each.undone))


@deed(3)
def redo(page):
    return undoing(page.one(each for each in page.history[:10] if each.takes_back and not each.undone))


@deed(0.3)
def restore_backup(page):
    name = page.one(list(page.backups)[-2:])
    return Request(
        lambda store, ticket: restore(store, ticket.key, named(store.backups.all(), name), ticket.event),
        restores=page.backups[name],
    )
