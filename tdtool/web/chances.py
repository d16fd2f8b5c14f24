"""A running section's chances. The page is the director's: the hall has no such route."""

from dataclasses import asdict

from flask import current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.matches import key_of_section
from tdtool.actions.simulation import Order, Simulation, Simulations
from tdtool.errors import BadInput, EngineTrouble
from tdtool.forecast.event_chances import MOST_RUNS, USUAL_RUNS, USUAL_SEED, margin, prize_names
from tdtool.forecast.event_odds import odds_for
from tdtool.forecast.from_section import is_match
from tdtool.forecast.play_out import NO_END, check_playable
from tdtool.formats import chance_reports
from tdtool.tournament.in_play import is_over
from tdtool.web.context import Stamp, go, here, page, section_blueprint, sent
from tdtool.web.model_numbers import optional_number, whole
from tdtool.web.tables import as_workbook

blueprint = section_blueprint("chances")


def _simulations() -> Simulations:
    simulations: Simulations = current_app.extensions["simulations"]
    return simulations


def _latest() -> Simulation | None:
    return _simulations().of(here().stored.id, here().section)


@blueprint.get("/chances")
def show() -> ResponseReturnValue:
    if is_match(here().section):
        return redirect(url_for("match_page.show", key=key_of_section(here().stored, here().section)))
    return _page()


@blueprint.post("/chances")
def start() -> ResponseReturnValue:
    at, form = here(), request.form
    sent(Stamp)
    try:
        runs, seed = whole(form, "runs", "The number of simulations"), whole(form, "seed", "The seed")
        order = Order(
            USUAL_RUNS if runs is None else runs,
            USUAL_SEED if seed is None else seed,
            *(
                optional_number(form, *each)
                for each in (("k", "k"), ("edge", "The edge"), ("draw_rate", "The draw rate"))
            ),
        )
        _simulations().start(at.stored.id, at.event, at.section, order)
    except BadInput as error:
        return _page(refusal=str(error), form=form), 422
    return go("chances.show")


@blueprint.post("/chances/stop")
def stop() -> ResponseReturnValue:
    sent(Stamp)
    if simulation := _latest():
        simulation.stop()
        simulation.wait(1)
    return go("chances.show")


@blueprint.get("/chances.xlsx")
def workbook() -> ResponseReturnValue:
    if not (simulation := _latest()) or not (forecast := simulation.forecast).tally.runs:
        return go("chances.show")
    reports = chance_reports.all_reports(forecast, _simulations().needs(forecast.event, forecast.section))
    return as_workbook(f"{forecast.event.title(forecast.section)} chances", reports)


def _page(**values: object) -> str:
    at, simulation = here(), _latest()
    try:
        check_playable(at.event, at.section)
    except BadInput as error:
        return page("chances.html", obstacle=str(error), needs_rounds=error.code == NO_END)
    try:
        needs = _simulations().needs(at.event, at.section)
    except (BadInput, EngineTrouble):
        needs = None
    # Before the figures, so that the page goes on refreshing until it has shown the last.
    running = bool(simulation and simulation.running)
    forecast = simulation.forecast if simulation else None
    usual = {
        "over": is_over(at.section),
        "needs": needs,
        "simulation": simulation,
        "running": running,
        "forecast": forecast if forecast and forecast.tally.runs else None,
        "outdated": bool(forecast and forecast.section != at.section),
        "odds": odds_for(at.event, at.section),
        "form": {
            key: each for key, each in asdict(simulation.order if simulation else Order()).items() if each is not None
        },
    }
    return page(
        "chances.html",
        reports=chance_reports,
        margin=margin,
        prize_names=prize_names,
        most_runs=MOST_RUNS,
        **(usual | values),
    )
