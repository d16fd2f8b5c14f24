"""Team standings, the prize list, certificates and place cards."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from tdtool.formats import team_reports
from tdtool.formats.assigned_ratings import rating_text
from tdtool.formats.prints.charts import team_standings_table
from tdtool.formats.prints.order import Order, state_caption
from tdtool.formats.prints.sheet import (
    Caption,
    Certificate,
    Heading,
    NothingToPrint,
    Phrase,
    Pieces,
    PlaceCard,
    Row,
    Sheet,
    Table,
    sentences,
    without_empty,
)
from tdtool.formats.prize_reports import best_scores_report, prize_report
from tdtool.standings.prizes import awards
from tdtool.standings.table import Standing, standings
from tdtool.tournament.cards import cards
from tdtool.tournament.in_play import is_over, nothing_to_come
from tdtool.tournament.model import Event, Section
from tdtool.tournament.names import surname_order
from tdtool.tournament.notation import count_of, count_of_points, ordinal, spoken
from tdtool.tournament.play import without_drafts
from tdtool.tournament.sections import latest_entries

CARDS_A_PAGE = 2
AMOUNT, SIGNATURE = "Amount", Heading("Signature", "signature")


def team_sheets(order: Order, section_id: int) -> Iterator[Sheet]:
    """A team section's own tables; in any other, the schools or clubs by their best scores."""
    section = order.published.section(section_id)
    through = order.counted(section)
    if section.system.of_teams:
        so_far = replace(section, rounds=section.rounds[:through])
        yield team_standings_table(order, section)
        for make in (team_reports.matches_report, team_reports.board_prizes_report, team_reports.teams_report):
            if (own := make(order.published, so_far)).rows:
                yield order.table(own, state_caption(own.heading, section, through))
        return
    section = order.event.section(section_id)
    so_far = replace(section, rounds=section.rounds[:through]) if through < section.rounds_begun else section
    report = best_scores_report(order.event.with_section(so_far), so_far, public=True)
    if report is None:
        raise NothingToPrint("Schools or clubs are not ranked here. That is set up under Prizes.")
    yield order.table(report, state_caption("Team standings", section, through))


def prize_list(order: Order, section_id: int) -> Iterator[Sheet]:
    event = without_drafts(order.event)
    section = event.section(section_id)
    report = prize_report(event, section, public=True)
    if report is None:
        raise NothingToPrint("No prizes are set up. That is done under Prizes.")
    table = order.table(report, _closing_caption("Prize list", section), "prizes")
    table = replace(table, headings=[*table.headings, SIGNATURE], rows=list(_to_sign(table)))
    if order.options.last_first:
        table = replace(table, rows=table.rows[::-1], legend=sentences("Last place first.", table.legend))
    yield without_empty(table, SIGNATURE.text)


def certificates(order: Order, section_id: int) -> Iterator[Sheet]:
    """They are handed over, so names are in full. Places and scores appear only once they are final."""
    event = without_drafts(order.event)
    section, people = event.section(section_id), event.people_by_entry()
    if not order.options.everyone and not (section.rounds and nothing_to_come(section)):
        waiting = sum(len(each.unfinished) for each in section.rounds)
        to_come = f"{count_of(waiting, 'result') if waiting else 'a play-off'} to come"
        raise NothingToPrint(f"The winners are not known yet: {to_come if section.rounds else 'no round is played'}.")
    won: dict[int, list[str]] = defaultdict(list)
    if _is_over(section) or not order.options.everyone:
        for award in awards(event, section):
            own = won[people[award.entry].id]
            own += [award.prize] * (award.prize not in own)
    if order.options.everyone:
        took_part = {people[entry] for entry in _participants(event, section)}
        chosen = [person.id for person in sorted(took_part, key=lambda each: (surname_order(each.name), each.id))]
    elif not (chosen := list(won)):
        raise NothingToPrint("Nobody has won a prize. Set some up under Prizes, or choose certificates for everyone.")
    ranked = standings(event, section).rows if _is_over(section) and not section.system.of_teams else []
    achieved = {row.person.id: _achieved(section, row, len(ranked)) for row in reversed(ranked)}
    by_id = {person.id: (person.name, order.clubs[entry]) for entry, person in people.items()}
    pages = [
        [Certificate(spoken(by_id[each][0]), by_id[each][1], won[each], achieved.get(each, ""))] for each in chosen
    ]
    caption = _closing_caption("Certificates", section)
    yield Pieces(caption._replace(mark="") if order.options.everyone else caption, "certificates wide", pages)


def place_cards(order: Order, section_id: int) -> Iterator[Sheet]:
    section = order.published.section(section_id)
    entries = [entry for entry in latest_entries(order.published, section) if entry.withdrawn_from is None]
    tents = [
        PlaceCard(
            sentences(person.title or "", spoken(person.name)),
            [each for each in (rating_text(entry), person.federation, order.clubs[entry.id]) if each],
        )
        for entry in entries[: order.options.top]
        for person in [order.people[entry.id]]
    ]
    if not tents:
        raise NothingToPrint("Every player has withdrawn.")
    pages = [tents[start : start + CARDS_A_PAGE] for start in range(0, len(tents), CARDS_A_PAGE)]
    yield Pieces(Caption("Place cards", section.name, "All rounds"), "cards", pages)


def _participants(event: Event, section: Section) -> list[int]:
    """Without those who left before they had played a game."""
    history = cards(section)
    return [
        entry.id
        for entry in latest_entries(event, section)
        if not entry.expelled and (entry.withdrawn_from is None or any(line.played for line in history[entry.id]))
    ]


def _is_over(section: Section) -> bool:
    """A section without a planned length may end after any round."""
    open_ended = bool(section.rounds) and section.total_rounds is None
    return nothing_to_come(section) if open_ended else is_over(section)


def _closing_caption(title: str, section: Section) -> Caption:
    caption = state_caption(title, section, section.rounds_begun)
    return caption._replace(mark="" if _is_over(section) else "PROVISIONAL")


def _to_sign(table: Table) -> Iterator[Row]:
    for row, line in zip(table.rows, table.lines(), strict=True):
        cash = re.search("[1-9]", line.get(AMOUNT, ""))
        yield Row([*row.cells, Phrase("×", style="line") if cash else ""])


def _achieved(section: Section, row: Standing, field: int) -> str:
    place = f"{'Shared ' * (row.rank != row.last_rank)}{ordinal(row.rank)} place of {field}"
    return place if section.system.knocks_out else f"{place}, with {count_of_points(row.points)}"
