"""Changes to who plays: adding, editing and removing players, byes and withdrawals."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from tdtool.errors import BadInput, Conflict
from tdtool.tournament.fees import fee_due, with_accounts_back
from tdtool.tournament.fields import FIELDS, Player, in_filling_order, says_paid, with_field
from tdtool.tournament.listed import ID_FIELDS
from tdtool.tournament.model import Entry, Event, Numbering, Person, Round, Section, players_in
from tdtool.tournament.money import money_text
from tdtool.tournament.numbering import numbered, renumbered
from tdtool.tournament.results import ByeKind
from tdtool.tournament.sections import by_rating, restricted, without_strays
from tdtool.tournament.teams import without_members
from tdtool.tournament.values import fold


@dataclass(frozen=True, slots=True)
class RowEdit:
    """New texts for some of one player's fields. With no entry it is a new player."""

    entry: int | None
    texts: Mapping[str, str]
    where: str = ""  # names the row in an error


def edit_roster(event: Event, section_id: int, edits: Sequence[RowEdit], source: str = "typed") -> Event:
    section = event.section(section_id)
    people = {person.id: person for person in event.people}
    entries = {entry.id: entry for entry in section.entries}
    next_person, next_entry = max(people, default=0) + 1, max(event.entries(), default=0) + 1
    unplaced, paired = set(), ever_paired(event)
    for edit in edits:
        if edit.entry is None:
            check_open(section)
            player = Person(next_person, ""), Entry(next_entry, next_person, number=0)
            next_person, next_entry = next_person + 1, next_entry + 1
            edit = replace(edit, texts={"name": "", **edit.texts})
        else:
            entry = entries.get(edit.entry) or section.entry(edit.entry)
            player = people[entry.person], entry
        person, entry = _edited(player, edit, section, source)
        people[person.id], entries[entry.id] = person, entry
        # The grid saves a late entry's name before its rating.
        if edit.entry is None or (entry.id not in paired and entry.rating != player[1].rating):
            unplaced.add(entry.id)
    section = replace(section, entries=tuple(entries.values()))
    event = replace(event, people=tuple(people.values())).with_section(section)
    return renumbered(event, section_id, unplaced)


def check_new_ids(before: Event, after: Event, section_id: int) -> None:
    """Refuse an ID that an edit gave to two people. In another section, a player of the same name may have it."""
    earlier = {person.id: person for person in before.people}
    here = {entry.person for entry in after.section(section_id).entries}
    for key in ID_FIELDS.values():
        holders: dict[int, list[Person]] = defaultdict(list)
        for person in after.people:
            if own := getattr(person, key):
                holders[int(own)].append(person)
        for group in holders.values():
            new = [person for person in group if getattr(person, key) != getattr(earlier.get(person.id), key, None)]
            for person, other in product(reversed(new), group):
                if other is not person and (other.id in here or fold(other.name) != fold(person.name)):
                    cell = f"{person.name}, {FIELDS[key].label}"
                    raise BadInput(f"{cell}: {getattr(person, key)} is already the ID of {other.name}.")


def remove_players(event: Event, section_id: int, entry_ids: Collection[int]) -> Event:
    """Take out players who were never paired. One who was can only withdraw."""
    section, people = event.section(section_id), event.people_by_entry()
    paired = ever_paired(event)
    for entry_id in entry_ids:
        if section.entry(entry_id).id in paired:
            raise Conflict(f"{people[entry_id].name} has been paired and cannot be removed. Withdraw them instead.")
    event = with_accounts_back(event, section, map(section.entry, entry_ids))
    section = event.section(section_id)
    section = replace(
        restricted(section, section.numbers().keys() - set(entry_ids)),
        teams=without_members(section.teams, set(entry_ids)),
        evening=section.evening.without(entry_ids),
    )
    return renumbered(without_strays(event.with_section(section)), section_id)


def with_bye_request(entry: Entry, round_number: int, kind: ByeKind | None) -> Entry:
    byes = {number: each for number, each in entry.requested_byes.items() if number != round_number}
    return replace(entry, requested_byes=byes | ({round_number: kind} if kind else {}))


def withdraw(event: Event, section_id: int, entry_id: int, from_round: int | None = None) -> Event:
    """From the next round, or from a draft that pairs them, unless `from_round` names another."""
    section = event.section(section_id)
    entry = section.entry(entry_id)
    if from_round is None:
        return event.with_section(withdrawn(section, {entry.id}))
    leaving = replace(entry, withdrawn_from=from_round)
    check_attendance(section, entry, leaving)
    return event.with_section(section.with_entry(leaving))


def withdrawn(section: Section, entry_ids: Collection[int]) -> Section:
    """With these entries out as soon as can be. A draft that pairs one of them is then stale."""
    first_missed = dict.fromkeys(entry_ids, section.next_round)
    for draft in reversed(section.rounds[coming_round(section) - 1 :]):
        waiting = players_in(draft.unfinished).union(draft.left_over)
        first_missed |= dict.fromkeys(waiting & first_missed.keys(), draft.number)
    entries = (
        replace(entry, withdrawn_from=first_missed[entry.id]) if entry.id in first_missed else entry
        for entry in section.entries
    )
    return replace(section, entries=tuple(entries))


def coming_round(section: Section) -> int:
    """The first that the players have not been shown: a draft, or else the next to be paired."""
    return max((each.number for each in section.rounds if each.published), default=0) + 1


def round_left_waiting(section: Section, entry_ids: Collection[int]) -> Round | None:
    """The latest round, if one of these who has withdrawn still has a game without a result in it."""
    gone = {
        entry.id for entry in section.entries if entry.id in entry_ids and entry.is_withdrawn_in(section.next_round)
    }
    waiting = (each for each in section.rounds[-1:] for game in each.unfinished if gone & {game.white, game.black})
    return next(waiting, None)


def reinstate(event: Event, section_id: int, entry_id: int) -> Event:
    section = event.section(section_id)
    entry = replace(section.entry(entry_id), withdrawn_from=None)
    check_attendance(section, section.entry(entry_id), entry)
    return event.with_section(section.with_entry(entry))


def number_by_rating(event: Event, section_id: int) -> Event:
    return event.with_section(by_rating(event, _unpaired(event, section_id)))


def number_as_drawn(event: Event, section_id: int, entry_ids: Sequence[int]) -> Event:
    section = _unpaired(event, section_id)
    section = numbered(section, [section.entry(entry_id) for entry_id in entry_ids])
    return event.with_section(replace(section, numbering=Numbering.GIVEN))


def ever_paired(event: Event) -> set[int]:
    rounds = [each for section in event.sections for each in section.rounds]
    players = players_in(game for each in rounds for game in each.games)
    players |= {entry for each in rounds for match in each.matches for entry in match.players}
    return players | {entry for each in rounds for entry in each.left_over}


def _edited(player: Player, edit: RowEdit, section: Section, source: str) -> Player:
    edited = player
    for key, text in in_filling_order(edit.texts):
        if key not in FIELDS:
            raise BadInput(f"A player has no field “{key}”.")
        try:
            if key == "paid" and says_paid(text) and (due := fee_due(section, edited[1])):
                text = money_text(due)
            edited = with_field(edited, key, text, source)
            check_attendance(section, player[1], edited[1])
        except BadInput as error:
            row = edit.where or player[0].name or edit.texts.get("name") or "New player"
            raise BadInput(f"{row}, {FIELDS[key].label}: {error}") from error
    return edited


def check_attendance(section: Section, before: Entry, after: Entry) -> None:
    """Byes are requested, and players withdraw, for rounds that are still to be paired."""
    changed = {number for number, _ in before.requested_byes.items() ^ after.requested_byes.items()}
    if after.expelled and after.withdrawn_from != before.withdrawn_from:
        raise BadInput("This player is expelled. Take that back under Standings, Ties and penalties.")
    if changed & set(after.requested_byes) and section.system.has_fixed_field:
        raise BadInput(f"A {section.system.noun} has no requested byes. Enter the missed game as a forfeit.")
    leaves = after.withdrawn_from
    if leaves not in (None, before.withdrawn_from) and leaves < coming_round(section):
        changed.add(leaves)
    for number in sorted(changed):
        if number < coming_round(section):
            raise BadInput(f"Round {number} is already paired. Enter a forfeit there, or unpair it first.")
        if number in after.requested_byes and section.planned_rounds and number > section.planned_rounds:
            raise BadInput(f"There is no round {number}: the tournament has {section.planned_rounds}.")


def is_open(section: Section) -> bool:
    return not (section.system.has_fixed_field and section.rounds)


def check_open(section: Section) -> None:
    if not is_open(section):
        raise Conflict(f"A {section.system.noun} cannot take more players once it is paired. Unpair its rounds first.")


def _unpaired(event: Event, section_id: int) -> Section:
    section = event.section(section_id)
    if section.rounds:
        raise Conflict("Pairing numbers can be given afresh only before round 1 is paired.")
    return section
