"""The Overview tab: where every section stands, the next thing to do, and pairing all that are ready."""

from collections import Counter
from dataclasses import dataclass

from flask import current_app, flash, request
from flask.typing import ResponseReturnValue

from tdtool.actions import pairing_all
from tdtool.actions.cancelling import UnderWay
from tdtool.actions.pairing_all import Outcomes
from tdtool.errors import Cancelled
from tdtool.tournament import schedules, tables
from tdtool.tournament.extra_games import extra_games
from tdtool.tournament.model import Event, Section
from tdtool.tournament.notation import count_of, listing
from tdtool.tournament.problems import problems
from tdtool.web.context import Here, go, here, page, section_blueprint, store, ticket

blueprint = section_blueprint("overview")
MOST_NOTICES = 4  # they travel in a cookie; the list of sections has the rest


@dataclass(frozen=True, slots=True)
class Step:
    text: str
    url: str
    kind: str = "link"  # "pair", "publish" and "merge" can be done from the overview itself


@blueprint.get("/overview")
def show() -> str:
    at = here()
    event = at.event
    trouble = Counter(each.section for each in problems(event))
    places = [Here(at.stored, section) for section in event.sections]
    rows = [(each, next_step(each), _tables_out(each.section), trouble[each.section.id]) for each in places]
    games = {each.game.id: each for section in event.sections for each in extra_games(event, section)}
    return page(
        "overview.html",
        rows=rows,
        people=event.people_by_entry(),
        open_games=[each for each in games.values() if each.game.result is None],
        finished=all(
            section.fully_paired and not out for section, (_, _, out, _) in zip(event.sections, rows, strict=True)
        ),
    )


def next_step(at: Here) -> Step:
    event, section, shown = at.event, at.section, at.section.current_round
    if not shown and len(section.entries) < 2:
        return Step("Add players", at.url("players.grid"))
    if shown and not shown.published:
        url = at.url("rounds.results", number=shown.number)
        return Step(f"Publish round {shown.number}", url, "publish")
    if any(each.unfinished for each in section.rounds):
        return Step("Enter results", at.next_step())
    if section.merge and not schedules.why_not_merge(event, section):
        return Step("Merge", at.url("sections.show"), "merge")
    if section.fully_paired:
        return Step("Final standings", at.next_step())
    absent = sum(not entry.checked_in and entry.is_due_in(1) and not entry.house for entry in section.entries)
    if absent and not shown and any(entry.checked_in for entry in section.entries):
        return Step(f"Check in or withdraw {count_of(absent, 'player')}", at.url("check_in.show"))
    if cause := pairing_all.why_not_ready(event, section):
        return Step(cause, at.next_step())
    return Step(f"Ready for round {section.next_round}", at.url("pairing.summary"), "pair")


def _tables_out(section: Section) -> dict[int, list[int]]:
    """By round, the tables without a result. Rounds that are only paired ahead are not out."""
    last = section.current_round.number if section.current_round else 0
    found = {}
    for each in section.rounds[:last]:
        waiting = {game.id for game in each.unfinished}
        if waiting and each.published:
            seated = zip(each.games, tables.tables_of(each), strict=True)
            found[each.number] = sorted({table for game, table in seated if game.id in waiting})
    return found


@blueprint.post("/sections/pair")
def pair() -> ResponseReturnValue:
    try:
        outcomes = pairing_all.pair_all(store(), ticket(), request.form.getlist("section", type=int), _under_way())
    except Cancelled:
        return go("overview.show")  # the request that cancelled it has the message
    _report(here().event, outcomes)
    return go("overview.show")


@blueprint.post("/sections/pair/cancel")
def cancel() -> ResponseReturnValue:
    if _under_way().cancel(pairing_all.cancel_key(ticket().event)):
        flash(str(Cancelled()), "good")
    else:
        flash("The pairing could not be cancelled any more. Undo takes it back.", "warning")
    return go("overview.show")


def _under_way() -> UnderWay:
    under_way: UnderWay = current_app.extensions["pairings"]
    return under_way


def _report(event: Event, outcomes: Outcomes) -> None:
    if outcomes.paired:
        flash(f"{pairing_all.paired_text(event, outcomes)[:400]}.", "good")
    broken = (own for own, paired in outcomes.paired.items() if paired.record and paired.record.warnings)
    if names := listing((event.section(own).name for own in broken), 4):
        flash(f"A rule could not be kept in {names[:200]}. The round's page says which.", "warning")
    causes: dict[str, list[str]] = {}
    # Those that were meant to be paired come first: the list of sections does not show why an engine refused.
    left = (each for each in event.sections if each.id in outcomes.not_paired and not each.fully_paired)
    for section in sorted(left, key=lambda each: pairing_all.why_not_ready(event, each) is not None):
        causes.setdefault(outcomes.not_paired[section.id], []).append(section.name)
    for cause, sharing in list(causes.items())[:MOST_NOTICES]:
        flash(f"Not paired: {listing(sharing, 4)}. {cause}"[:400], "warning")
