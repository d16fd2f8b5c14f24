"""Whether a draft still follows from the section: what it was paired from, against what would be paired from now."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from tdtool.pairing.by_hand import ByHand
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.field import field_before, present_in
from tdtool.pairing.interface import Field, Pairing
from tdtool.pairing.records import record_of
from tdtool.pairing.teams import teams_in
from tdtool.tournament.evenings import is_season
from tdtool.tournament.model import Entry, Event, PairingSystem, Round, Section, players_in
from tdtool.tournament.notation import BYE_NAMES
from tdtool.tournament.pairing_record import PairingInput, PairingRecord
from tdtool.tournament.pairing_rules import DutchEngine
from tdtool.tournament.play import before_round
from tdtool.tournament.results import ZERO
from tdtool.tournament.tables import fixed_tables, pinned, tables_of, with_fixed_tables
from tdtool.tournament.teams import Team

Names = Mapping[int, str]
Inputs = Mapping[int, PairingInput]


def first_draft(section: Section) -> Round | None:
    return next((each for each in section.rounds if not each.published), None)


def stale_reasons(event: Event, section: Section, number: int | None = None) -> list[str]:
    """A sentence for each thing that has changed since a draft was paired; by default, the section's first draft."""
    draft = section.round(number) if number else first_draft(section)
    if draft is None or draft.published or draft.record is None:
        return []
    earlier = before_round(event, section.id, draft.number)
    unpaired, names = earlier.section(section.id), competitor_names(event, section)
    field, record = field_before(earlier, unpaired, draft.number), draft.record
    then = {each.entry: each for each in record.inputs}
    # Written with the numbers of that moment, two histories are equal if the games are.
    numbers = section.competitor_numbers() | {entry: each.number for entry, each in then.items()}
    fresh = record_of(section.system, field, numbers, ByHand(Pairing(())), Pairing(()))
    now = {each.entry: each for each in fresh.inputs}
    found = [*_attendance(section, unpaired, then, now, names), *_at_a_board(event, unpaired, draft)]
    if not section.system.is_round_robin:
        found += _results(field, then, now, names)
    if section.system.is_swiss:
        found += _details(section.system, then, now, names)
    found += _bans(record, fresh, names)
    if not found and [entry for entry in then if entry in now] != [entry for entry in now if entry in then]:
        found.append("The pairing numbers have changed.")
    if _settings(record) != _settings(fresh):
        found.append("The settings that the pairing goes by have changed.")
    return list(dict.fromkeys([*found, *_seating(event, section, draft)]))


def _seating(event: Event, section: Section, draft: Round) -> Iterator[str]:
    """Fixed tables that pairing again would respect. The director's own seating is no reason."""
    kept = fixed_tables(event, draft.number)
    if not kept or any(record.own_tables for record in draft.records):
        return
    people, games = event.people_by_entry(), [game for game in pinned(draft) if game.counts]
    wanted = {entry.id: entry.fixed_table for entry in section.entries if not section.system.of_teams}
    afresh = replace(draft, games=with_fixed_tables(event, section, games, draft.number))
    by_hand = any(record.manual_changes for record in draft.records)
    for game, table in zip(games, tables_of(afresh), strict=True):
        owners = {wanted.get(side): side for side in (game.white, game.black)}
        if game.result or game.table in owners:
            continue
        if table in owners:
            yield f"{people[owners[table]].name} needs table {table}."
        elif game.table in kept and not by_hand:
            yield f"{people[kept[game.table]].name} needs table {game.table}."


def _attendance(section: Section, unpaired: Section, then: Inputs, now: Inputs, names: Names) -> Iterator[str]:
    """What the director has already seen to by hand is no reason."""
    number, of_teams = unpaired.next_round, section.system.of_teams
    seated = (teams_in if of_teams else present_in)(section, number)
    competitors: dict[int, Entry | Team] = {each.id: each for each in unpaired.entries}
    competitors |= {each.id: each for each in unpaired.teams if of_teams}
    # A round robin seats a player whatever bye they asked for, and the request is then gone.
    draft = section.round(number)
    ready = set() if of_teams else {*players_in(draft.unfinished), *draft.left_over}
    for entry, each in now.items():
        was_due = entry in then and then[entry].present
        if each.present == was_due or (each.present == (entry in seated) and not section.system.has_fixed_field):
            continue
        if each.present and entry in then and entry in ready and section.system.is_round_robin:
            continue
        if not each.present:
            yield _not_due(competitors[entry], number, names[entry])
        elif entry not in then:
            yield f"{names[entry]} has entered."
        else:
            yield f"{names[entry]} {'has come' if is_season(section) else 'is due to play now'}."


def _at_a_board(event: Event, unpaired: Section, draft: Round) -> Iterator[str]:
    """In these kinds the field stays as it is when a player drops out, and the games do not."""
    if unpaired.system.of_teams or unpaired.system.has_fixed_field:
        playing = players_in(draft.unfinished)
        for entry in unpaired.entries:
            if entry.id in playing and not entry.is_due_in(draft.number):
                yield _not_due(entry, draft.number, event.person(entry.person).name)
        for team in unpaired.teams:
            if team.is_withdrawn_in(draft.number) and playing.intersection(team.members):
                yield _not_due(team, draft.number, team.name)


def _not_due(competitor: Entry | Team, number: int, name: str) -> str:
    if competitor.is_withdrawn_in(number):
        return f"{name} has withdrawn."
    if kind := competitor.requested_byes.get(number):
        return f"{name} has asked for a {BYE_NAMES[kind]}."
    return f"{name} is no longer to be paired."


def _results(field: Field, then: Inputs, now: Inputs, names: Names) -> Iterator[str]:
    for each in field.competitors:
        if each.entry not in then or _played(then[each.entry]) == _played(now[each.entry]):
            continue
        for number, (old, new) in enumerate(zip(_played(then[each.entry]), _played(now[each.entry]), strict=False), 1):
            if old != new:
                opponent = next(line.opponent for line in each.card if line.round == number)
                both = sorted(names[entry] for entry in (each.entry, opponent) if entry and entry in names)
                yield f"Round {number}: the result of {' against '.join(both)} has changed."


def _played(competitor: PairingInput) -> list[object]:
    """Round by round. A team's match can keep its winner and change its score."""
    cells = competitor.history.split()
    return list(zip(cells, competitor.game_points, strict=False)) if competitor.game_points else list(cells)


def _details(system: PairingSystem, then: Inputs, now: Inputs, names: Names) -> Iterator[str]:
    for entry, new in now.items():
        if (old := then.get(entry)) is None or not new.present:
            continue
        if old.rating != new.rating:
            yield f"The rating of {names[entry]} has changed from {old.rating or 'none'} to {new.rating or 'none'}."
        elif system is PairingSystem.USCHESS and old.club != new.club:
            yield f"The club of {names[entry]} has changed."
        elif system is PairingSystem.USCHESS and old.booked_bye != new.booked_bye:
            yield f"{names[entry]} has booked or cancelled a later bye, which bears on who gets this round's."
        elif old != new and _remaining(old) != _remaining(new):
            yield f"The entry of {names[entry]} has changed in a way that the pairing goes by."


def _remaining(competitor: PairingInput) -> PairingInput:
    """Without what has a sentence of its own."""
    return replace(
        competitor, score=ZERO, history="", present=True, club=None, booked_bye=False, newcomer=False, game_points=()
    )


def _bans(record: PairingRecord, fresh: PairingRecord, names: Names) -> Iterator[str]:
    due = {each.entry for each in record.inputs if each.present} & names.keys()
    for entry in sorted(due & (set(record.wishes.no_bye) ^ set(fresh.wishes.no_bye))):
        yield f"{names[entry]} is {'now' if entry in fresh.wishes.no_bye else 'no longer'} exempt from the bye."
    if (record.forbidden, record.wishes.apart) == (fresh.forbidden, fresh.wishes.apart):
        return
    old, new = (
        {
            pair: "kept apart" if group in each.forbidden else "kept apart if possible"
            for group in (*each.wishes.apart, *each.forbidden)
            for pair in combinations(sorted(due.intersection(group)), 2)
        }
        for each in (record, fresh)
    )
    for one, other in sorted({pair for pair, _ in old.items() ^ new.items()}):
        how = f"now to be {new[one, other]}" if (one, other) in new else "no longer to be kept apart"
        yield f"{names[one]} and {names[other]} are {how}."


def _settings(record: PairingRecord) -> tuple[object, ...]:
    """Not the choice of engine: both follow the same rules."""
    return replace(record.rules, engine=DutchEngine.OWN), record.scoring, record.last_round, record.first_colour
