"""Reading one of our own workbooks: its hidden data, with whatever was edited in the visible cells on top."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from tdtool.errors import BadInput, Conflict
from tdtool.formats.agreement import AgreedGame, PlayerRow, games_and_byes
from tdtool.formats.containers.sheets import Sheet
from tdtool.formats.reading import Reading, located
from tdtool.formats.workbook.data import COMPUTED, ShownOn, read_data
from tdtool.formats.workbook.edits import EditFinder, Edits
from tdtool.formats.workbook.sheet_xml import held
from tdtool.rating.inputs import with_input
from tdtool.tournament.fees import payments_lost
from tdtool.tournament.fields import Player, with_field
from tdtool.tournament.model import Entry, Event, Game, Person, Round, Section
from tdtool.tournament.notation import count_of, listing, parse_cell
from tdtool.tournament.play import add_round
from tdtool.tournament.results import ByeKind
from tdtool.tournament.roster import remove_players, with_bye_request
from tdtool.tournament.values import parse_name


def read_own_workbook(sheets: Sequence[Sheet], data: Sheet, source: str) -> Reading:
    event, shown = read_data(data)
    by_name = {sheet.name: sheet for sheet in sheets}
    missing = [each.sheet for each in shown if each.sheet not in by_name]
    warnings = [f"Sheets that were deleted or renamed were read as exported: {listing(missing)}."] if missing else []
    if added := sorted(by_name.keys() - {data.name, *(each.sheet for each in shown)}):
        warnings.append(
            f"Sheets that were added were not read: {listing(added)}. Type a new round into the crosstable."
        )
    editable = (each for each in shown if each.sheet in by_name and each.kind not in COMPUTED)
    edited = [each for each in editable if each.is_edited(by_name[each.sheet])]
    event = _with_title(event, [by_name[each.sheet] for each in edited])
    for section in event.sections:
        if not (own := [each for each in edited if each.section == section.id]):
            continue
        finder = _compare(event, section, own, by_name)
        edits = finder.edits
        changes = dict.fromkeys(edit.where for edit in (*edits.fields.values(), *edits.cells.values()))
        warnings += finder.warnings
        if changes:
            warnings.append(f"{count_of(len(changes), 'edit')} in the workbook taken over: {listing(changes, 4)}.")
        if edits.computed:
            warnings.append(f"Edits to figures computed from the games were left out: {listing(edits.computed, 4)}.")
        if edits.boards:
            warnings.append(f"Boards that were deleted or renumbered stay as they were: {listing(edits.boards)}.")
        event = _with_players(event, section, edits, source)
        event = _with_cells(event, section.id, finder, warnings)
        event = _without_deleted(event, section.id, edits.deleted, warnings)
    return Reading(event, warnings)


def _with_title(event: Event, sheets: list[Sheet]) -> Event:
    tops = (sheet.rows[0] for sheet in sheets if sheet.rows and len(event.sections) == 1)
    titles = (top[0] for top in tops if top and not any(top[1:]) and held(top[0]) not in ("", held(event.name)))
    return replace(event, name=parse_name(title)) if (title := next(titles, None)) else event


def _compare(event: Event, section: Section, shown: list[ShownOn], sheets: dict[str, Sheet]) -> EditFinder:
    finder = EditFinder(event, section)
    for each in shown:
        if each.round:
            finder.compare_round(sheets[each.sheet], section.round(each.round))
        else:
            finder.compare_players(sheets[each.sheet], each)
    return finder


def _with_players(event: Event, section: Section, edits: Edits, source: str) -> Event:
    people = {person.id: person for person in event.people}
    players: dict[int, Player] = {entry.number: (people[entry.person], entry) for entry in section.entries}
    names = {person.name: number for number, (person, _) in players.items()}
    person_ids, entry_ids = count(max(people, default=0) + 1), count(max(event.entries(), default=0) + 1)
    day = event.start or datetime.date.today()
    for (number, key), edit in edits.fields.items():
        with located(edit.where):
            if key == "name" and edit.text in names and number in players:
                raise BadInput(f"{edit.text} is No. {names[edit.text]}, not No. {number}. Games go by the numbers.")
            if number not in players:
                if key != "name":
                    raise BadInput(f"No. {number} has no name.")
                person = Person(next(person_ids), "")
                players[number] = person, Entry(next(entry_ids), person.id, number)
            system, _, wanted = key.rpartition(":")
            if system:
                players[number] = with_input(players[number], system, wanted, edit.text, day)
            else:
                players[number] = with_field(players[number], key, edit.text, source)
    people |= {person.id: person for person, _ in players.values() if person != people.get(person.id)}
    section = replace(section, entries=tuple(entry for _, entry in players.values()))
    return replace(event, people=tuple(people.values())).with_section(section)


def _with_cells(event: Event, section_id: int, finder: EditFinder, warnings: list[str]) -> Event:
    people, edited = event.people_by_entry(), finder.edits.cells
    for number in sorted({round_number for _, round_number in edited}):
        section, rows, lines = event.section(section_id), {}, {}
        for entry in section.entries:
            edit = edited.get((entry.number, number))
            where = edit.where if edit else f"the row of No. {entry.number}"
            rows[entry.number] = PlayerRow(where, people[entry.id], entry)
            with located(where):
                lines[entry.number] = parse_cell(
                    edit.text if edit else finder.cells.get((entry.number, number), ""), number
                )
        games, byes = games_and_byes(lines, rows, warnings)
        touched = {rows[own].entry.id for own, round_number in edited if round_number == number and own in rows}
        if number < section.next_round:
            old = section.round(number)
            byes = [bye for bye in old.byes if bye.entry not in touched] + [bye for bye in byes if bye.entry in touched]
            changed = replace(old, games=_merged(old.games, games, event.next_game_id()), byes=tuple(byes))
            event = event.with_section(section.with_round(changed))
        elif games and number == section.next_round:
            event = add_round(event, section_id, Round(number, _merged((), games, event.next_game_id()), tuple(byes)))
        elif games or any(bye.kind is ByeKind.PAIRING for bye in byes):
            raise BadInput(f"round {number} has pairings, but round {section.next_round} has no games")
        else:
            kinds = {bye.entry: bye.kind for bye in byes}
            for entry_id in touched:
                entry = with_bye_request(section.entry(entry_id), number, kinds.get(entry_id))
                back = entry.is_withdrawn_in(number) and not entry.expelled
                section = section.with_entry(replace(entry, withdrawn_from=None) if back else entry)
            event = event.with_section(section)
    return event


def _merged(old: Sequence[Game], seen: Sequence[AgreedGame], next_id: int) -> tuple[Game, ...]:
    """The games seen in the cells. One between the same two players keeps its board, id and note."""
    waiting, games = defaultdict[frozenset[int], list[AgreedGame]](list), []
    for each in seen:
        waiting[frozenset((each.white, each.black))].append(each)
    for game in old:
        if not game.counts:
            games.append(game)
        elif between := waiting.get(frozenset((game.white, game.black))):
            same = between.pop(0)
            game = replace(game, checked=game.checked and same.result == game.result)
            games.append(
                replace(game, white=same.white, black=same.black, result=same.result, colours_known=same.colours_known)
            )
    new = chain.from_iterable(waiting.values())
    return (*games, *(each.as_game(game_id) for game_id, each in enumerate(new, start=next_id)))


def _without_deleted(event: Event, section_id: int, numbers: set[int], warnings: list[str]) -> Event:
    if not numbers:
        return event
    section = event.section(section_id)
    entries = [entry.id for entry in section.entries if entry.number in numbers]
    warnings.append(f"Rows deleted from the crosstable were left out: No. {listing(sorted(numbers))}.")
    try:
        rest = remove_players(event, section_id, entries)
    except Conflict as error:
        raise BadInput(f"a row is missing from the crosstable. {error}") from error
    warnings.extend(filter(None, [payments_lost(event, rest)]))
    return rest
