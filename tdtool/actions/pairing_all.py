"""Pairing the next round of several sections as one change."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace

from tdtool.actions.cancelling import UnderWay
from tdtool.actions.pairing import engine_for
from tdtool.actions.rounds import with_toss
from tdtool.errors import BadInput, EngineTrouble, NoLegalPairing
from tdtool.pairing.drafts import first_draft
from tdtool.pairing.rounds import pair_round
from tdtool.pairing.waiting import absentees
from tdtool.store.events import EventStore, Ticket
from tdtool.tournament.model import Event, PairingSystem, Round, Section
from tdtool.tournament.notation import count_of, listing
from tdtool.tournament.play import add_round
from tdtool.tournament.schedules import hold_up


@dataclass(frozen=True, slots=True)
class Outcomes:
    """By section id."""

    paired: dict[int, Round] = field(default_factory=dict)
    not_paired: dict[int, str] = field(default_factory=dict)  # with the reason


def why_not_ready(event: Event, section: Section) -> str | None:
    """Stricter than the section's own page, which can pair a round robin ahead or keep a player who was absent."""
    if draft := first_draft(section):
        return f"Round {draft.number} is still a draft."
    if waiting := next((each for each in section.rounds if each.undecided), None):
        return f"Round {waiting.number} is missing {count_of(len(waiting.undecided), 'result')}."
    if section.fully_paired:
        return "All rounds are played."
    if cause := hold_up(event, section):
        return cause
    if section.system in (PairingSystem.CLUB_NIGHT, PairingSystem.MATCH):
        return f"A {section.system.noun} is paired from its own page."
    if len(section.competitor_numbers()) < 2:
        return f"A round needs two {'teams' if section.system.of_teams else 'players'}."
    if forfeited := absentees(section):
        names = listing((event.people_by_entry()[entry].name for entry in forfeited), 3)
        how = "forfeited" if section.rounds[-1].records else "missed"
        return f"{names} {how} round {len(section.rounds)}. Withdraw them, or pair from the section's page."
    return None


def cancel_key(event_id: str) -> Hashable:
    return event_id, "all sections"


def pair_all(store: EventStore, ticket: Ticket, chosen: Collection[int], under_way: UnderWay) -> Outcomes:
    """Of the chosen sections, those that are ready, as drafts. The engines work outside the transaction."""
    event, outcomes = store.load(ticket.event).event, Outcomes()
    if store.versions_around(ticket.key):
        return outcomes
    for section in event.sections:
        if cause := why_not_ready(event, section) or (None if section.id in chosen else "It was not ticked."):
            outcomes.not_paired[section.id] = cause
            continue
        drawn = with_toss(event, section)
        try:
            with (
                engine_for(section.system, apart=True, dutch=section.rules.engine) as engine,
                under_way.watching(cancel_key(ticket.event), engine),
            ):
                paired = replace(pair_round(event, drawn, section.next_round, engine), published=False)
        except (BadInput, NoLegalPairing) as error:
            outcomes.not_paired[section.id] = str(error)
        except EngineTrouble as error:
            way_out = f" Pair it from the section's page, which then offers {section.rules.engine.other.label}."
            outcomes.not_paired[section.id] = str(error) + way_out * (section.system is PairingSystem.DUTCH)
        else:
            # The next section takes its tables and its games' ids after this one's.
            event, outcomes.paired[section.id] = add_round(event, section.id, paired), paired
    if outcomes.paired:
        summary = paired_text(event, outcomes)
        store.change(ticket, "pair", lambda _: (event, summary), whole=True, backup="pairing")
    return outcomes


def paired_text(event: Event, outcomes: Outcomes) -> str:
    return f"Paired {rounds_text(event, {own: paired.number for own, paired in outcomes.paired.items()})}"


def rounds_text(event: Event, numbers: Mapping[int, int]) -> str:
    """From a round's number for each section's id."""
    names: dict[int, list[str]] = {}
    for section_id, number in numbers.items():
        names.setdefault(number, []).append(event.section(section_id).name)
    return "; ".join(f"round {number} of {listing(each, 4)}" for number, each in names.items())
