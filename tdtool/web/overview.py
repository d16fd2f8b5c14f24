"""The Overview tab: where every section stands, the next thing to do, and pairing all that are ready."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from flask import flash, request
from flask.typing import ResponseReturnValue

from tdtool.actions import pairing_all
from tdtool.actions.pairing_all import Outcomes
from tdtool.actions.second_opinions import Verdict
from tdtool.errors import Cancelled
from tdtool.formats.federation.finding import Weight
from tdtool.formats.federation.findings import federations_of, findings
from tdtool.pairing.drafts import stale_reasons
from tdtool.pairing.waiting import not_checked_in
from tdtool.tournament import schedules
from tdtool.tournament.bracket import awaits_play_off
from tdtool.tournament.extra_games import extra_games
from tdtool.tournament.in_play import current_round, games_in_play, is_over, round_in_play
from tdtool.tournament.model import Event, Round, Section
from tdtool.tournament.notation import count_of, listing
from tdtool.tournament.play import results_in
from tdtool.tournament.problems import problems
from tdtool.web.context import Here, go, here, page, second_opinions, section_blueprint, store, ticket
from tdtool.web.pairing import pairings_under_way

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
    games = {each.game.id: each for section in event.sections for each in extra_games(event, section)}
    over = all(is_over(section) for section in event.sections if section.entries) and event.entries()
    return page(
        "overview.html",
        rows=[(each, next_step(each), _tables_out(each.section), trouble[each.section.id]) for each in places],
        people=event.people_by_entry(),
        open_games=[each for each in games.values() if each.game.result is None],
        to_report=over and federations_of(event),
        rejected=over and sum(each.weight is not Weight.FROWNED_ON for each in findings(event)),
    )


def next_step(at: Here) -> Step:
    event, section, shown = at.event, at.section, current_round(at.section)
    if not shown and len(section.entries) < 2:
        return Step("Add players", at.url("players.grid"))
    if shown and (step := _with_the_pairing(at, shown)):
        return step
    if waiting := [each for each in section.rounds if (each.unfinished if section.fully_paired else each.undecided)]:
        return Step("Enter results", at.url("rounds.results", number=waiting[0].number))
    if section.merge and not schedules.why_not_merge(event, section):
        return Step("Merge", at.url("sections.show"), "merge")
    if is_over(section):
        if section.prizes.categories:
            return Step("Prize list" if section.decisions.prizes_paid else "Give out the prizes", at.url("prizes.show"))
        return Step("Final standings", at.next_step())
    if not shown and (absent := len(not_checked_in(section))):
        return Step(f"Check in or withdraw {count_of(absent, 'player')}", at.url("check_in.show"))
    if awaits_play_off(section):
        return Step("Settle the level ties", at.next_step())
    if cause := pairing_all.why_not_ready(event, section):
        return Step(cause, at.next_step())
    return Step(f"Ready for round {section.next_round}", at.url("pairing.summary"), "pair")


def _with_the_pairing(at: Here, shown: Round) -> Step | None:
    url, opinion = at.url("rounds.results", number=shown.number), second_opinions().on(at.stored.id, at.section, shown)
    if not shown.published and stale_reasons(at.event, at.section):
        return Step(f"Look at the stale draft of round {shown.number}", url)
    if opinion and opinion.verdict is Verdict.DIFFERS and not results_in(shown):
        return Step(f"Choose a pairing for round {shown.number}", url)
    return None if shown.published else Step(f"Publish round {shown.number}", url, "publish")


def _tables_out(section: Section) -> dict[int, list[int]]:
    """By round, the latest first."""
    shown, out = round_in_play(section), defaultdict(set)
    for placed in games_in_play(section, shown) if shown else ():
        if placed.game.result is None and not placed.game.rating_only:
            out[placed.round.number].add(placed.table)
    return {number: sorted(own) for number, own in out.items()}


@blueprint.post("/sections/pair")
def pair() -> ResponseReturnValue:
    try:
        outcomes = pairing_all.pair_all(
            store(), ticket(), request.form.getlist("section", type=int), pairings_under_way()
        )
    except Cancelled:
        return go("overview.show")  # the request that cancelled it has the message
    _report(here().event, outcomes)
    return go("overview.show")


@blueprint.post("/sections/pair/cancel")
def cancel() -> ResponseReturnValue:
    if pairings_under_way().cancel(pairing_all.cancel_key(ticket().event)):
        flash(str(Cancelled()), "good")
    else:
        flash("The pairing could not be cancelled any more. Undo takes it back.", "warning")
    return go("overview.show")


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
