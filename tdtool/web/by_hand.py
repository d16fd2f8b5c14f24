"""Pairing a round by hand, and keying in one that was played on paper."""

import re
from collections.abc import Callable
from functools import partial

from flask import request
from flask.typing import ResponseReturnValue

from tdtool.actions import rounds
from tdtool.actions.club_night import as_tonight
from tdtool.actions.pairing import start_by_hand
from tdtool.errors import BadInput
from tdtool.formats.paper_round import BadLines, PaperRound, read_paper_round
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Pairing
from tdtool.pairing.rounds import draft_in_the_way
from tdtool.tournament.model import Section
from tdtool.tournament.notation import round_cells
from tdtool.web.context import go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.pairing import Pair

blueprint = section_blueprint("by_hand")


@blueprint.get("/pair/by-hand")
def show() -> ResponseReturnValue:
    return _page(start_by_hand(here().event, _section())) if _is_open() else go("pairing.summary")


@blueprint.get("/pair/paper")
def paper() -> ResponseReturnValue:
    return _paper_page() if _is_open() else go("pairing.summary")


@blueprint.post("/pair/by-hand")
def pair() -> ResponseReturnValue:
    return _pair(_chosen, partial(_page, None))


@blueprint.post("/pair/paper")
def key_in() -> ResponseReturnValue:
    at, lines = here(), request.form.get("lines", "")
    return _pair(lambda: read_paper_round(lines, at.section, competitor_names(at.event, at.section)), _paper_page)


def _pair(read: Callable[[], PaperRound], again: Callable[..., str]) -> ResponseReturnValue:
    """The first request shows the rules that the pairing breaks; the same pairing, sent again, is saved."""
    at, number, change = here(), sent(Pair).round, ticket()
    try:
        chosen = read()
        if number == at.section.next_round:
            event = rounds.as_by_hand(store(), at.stored, at.section.id, number, chosen)
            record = event.section(at.section.id).round(number).record
            if record and record.warnings and request.form.get("seen") != _digest(chosen):
                return again(broken=record.warnings, names=competitor_names(event, at.section), seen=_digest(chosen))
    except BadInput as error:
        if at.section.fully_paired:
            raise
        return again(errors=error.problems if isinstance(error, BadLines) else [error]), 422
    rounds.pair_by_hand(store(), change, at.section.id, number, chosen)
    return go("rounds.results", number=number)


def _is_open() -> bool:
    section = here().section
    closed = section.fully_paired or section.system.knocks_out or draft_in_the_way(section)
    return not closed and len(section.competitor_numbers()) > 1


def _section() -> Section:
    return as_tonight(store(), here().stored, here().section)


def _board() -> str:
    return "Match" if here().section.system.of_teams else "Board"


def _typed() -> tuple[list[tuple[str, str]], str]:
    form = request.form
    return list(zip(form.getlist("white"), form.getlist("black"), strict=False)), form.get("bye", "")


def _chosen() -> PaperRound:
    entries = {number: entry for entry, number in here().section.competitor_numbers().items()}

    def entry(text: str, where: str) -> int:
        if not re.fullmatch(r"[0-9]{1,4}", text.strip()) or int(text) not in entries:
            raise BadInput(f"{where}: there is no No. {text.strip()[:20]}." if text.strip() else f"{where} is empty.")
        return entries[int(text)]

    boards, bye = _typed()
    pairs = (
        (entry(white, f"{_board()} {board}, White"), entry(black, f"{_board()} {board}, Black"))
        for board, (white, black) in enumerate(boards, start=1)
        if white.strip() or black.strip()
    )
    return PaperRound(tuple(pairs), entry(bye, "The bye") if bye.strip() else None)


def _digest(chosen: PaperRound) -> str:
    return f"{chosen.pairs} {chosen.bye} {list(chosen.byes)}"


def _page(pairing: Pairing | None, **values: object) -> str:
    """Without a pairing, the boards are shown as they were typed."""
    numbers = here().section.competitor_numbers()
    boards, bye = _typed()
    if pairing:
        boards = [(str(numbers[white]), str(numbers[black])) for white, black in pairing.pairs]
        bye = "" if pairing.bye is None else str(numbers[pairing.bye])
    boards += [("", "")] * (len(numbers) // 2 - len(boards))
    return _beside_the_field("by_hand.html", board=_board(), boards=boards, bye=bye, **values)


def _paper_page(**values: object) -> str:
    return _beside_the_field("paper_round.html", lines=request.form.get("lines", ""), **values)


def _beside_the_field(template: str, **values: object) -> str:
    at = here()
    field, numbers = field_before(at.event, _section(), at.section.next_round), at.section.competitor_numbers()
    rows = [
        (numbers[each.entry], each, round_cells(each.card, numbers, field.round - 1))
        for each in sorted(field.competitors, key=lambda each: (not each.present, -each.score))
    ]
    return page(template, number=field.round, rows=rows, **values)
