"""One match's page, its terms, and the markets beside it."""

from urllib.parse import urlencode

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions.engine import find_engine_name
from tdtool.actions.markets import MatchMarkets, markets_are_on, switch_markets
from tdtool.actions.match_reviews import reviewed
from tdtool.errors import BadInput, TdtoolError
from tdtool.formats import market_plot, match_plots
from tdtool.formats.markets import LARGEST_REPLY, Contract, Venue
from tdtool.tournament.values import tidy
from tdtool.web.context import Here, data_folder, matches, reviewer, sent
from tdtool.web.failures import status_of
from tdtool.web.match_form import calculator_form, form_of, read_choices

blueprint = Blueprint("match_page", __name__, url_prefix="/review/matches/<key>")


class Search(BaseModel):
    venue: Venue
    address: str = Field("", max_length=500)


class Pick(BaseModel):
    venue: Venue
    label: str = Field(max_length=200)
    id: str = Field(max_length=200)
    parent: str = Field("", max_length=200)


@blueprint.get("")
def show(key: str) -> str:
    return _page(key)


@blueprint.post("/terms")
def choose(key: str) -> ResponseReturnValue:
    try:
        matches().choose(key, read_choices(request.form))
    except BadInput as error:
        return _page(key, terms_refusal=str(error), form=request.form), 422
    flash("The match was saved.", "good")
    return redirect(url_for(".show", key=key), 303)


@blueprint.post("/markets/switch")
def switch(key: str) -> ResponseReturnValue:
    switch_markets(data_folder(), on="on" in request.form)
    return _to_markets(key)


@blueprint.post("/markets/<any(find, add, file, refresh, remove):step>")
def markets(key: str, step: str) -> ResponseReturnValue:
    """Whatever goes wrong with a market is said in its own part of a page that is otherwise whole."""
    kept, for_first = matches().get(key), request.form.get("player") != "second"
    try:
        own = MatchMarkets(data_folder(), matches(), kept)
        if step == "find":
            search = sent(Search)
            return _page(key, contracts=own.look_up(search.venue, search.address), search=request.form)
        if step == "add":
            own.add(Contract(**sent(Pick).model_dump()), for_first=for_first)
        elif step == "file":
            if not (file := request.files.get("file")):
                raise BadInput("Choose the file in which you saved the reply.")
            own.add_saved(file.read(LARGEST_REPLY + 1), tidy(file.filename or ""), for_first=for_first)
        else:
            (own.refresh if step == "refresh" else own.remove)(request.form.get("market", 0, type=int))
    except TdtoolError as error:
        return _page(key, market_refusal=str(error), search=request.form), status_of(error)
    return _to_markets(key)


def _to_markets(key: str) -> ResponseReturnValue:
    return redirect(url_for(".show", key=key, _anchor="markets"), 303)


def _page(key: str, **values: object) -> str:
    kept = matches().get(key)
    match, on = kept.match, markets_are_on(data_folder())
    usual = {
        "kept": kept,
        "match": match,
        "chance": match.matchup.chance(match.results),
        "reviewed": reviewed(matches(), reviewer(), [kept])[0],
        "home": Here(*kept.home) if kept.home else None,
        "form": form_of(match, kept.choices.results) | ({"games": ""} if kept.length_is_guessed else {}),
        "calculator": url_for("forecasts.calculator") + "?" + urlencode(calculator_form(match)),
        "markets": MatchMarkets(data_folder(), matches(), kept).all() if on else None,
        "engine": find_engine_name(data_folder()),
    }
    return render_template("matches/match.html", plots=match_plots, market_plot=market_plot, **(usual | values))
