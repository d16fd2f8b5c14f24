"""The other engine's opinion on a round: its parts of the pages, the director's choice, and the bug report."""

import os
from contextlib import suppress
from dataclasses import dataclass

from flask import Flask, Response, flash, g, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import choosing
from tdtool.actions.bug_report import bug_report
from tdtool.actions.second_opinions import Opinion, SecondOpinions, Verdict
from tdtool.errors import Conflict, NotFound, StorageTrouble
from tdtool.pairing import second_opinion
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.second_opinion import Board
from tdtool.tournament.model import Round, Section
from tdtool.tournament.pairing_record import with_names
from tdtool.web.context import Here, go, here, page, second_opinions, section_blueprint, sent, store, ticket
from tdtool.web.tables import as_download

VARIABLE = "TDTOOL_SECOND_OPINION"

blueprint = section_blueprint("second_opinion")


class Choice(BaseModel):
    paired: str  # the fingerprint of the pairing that the page showed
    losing: int = 0


@dataclass(frozen=True, slots=True)
class Comparison:
    boards: list[tuple[Board | None, Board | None]]
    names: dict[int, str]
    numbers: dict[int, int]
    too_late: str  # why the other pairing cannot be taken


def install(app: Flask) -> None:
    asking = os.environ.get(VARIABLE) != "off"
    app.extensions["second opinions"] = SecondOpinions(app.extensions["events"], asking=asking)


@blueprint.after_app_request
def follow_changes(response: Response) -> Response:
    """Whatever brings or removes a pairing, be it Pair, Undo or a deletion, starts or stops its check."""
    if request.method == "POST" and "here" in g:
        event_id = here().stored.id
        with suppress(StorageTrouble):  # the answer to the change itself must get through
            try:
                event = store().load(event_id).event
            except NotFound:
                event = None
            second_opinions().follow(event_id, event)
    return response


@blueprint.app_template_global()
def opinion_on(section: Section, shown: Round) -> Opinion | None:
    return second_opinions().on(here().stored.id, section, shown)


@blueprint.app_template_global()
def published_checks(beside: int | None) -> list[tuple[Here, Opinion]]:
    """Of the sections' latest rounds, those that the players have seen and that are, or may turn out, in dispute."""
    sections = (each for each in here().event.sections if each.id != beside and each.rounds)
    found = ((each, opinion_on(each, each.rounds[-1])) for each in sections if each.rounds[-1].published)
    unsettled = (Verdict.CHECKING, Verdict.DIFFERS)
    return [(Here(here().stored, each), opinion) for each, opinion in found if opinion and opinion.verdict in unsettled]


@blueprint.app_template_global()
def comparison(opinion: Opinion, shown: Round) -> Comparison:
    assert opinion.answer
    at, too_late = here(), ""
    try:
        second_opinion.take(at.event, at.section.id, shown.number, opinion.answer)
    except Conflict as error:
        too_late = str(error)
    boards = second_opinion.differing_boards(opinion.record, opinion.answer.pairing)
    numbers = {each.entry: each.number for each in opinion.record.inputs}
    return Comparison(boards, competitor_names(at.event, at.section), numbers, too_late)


@blueprint.app_template_global()
def trouble_of(opinion: Opinion) -> str:
    return with_names(opinion.trouble, competitor_names(here().event, here().section))


@blueprint.get("/rounds/<int:number>/second-opinion")
def parts(number: int) -> str:
    """For a page that is open. It is told of no other pairing than its own."""
    at, opinion = here(), _opinion_asked_for(number)
    shown = at.section.round(number) if opinion else None
    return render_template("second_opinion/parts.html", here=at, opinion=opinion, shown=shown)


@blueprint.get("/second-opinions")
def elsewhere() -> str:
    return render_template("second_opinion/elsewhere.html", here=here(), beside=request.args.get("beside", type=int))


@blueprint.get("/rounds/<int:number>/second-opinion/report")
def report(number: int) -> ResponseReturnValue:
    opinion = _opinion_asked_for(number)
    if not (opinion and (opinion.answer or opinion.trouble)):
        flash(f"There is no file: round {number} has another pairing now, or is still being checked.", "warning")
        return go("rounds.results", number=number)
    return as_download(bug_report(opinion, number), f"tdtool-second-opinion-round-{number}", "json")


@blueprint.post("/rounds/<int:number>/second-opinion/keep")
def keep(number: int) -> ResponseReturnValue:
    choosing.keep(store(), ticket(), second_opinions(), here().section.id, number, sent(Choice).paired)
    flash(f"Round {number} keeps its pairing.", "good")
    return go("rounds.results", number=number)


@blueprint.post("/rounds/<int:number>/second-opinion/take")
def take(number: int) -> ResponseReturnValue:
    section, choice = here().section, sent(Choice)
    try:
        choosing.take(store(), ticket(), second_opinions(), section.id, number, choice.paired, choice.losing)
    except choosing.WouldLose as question:
        opinion = opinion_on(section, section.round(number))
        return page("second_opinion/take.html", number=number, lost=question.lost, opinion=opinion)
    if section.round(number).published:
        flash(
            f"Round {number} is a draft again, with the other pairing. Publish it, and replace the posted sheets.",
            "warning",
        )
    else:
        flash(f"Round {number} has the other pairing now.", "good")
    return go("rounds.results", number=number)


@blueprint.post("/rounds/<int:number>/second-opinion/retry")
def retry(number: int) -> ResponseReturnValue:
    section = here().section
    second_opinions().retry(ticket().event, section, section.round(number))
    return go("rounds.results", number=number)


def _opinion_asked_for(number: int) -> Opinion | None:
    section = here().section
    opinion = opinion_on(section, section.round(number)) if 0 < number < section.next_round else None
    return opinion if opinion and opinion.fingerprint == request.args.get("paired") else None
