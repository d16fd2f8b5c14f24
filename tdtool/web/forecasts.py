"""The Forecasts tab: the match calculator, the way to a tournament's chances, and the evidence for the model."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tdtool.actions.endings import endings_for
from tdtool.errors import BadInput, StorageTrouble
from tdtool.forecast.choices import typed_match
from tdtool.formats import match_plots, match_reports
from tdtool.tournament.in_play import is_over
from tdtool.tournament.model import PairingSystem
from tdtool.web.context import Here, data_folder, form_key, matches, new_key, store
from tdtool.web.match_form import UNNAMED, read_choices

blueprint = Blueprint("forecasts", __name__, url_prefix="/review/forecasts")

EXAMPLE = {"first_rating": "2800", "second_rating": "2750", "games": "14"}


@blueprint.get("")
def calculator() -> ResponseReturnValue:
    return _calculator(request.args.to_dict() or EXAMPLE)


@blueprint.post("/keep")
def keep() -> ResponseReturnValue:
    try:
        choices = read_choices(request.form)
        if not set(UNNAMED).isdisjoint(choices.players):
            raise BadInput("Give both players' names to keep the match. For Follow live, spell them as the relay does.")
        key = matches().keep(form_key(request.args.get("key") or new_key()), choices)
    except BadInput as error:
        return _calculator(request.form.to_dict(), str(error)), 422
    return redirect(url_for("match_page.show", key=key), 303)


@blueprint.get("/tournaments")
def tournaments() -> str:
    sections = [
        Here(stored, section)
        for stored in store().all()
        for section in stored.event.sections
        if section.entries and not (is_over(section) or section.merge or section.system is PairingSystem.CLUB_NIGHT)
    ]
    return render_template("forecasts/tournaments.html", sections=sections)


@blueprint.get("/evidence")
def evidence() -> str:
    own, values = request.args.get("of") == "own", dict[str, object]()
    try:
        values["endings"] = match_reports.endings_report(endings_for(data_folder()))
        kept = [each for each in matches().all() if (each.match.title is None) == own]
        test = matches().backtest(kept) if kept else None
    except (BadInput, StorageTrouble) as error:
        test, values["refusal"] = None, str(error)
    return render_template(
        "forecasts/evidence.html", own=own, test=test, reports=match_reports, plots=match_plots, **values
    )


def _calculator(form: dict[str, str], refusal: str | None = None) -> str:
    try:
        match = typed_match(read_choices(form))
        match.matchup.chance()  # the curve's first point is refused if the match could never have ended
        chance = match.matchup.chance(match.results)
    except BadInput as error:
        return render_template("forecasts/calculator.html", form=form, refusal=str(error))
    return render_template(
        "forecasts/calculator.html", form=form, refusal=refusal, match=match, chance=chance, plots=match_plots
    )
