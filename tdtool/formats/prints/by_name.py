"""The lists in which a player is looked up by surname: the pairings, and the desk's check-in list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tdtool.formats.assigned_ratings import assigned_legend, rating_text
from tdtool.formats.prints.boards import NOTE, Board, boards_of
from tdtool.formats.prints.order import ALL_SECTIONS, Order, round_caption
from tdtool.formats.prints.sheet import (
    NAME,
    RATING,
    TABLE,
    Caption,
    Cell,
    Heading,
    Phrase,
    Row,
    Sheet,
    Table,
    sentences,
    without_empty,
)
from tdtool.formats.round_sheet import seat_note, why_no_game, without_game
from tdtool.tournament.evenings import is_season
from tdtool.tournament.fees import fee_owed
from tdtool.tournament.model import Entry, Round, Section, players_in
from tdtool.tournament.money import money_text
from tdtool.tournament.names import surname_first, surname_order
from tdtool.tournament.notation import BYE_CELLS, joined
from tdtool.tournament.problems import problems
from tdtool.tournament.results import Colour
from tdtool.tournament.roster import ever_paired
from tdtool.tournament.sections import latest_entries

SECTION = Heading("Section", "note")
NO_SCHOOL = "No school or club"
LINES_FOR_WALK_INS = 5


def pairings_by_name(order: Order, section_ids: Sequence[int]) -> Iterator[Sheet]:
    """One list of all these sections' players, or one for each school."""
    rounds = [(each, order.round_of(each)) for each in map(order.posted.section, section_ids)]
    same_round = len({shown.number for _, shown in rounds}) == 1
    seated = {
        order.entries[entry].person
        for _, shown in rounds
        for entry in (*(bye.entry for bye in shown.byes), *_players(shown))
    }
    lines: list[tuple[int, list[Cell]]] = []
    for section, shown in rounds:
        where = "" if len(rounds) == 1 else section.name if same_round else f"{section.name}, round {shown.number}"
        lines += [(entry, [Phrase(where), *cells]) for entry, cells in _whereabouts(order, section, shown, seated)]
    schools: dict[str, list[Row]] = defaultdict(list)
    for entry, cells in lines:
        schools[order.clubs[entry] if order.options.by_school else ""].append(_indexed(order.names[entry], cells))
    headings = [NAME, SECTION, TABLE, Heading("Colour", "colour"), Heading("Opponent", "name"), NOTE]
    caption = _shared_caption([round_caption("Pairings by name", *each) for each in rounds])
    for school in sorted(schools, key=lambda name: (not name, surname_order(f"{name},"))):
        own = caption._replace(title=f"Pairings: {school or NO_SCHOOL}") if order.options.by_school else caption
        yield without_empty(Table(own, headings, _by_surname(schools[school]), style="names"), SECTION.text, NOTE.text)


def check_in_list(order: Order, section_ids: Sequence[int]) -> Iterator[Sheet]:
    """It stays at the desk, so its names are in full."""
    event, rows = order.event, list[Row]()
    sections, people, paired = list(map(event.section, section_ids)), event.people_by_entry(), ever_paired(event)
    troubles: dict[int, list[str]] = defaultdict(list)
    for problem in problems(event):
        troubles[problem.entry].append(problem.text)
    for section in sections:
        for entry in latest_entries(event, section):
            person, owed = people[entry.id], fee_owed(section, entry, paired)
            cells: list[Cell] = [
                *(Phrase(section.name * (len(sections) > 1)), rating_text(entry), Phrase(order.clubs[entry.id])),
                *(_requests(entry), money_text(owed) if owed else "", Phrase("; ".join(troubles[entry.id]))),
            ]
            row = _indexed(Phrase(person.name, person.title or ""), cells)
            rows.append(row._replace(cells=[Phrase("✓" * entry.checked_in, style="box"), *row.cells]))
    headings = [
        *(Heading("Here", "score"), NAME, SECTION, RATING, Heading("Club", "words")),
        *(Heading("Byes", "note"), Heading("Due", "right strong"), Heading("Problems", "words")),
    ]
    blank = Row([Phrase("", style="box"), *[""] * (len(headings) - 1)])
    legend = sentences(
        "For the desk: not to be posted.",
        "Byes: the round, and H for half a point, U for none, FB for a whole one." * any(row.cells[5] for row in rows),
        assigned_legend([entry for section in sections for entry in section.entries]),
    )
    captions = [
        Caption("Check-in", each.name, "All rounds" if each.fully_paired else f"Before round {each.next_round}")
        for each in sections
    ]
    table = Table(_shared_caption(captions), headings, [*_by_surname(rows), *[blank] * LINES_FOR_WALK_INS], legend)
    yield without_empty(table, SECTION.text, "Club", "Byes", "Due", "Problems")


def _whereabouts(order: Order, section: Section, shown: Round, seated: set[int]) -> Iterator[tuple[int, list[Cell]]]:
    """For each player a table, colour, opponent and note. `seated` are the people with a game or a bye in this list."""
    own = section.numbers()
    seats: dict[tuple[int, int, int], list[Board]] = defaultdict(list)
    for board in boards_of(order.posted, section, shown):
        for entry, opponent in ((board.game.white, board.game.black), (board.game.black, board.game.white)):
            if entry in own:
                seats[entry, opponent, 0 if board.game.counts else board.game.id].append(board)
    for (entry, opponent, _), boards in seats.items():
        first, name = boards[0], order.names[opponent]
        colours = ["White" if each.game.white == entry else "Black" for each in boards if each.game.colours_known]
        colour = (
            Phrase(colours[0], "".join(f"then {each}" for each in colours[1:]), colours[0].lower()) if colours else ""
        )
        note = seat_note(first.game, Colour.WHITE if first.game.white == entry else Colour.BLACK)
        yield entry, [str(first.table), colour, name._replace(text=surname_first(name.text)), note]
    idle = dict(without_game(section, shown))
    if not is_season(section):  # where most members stay at home
        idle = dict.fromkeys(own.keys() - _players(shown)) | idle
    for entry, bye in idle.items():
        # Whoever has moved or re-entered must not also read that they are withdrawn.
        if bye or order.entries[entry].person not in seated:
            yield entry, ["", "", Phrase(why_no_game(section, shown, order.entries[entry], bye), style="reason"), ""]


def _players(shown: Round) -> set[int]:
    return players_in(game for game in shown.games if game.counts)


def _requests(entry: Entry) -> str:
    byes = [f"{number}{BYE_CELLS[kind]}" for number, kind in sorted(entry.requested_byes.items())]
    return ", ".join([*byes, *["withdrawn"] * (entry.withdrawn_from is not None)])


def _indexed(name: Phrase, cells: Sequence[Cell]) -> Row:
    surname, given = surname_order(name.text)
    return Row([name._replace(text=surname_first(name.text)), *cells], surname[:1], f"{surname}\t{given}")


def _by_surname(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: row.sorted_by)


def _shared_caption(captions: Sequence[Caption]) -> Caption:
    """For one list of several sections. A mark says which of them it is about."""
    if len(captions) == 1:
        return captions[0]
    occasions = sorted(
        {each.occasion.partition(",")[0].lower() for each in captions}, key=lambda text: (len(text), text)
    )
    marks = "; ".join(f"{each.mark}: {each.section}" for each in captions if each.mark)
    return Caption(captions[0].title, ALL_SECTIONS, joined(occasions).capitalize(), marks)
