"""The prize list against what was handed out: who is still owed, who has too much, and what has moved since."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tdtool.standings.prizes.contests import Payee, payee_of
from tdtool.standings.prizes.prize_list import PrizeList, Stage, Win
from tdtool.tournament.model import PrizePaid, Section
from tdtool.tournament.prize_fund import Awarded, Won


@dataclass(frozen=True, slots=True)
class Account:
    """Of one player or team, who has won something or was handed something."""

    entry: int
    team: str
    wins: Sequence[Win]
    payments: Sequence[PrizePaid]

    @property
    def cash(self) -> list[Win]:
        return [win for win in self.wins if win.cents is not None]

    @property
    def trophies(self) -> list[Win]:
        return [win for win in self.wins if win.cents is None]

    @property
    def due(self) -> int:
        return sum(win.cents or 0 for win in self.wins)

    @property
    def paid(self) -> int:
        return sum(payment.cents for payment in self.payments)

    @property
    def payable(self) -> int:
        """What is settled and not yet paid."""
        return max(0, sum(win.cents or 0 for win in self.wins if win.settled) - self.paid)

    @property
    def handed(self) -> list[str]:
        """Trophies."""
        return [payment.prize for payment in self.payments if not payment.cents]

    @property
    def wrongly_handed(self) -> list[str]:
        return [name for name in self.handed if all(name != win.prize for win in self.trophies)]

    def cash_payment(self, cents: int) -> PrizePaid:
        name = "Paid back" if cents < 0 else "; ".join(win.prize for win in self.cash)
        return PrizePaid(self.entry, name, cents, self.team)

    def settled_payments(self) -> list[PrizePaid]:
        """All that can be handed out now."""
        trophies = (win.prize for win in self.trophies if win.settled and win.prize not in self.handed)
        cash = [self.cash_payment(self.payable)] if self.payable else []
        return [*cash, *(PrizePaid(self.entry, name, 0, self.team) for name in trophies)]


@dataclass(frozen=True, slots=True)
class Move:
    """Someone whose prizes are not what they were at the awards, or not what they were handed."""

    account: Account
    before: Won
    now: Won


def accounts(prizes: PrizeList, section: Section) -> dict[Payee, Account]:
    """The winners in the list's order, then anyone else who was handed something."""
    payments = defaultdict(list)
    for payment in section.decisions.prizes_paid:
        payments[payee_of(payment.entry, payment.team)].append(payment)
    found = {
        payee: Account(wins[0].winner.players[0], wins[0].winner.team, wins, payments.get(payee, []))
        for payee, wins in prizes.by_payee().items()
    }
    others = {payee: Account(own[0].entry, own[0].team, [], own) for payee, own in payments.items()}
    return found | {payee: account for payee, account in others.items() if payee not in found}


def as_awarded(prizes: PrizeList) -> Awarded:
    """While games are out, only what is settled."""
    complete = not prizes.table.unfinished and prizes.stage is not Stage.PLAYING
    sure = ([win for win in wins if complete or win.settled] for wins in prizes.by_payee().values())
    winners = (won(wins) for wins in sure if wins)
    return Awarded(tuple(winners), {row.entry.id: row.rank for row in prizes.table.rows if complete})


def moves(prizes: PrizeList, section: Section) -> list[Move]:
    awarded, entered = section.prizes.awarded or Awarded(), section.numbers()
    earlier = {payee_of(each.entry, each.team): each for each in awarded.winners if each.entry in entered}
    places, held = {row.entry.id: row.place for row in prizes.table.rows}, accounts(prizes, section)
    lost = {payee: Account(each.entry, each.team, [], []) for payee, each in earlier.items() if payee not in held}
    found = []
    for payee, account in (held | lost).items():
        entry, team = account.entry, account.team
        now = won(account.wins) if account.wins else Won(entry, team, "" if team else places.get(entry, ""))
        if (before := earlier.get(payee)) is None:
            before = Won(entry, team, "" if team else str(awarded.ranks.get(entry, "")))
        # A record from while games were out holds only what was settled, so more may have come since.
        changed = set(before.prizes) ^ set(now.prizes) if awarded.ranks else set(before.prizes) - set(now.prizes)
        if changed or account.paid > account.due or account.wrongly_handed:
            found.append(Move(account, before, now))
    return found


def moved_places(prizes: PrizeList, section: Section) -> dict[int, tuple[int, int]]:
    """By entry, the rank at the awards and the rank now."""
    ranks = section.prizes.awarded.ranks if section.prizes.awarded else {}
    rows = (row for row in prizes.table.rows if ranks.get(row.entry.id, row.rank) != row.rank)
    return {row.entry.id: (ranks[row.entry.id], row.rank) for row in rows}


def won(wins: Sequence[Win]) -> Won:
    winner = wins[0].winner
    return Won(winner.players[0], winner.team, winner.place, tuple((win.prize, win.cents) for win in wins))
