"""Changing a round's boards, and dealing with those who are not there."""

from collections.abc import Collection
from hashlib import sha256

from tdtool.actions.rounds import although
from tdtool.errors import BadInput, Conflict
from tdtool.pairing.changes import Changed, Request, change_pairing
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import play, roster
from tdtool.tournament.model import Event
from tdtool.tournament.notation import listing
from tdtool.tournament.pairing_record import with_names
from tdtool.tournament.results import forfeit


class Unconfirmed(Conflict):
    """A change that the director has to see first."""

    def __init__(self, changed: Changed, digest: str) -> None:
        super().__init__("This change breaks a rule or touches a result, and was not confirmed.")
        self.changed, self.digest = changed, digest


def change(store: EventStore, ticket: Ticket, section_id: int, number: int, request: Request, seen: str = "") -> Stored:
    """Raises Unconfirmed for a broken rule, a result or a proposal, until `seen` is the digest that it gave."""

    def apply(event: Event) -> tuple[Event, str]:
        changed = change_pairing(event, section_id, number, request)
        digest = sha256(repr((changed.text, changed.broken, changed.results)).encode()).hexdigest()
        if (changed.broken or changed.results or len(request.players) > 2) and seen != digest:
            raise Unconfirmed(changed, digest)
        names = event.names_by_entry()
        summary = f"Round {number}: {with_names(changed.text, names)}{although(changed.broken, names)}"
        return changed.event, ". ".join([summary, *(with_names(each[:-1], names) for each in changed.results)])

    return store.change(ticket, "change pairing", apply)


def forfeit_games(store: EventStore, ticket: Ticket, section_id: int, number: int, entry_id: int) -> Stored:
    """A player's games of the round that have no result. An opponent who has left too does not win."""

    def apply(event: Event) -> tuple[Event, str]:
        section = event.section(section_id)
        name, shown = event.person(section.entry(entry_id).person).name, section.round(number)
        games = [game for game in shown.unfinished if entry_id in (game.white, game.black)]
        if not games:
            raise Conflict(f"{name} has no game without a result in round {number}.")
        gone = {entry_id, *(each.id for each in section.entries if each.is_withdrawn_in(number))}
        for game in games:
            event = play.set_result(event, section_id, game.id, forfeit(game.white in gone, game.black in gone))
        return event, f"Round {number}: {name} forfeits"

    return store.change(ticket, "result", apply)


def withdraw_all(store: EventStore, ticket: Ticket, section_id: int, entry_ids: Collection[int]) -> Stored:
    """From the next round on."""

    def apply(event: Event) -> tuple[Event, str]:
        if not entry_ids:
            raise BadInput("Choose the players to withdraw.")
        for entry_id in entry_ids:
            event = roster.withdraw(event, section_id, entry_id, event.section(section_id).next_round)
        people = event.people_by_entry()
        names = listing(people[entry].name for entry in entry_ids)
        return event, f"Withdrew {names} from round {event.section(section_id).next_round} on"

    return store.change(ticket, "withdraw", apply, whole=True)
