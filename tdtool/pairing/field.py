"""From a section to the field that an engine pairs."""

from collections import Counter

from tdtool.errors import BadInput
from tdtool.pairing.interface import Competitor, Field
from tdtool.tournament.cards import Purpose, cards, score
from tdtool.tournament.model import Entry, Event, Section
from tdtool.tournament.results import ZERO, ByeKind, Colour, Outcome


def field_before(event: Event, section: Section, round_number: int) -> Field:
    """The field for the next round, or for an earlier one that is to be paired again."""
    if round_number > section.next_round:
        raise BadInput(f"Round {round_number} cannot be paired before round {section.next_round}.")
    if round_number == section.next_round and section.fully_paired:
        raise BadInput(f"All {section.total_rounds} rounds are paired already.")
    present = present_in(section, round_number)
    people, history = event.people_by_entry(), cards(section, round_number - 1, Purpose.PAIRING)
    competitors = []
    for entry in _as_numbered_in(section, round_number):
        card, virtual = history[entry.id], (*entry.virtual_points, *[ZERO] * round_number)[:round_number]
        total = score(card, section.scoring) + virtual[-1]
        competitors.append(Competitor(entry.id, people[entry.id].name, card, total, virtual, entry.id in present))
    return Field(
        round_number,
        # With no number of rounds announced, the last one played is taken to be the last.
        round_number == (section.total_rounds or len(section.rounds)),
        first_colour(section) or Colour.WHITE,
        section.scoring,
        tuple(competitors),
        tuple(
            group.entries
            for group in section.forbidden_pairs
            if group.first_round <= round_number <= (group.last_round or round_number)
        ),
    )


def _as_numbered_in(section: Section, round_number: int) -> list[Entry]:
    """A corrected rating may have moved numbers since a round was paired. Its record has them as they were."""
    record = section.round(round_number).record if round_number < section.next_round else None
    then = {each.entry: each.number for each in record.inputs} if record else {}
    return sorted(section.entries, key=lambda entry: (entry.id not in then, then.get(entry.id, entry.number)))


def present_in(section: Section, round_number: int) -> set[int]:
    """Who is in a round's pairing: for a paired round those who were, else those who have not asked out."""
    if round_number < section.next_round:
        lines = {entry: card[-1] for entry, card in cards(section, round_number).items()}
        return {
            entry
            for entry, line in lines.items()
            if line.opponent is not None or line.outcome in (ByeKind.PAIRING, ByeKind.REST)
        }
    return {
        entry.id
        for entry in section.entries
        if round_number not in entry.requested_byes and not entry.is_withdrawn_in(round_number)
    }


def first_colour(section: Section) -> Colour | None:
    """The colour drawn before round 1 (C.04.3, 5.1), or the one that most boards of round 1 imply (5.2.5)."""
    if section.decisions.first_colour or not section.rounds:
        return section.decisions.first_colour
    present = present_in(section, 1)
    order = [entry.id for entry in section.by_number() if entry.id in present]
    places = {entry: place for place, entry in enumerate(order, start=1)}
    votes: Counter[Colour] = Counter()
    for game in section.rounds[0].games:
        if game.colours_known and game.white in places and game.black in places:
            higher = Colour.WHITE if places[game.white] < places[game.black] else Colour.BLACK
            votes[higher if min(places[game.white], places[game.black]) % 2 else higher.other] += 1
    return votes.most_common(1)[0][0] if votes else None


def no_shows(section: Section) -> set[int]:
    """Those due in the next round who forfeited the last one, or sat it out for no points."""
    if not section.rounds:
        return set()
    lines = {entry: card[-1] for entry, card in cards(section).items()}
    return {
        entry
        for entry in present_in(section, section.next_round)
        if lines[entry].absent or lines[entry].outcome in (Outcome.FORFEIT_LOSS, ByeKind.ZERO)
    }
