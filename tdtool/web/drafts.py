"""A round's standing: draft or published. Publishing it, and taking it back."""

from collections.abc import Iterable
from dataclasses import dataclass

from flask import flash, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import drafts, rounds
from tdtool.actions.pairing_all import rounds_text
from tdtool.pairing.after_import import cautions
from tdtool.pairing.changes import why_opponents_stand
from tdtool.pairing.drafts import stale_reasons
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.waiting import Cause, Waiting, gone_from_a_board, waiting_in
from tdtool.tournament.model import Entry, Event, Round, Section
from tdtool.tournament.notation import listing
from tdtool.tournament.pairing_record import with_names
from tdtool.tournament.play import results_in, why_not_back_to_draft
from tdtool.tournament.tables import away_from_their_tables
from tdtool.tournament.teams import Team
from tdtool.tournament.unknowns import only_holds_games
from tdtool.tournament.values import fold
from tdtool.web.context import go, here, page, second_opinions, section_blueprint, sent, store, ticket

blueprint = section_blueprint("drafts")
blueprint.add_app_template_global(results_in)
blueprint.add_app_template_global(cautions)
blueprint.add_app_template_global(stale_reasons)
blueprint.add_app_template_global(why_not_back_to_draft)


class Publish(BaseModel):
    stale: int = 0
    then_print: bool = False


class Unpair(BaseModel):
    losing: int = 0


@dataclass(frozen=True, slots=True)
class RoundState:
    """What a round's page says above its boards."""

    names: dict[int, str]
    stale: list[str]
    changes: list[str]
    gone: list[int]
    waiting: list[Waiting]
    opponents_stand: bool
    staying: list[tuple[int, str, int]]  # of a draft: the id, name and number of each who could withdraw
    away: dict[int, int]  # the fixed tables of those who are seated elsewhere


@blueprint.app_template_global()
def round_state(event: Event, section: Section, shown: Round) -> RoundState:
    names = event.names_by_entry()
    opponents_stand = bool(why_opponents_stand(section.system))
    under_way = shown.published and not opponents_stand and shown.number == len(section.rounds) and shown.unfinished
    waiting = waiting_in(event, section, shown) if under_way and not only_holds_games(section, shown) else []
    stale = stale_reasons(event, section, shown.number)
    return RoundState(
        names,
        stale,
        [with_names(text, names) for record in shown.records for text in record.manual_changes],
        gone_from_a_board(section, shown) if shown.published else [],
        waiting if len(waiting) > 1 or any(each.cause in (Cause.LATE, Cause.UNPAIRED) for each in waiting) else [],
        opponents_stand,
        [] if shown.published else _staying(event, section, shown.number),
        {} if stale else away_from_their_tables(section, shown),
    )


def _staying(event: Event, section: Section, number: int) -> list[tuple[int, str, int]]:
    names = competitor_names(event, section)
    competitors: Iterable[Team | Entry] = section.teams if section.system.of_teams else section.entries
    found = [(each.id, names[each.id], each.number) for each in competitors if not each.is_withdrawn_in(number)]
    return sorted(found, key=lambda each: fold(each[1]))


@blueprint.post("/rounds/<int:number>/publish")
def publish(number: int) -> ResponseReturnValue:
    asked = sent(Publish)
    drafts.publish(store(), ticket(), here().section.id, number, asked.stale, second_opinions())
    if asked.then_print:
        return go("prints.show", round=number, sheet="boards")
    flash(f"Round {number} is published.", "good")
    return go("rounds.results", number=number)


@blueprint.post("/sections/publish")
def publish_all() -> ResponseReturnValue:
    event = here().event
    outcomes = drafts.publish_all(store(), ticket(), request.form.getlist("section", type=int), second_opinions())
    if outcomes.published:
        flash(f"Published {rounds_text(event, outcomes.published)[:400]}.", "good")
    if outcomes.stale:
        names = listing((event.section(own).name for own in outcomes.stale), 4)
        flash(f"Not published, because the draft is stale: {names[:300]}. The round's page says why.", "warning")
    if outcomes.differing:
        names = listing((event.section(own).name for own in outcomes.differing), 4)
        flash(f"Not published, because the two engines differ: {names[:300]}. Choose on the round's page.", "error")
    if not (outcomes.published or outcomes.stale or outcomes.differing):
        flash("There was no draft to publish.", "warning")
    return go("overview.show")


@blueprint.post("/rounds/<int:number>/unpublish")
def back_to_draft(number: int) -> ResponseReturnValue:
    drafts.back_to_draft(store(), ticket(), here().section.id, number)
    return go("rounds.results", number=number)


@blueprint.post("/rounds/<int:number>/unpair")
def unpair(number: int) -> ResponseReturnValue:
    """A round with results is asked about first."""
    section, change, losing = here().section, ticket(), sent(Unpair).losing
    if number == len(section.rounds) and (played := results_in(section.round(number))) > losing:
        return page("unpair.html", number=number, played=played)
    rounds.unpair(store(), change, section.id, number, losing)
    flash(f"Round {number} is unpaired.", "good")
    return go("pairing.summary")
