"""Publishing drafts, and taking a round back to one."""

from collections.abc import Collection
from dataclasses import dataclass, field

from tdtool.actions.pairing_all import rounds_text
from tdtool.errors import Conflict
from tdtool.pairing.drafts import first_draft, stale_reasons
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.tournament import play
from tdtool.tournament.model import Event
from tdtool.tournament.notation import listing


@dataclass(frozen=True, slots=True)
class Outcomes:
    """By section id."""

    published: dict[int, int] = field(default_factory=dict)  # the round's number
    stale: dict[int, list[str]] = field(default_factory=dict)  # left as drafts, with the reasons


def publish(store: EventStore, ticket: Ticket, section_id: int, number: int, seen: int = 0) -> Stored:
    """`seen` is how many reasons the director was shown for the draft being stale."""

    def apply(event: Event) -> tuple[Event, str]:
        section = event.section(section_id)
        if section.round(number).published:
            raise Conflict(f"Round {number} is published already.")
        stale = stale_reasons(event, section, number)
        if len(stale) > seen:
            raise Conflict(f"Round {number} was not published: the draft has gone stale since the page was drawn.")
        although = f", although the draft was stale: {listing((each[:-1] for each in stale), 3)}" if stale else ""
        return play.publish(event, section_id, number), f"Published round {number}{although}"

    return store.change(ticket, "publish", apply)


def publish_all(store: EventStore, ticket: Ticket, chosen: Collection[int]) -> Outcomes:
    """The first draft of each chosen section, as one change. A stale one is left for its own page."""
    outcomes = Outcomes()

    def apply(event: Event) -> tuple[Event, str]:
        for section in event.sections:
            if section.id not in chosen or not (draft := first_draft(section)):
                continue
            if stale := stale_reasons(event, section):
                outcomes.stale[section.id] = stale
            else:
                event, outcomes.published[section.id] = play.publish(event, section.id, draft.number), draft.number
        return event, f"Published {rounds_text(event, outcomes.published)}"

    store.change(ticket, "publish", apply)
    return outcomes


def back_to_draft(store: EventStore, ticket: Ticket, section_id: int, number: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        return play.back_to_draft(event, section_id, number), f"Took round {number} back to a draft"

    return store.change(ticket, "publish", apply)
