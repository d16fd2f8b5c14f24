"""Publishing drafts, and taking a round back to one."""

from collections.abc import Collection
from dataclasses import dataclass, field

from tdtool.actions.pairing_all import rounds_text
from tdtool.actions.second_opinions import Opinion, SecondOpinions, Verdict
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
    differing: list[int] = field(default_factory=list)  # left as drafts, until the director has chosen a pairing


def publish(
    store: EventStore,
    ticket: Ticket,
    section_id: int,
    number: int,
    seen: int = 0,
    opinions: SecondOpinions | None = None,
) -> Stored:
    """`seen` is how many reasons the director was shown for the draft being stale."""

    def apply(event: Event) -> tuple[Event, str]:
        section = event.section(section_id)
        if section.round(number).published:
            raise Conflict(f"Round {number} is published already.")
        stale = stale_reasons(event, section, number)
        if len(stale) > seen:
            raise Conflict(f"Round {number} was not published: the draft has gone stale since the page was drawn.")
        opinion = opinions.on(ticket.event, section, section.round(number)) if opinions else None
        if opinion and opinion.verdict is Verdict.DIFFERS:
            raise Conflict(
                f"Round {number} was not published: {opinion.second} pairs it differently. Choose one first."
            )
        checked = f" ({_checked(opinion)})" if opinion else ""
        although = f", although the draft was stale: {listing((each[:-1] for each in stale), 3)}" if stale else ""
        return play.publish(event, section_id, number), f"Published round {number}{checked}{although}"

    return store.change(ticket, "publish", apply)


def publish_all(
    store: EventStore, ticket: Ticket, chosen: Collection[int], opinions: SecondOpinions | None = None
) -> Outcomes:
    """The first draft of each chosen section, as one change. One that is stale or in dispute is left for its page."""
    outcomes = Outcomes()

    def apply(event: Event) -> tuple[Event, str]:
        names: dict[str, list[str]] = {}
        for section in event.sections:
            if section.id not in chosen or not (draft := first_draft(section)):
                continue
            opinion = opinions.on(ticket.event, section, draft) if opinions else None
            if stale := stale_reasons(event, section):
                outcomes.stale[section.id] = stale
            elif opinion and opinion.verdict is Verdict.DIFFERS:
                outcomes.differing.append(section.id)
            else:
                event, outcomes.published[section.id] = play.publish(event, section.id, draft.number), draft.number
                if opinion:
                    names.setdefault(_checked(opinion), []).append(section.name)
        checked = "; ".join(f"{listing(each, 4)}: {words}" for words, each in names.items())
        return event, f"Published {rounds_text(event, outcomes.published)}{f' ({checked})' if checked else ''}"

    store.change(ticket, "publish", apply)
    return outcomes


def _checked(opinion: Opinion) -> str:
    """For the history: what was known when the round was published."""
    by_hand = " before the changes by hand" * bool(opinion.record.manual_changes)
    return {
        Verdict.CHECKING: f"{opinion.second} was still checking",
        Verdict.MATCHES: f"matches {opinion.second_with_version}{by_hand}",
        Verdict.CHOSEN: f"chosen over the pairing by {opinion.second_with_version}",
        Verdict.FAILED: f"{opinion.second} could not check it",
    }[opinion.verdict]


def back_to_draft(store: EventStore, ticket: Ticket, section_id: int, number: int) -> Stored:
    def apply(event: Event) -> tuple[Event, str]:
        return play.back_to_draft(event, section_id, number), f"Took round {number} back to a draft"

    return store.change(ticket, "publish", apply)
