"""The director's choice where the two Dutch engines pair a round differently."""

from tdtool.actions.second_opinions import Opinion, SecondOpinions, Verdict
from tdtool.errors import Conflict
from tdtool.pairing import second_opinion
from tdtool.pairing.second_opinion import Answer
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament.model import Event, PairingRecord, Section
from tdtool.tournament.notation import listing


class WouldLose(Conflict):
    """Taking the other pairing would drop what the director has not agreed to lose."""

    def __init__(self, lost: list[str]) -> None:
        super().__init__("The round has been changed by hand, and losing that was not confirmed.")
        self.lost = lost


def keep(
    store: EventStore, ticket: Ticket, opinions: SecondOpinions, section_id: int, number: int, seen: str
) -> Stored:
    """`seen` is the fingerprint of the pairing that the page showed."""

    def apply(event: Event) -> tuple[Event, str]:
        opinion, answer = _open_choice(opinions, ticket, event.section(section_id), number, seen)
        summary = f"Round {number}: kept the pairing by {opinion.first}, although {opinion.second_with_version} differs"
        return second_opinion.keep(event, section_id, number, answer), summary

    return store.change(ticket, "choose pairing", apply)


def take(
    store: EventStore, ticket: Ticket, opinions: SecondOpinions, section_id: int, number: int, seen: str, losing: int
) -> Stored:
    """Raises WouldLose unless `losing` is the number of things that go with the present pairing."""
    turned_down: list[PairingRecord] = []

    def apply(event: Event) -> tuple[Event, str]:
        section = event.section(section_id)
        opinion, answer = _open_choice(opinions, ticket, section, number, seen)
        taken = second_opinion.take(event, section_id, number, answer)
        lost = second_opinion.lost_by_taking(event, section, section.round(number))
        if lost and len(lost) != losing:
            raise WouldLose(lost)
        turned_down.append(opinion.record)
        summary = f"Round {number}: took the pairing by {opinion.second_with_version}, in place of {opinion.first}’s"
        return taken, f"{summary}. Dropped: {listing(lost, 3)}" if lost else summary

    stored = store.change(ticket, "choose pairing", apply, backup="pairing")
    for record in turned_down:
        opinions.note_turned_down(stored.id, stored.event.section(section_id).round(number), record)
    return stored


def _open_choice(
    opinions: SecondOpinions, ticket: Ticket, section: Section, number: int, seen: str
) -> tuple[Opinion, Answer]:
    opinion = opinions.on(ticket.event, section, section.round(number))
    if not opinion or opinion.fingerprint != seen:
        raise Conflict(f"Nothing was changed: round {number} has another pairing than that page showed.")
    if opinion.verdict is not Verdict.DIFFERS or not opinion.answer:
        raise Conflict(f"Nothing was changed: round {number} has no difference to settle.")
    return opinion, opinion.answer
