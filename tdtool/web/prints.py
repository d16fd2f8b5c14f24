"""The Print tab: choosing sheets, and seeing them as they will be printed."""

import datetime

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions.short_names import set_short_names, short_names_text
from tdtool.errors import BadInput
from tdtool.formats.prints.job import LABELS, print_job
from tdtool.formats.prints.order import Options
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.notation import date_text
from tdtool.tournament.publishing import EVERYONE, public_wording
from tdtool.tournament.values import parse_whole
from tdtool.web.context import here, page, section_blueprint, sent, store, ticket

blueprint = section_blueprint("prints")
blueprint.add_app_template_global(public_wording)
AGES = (8, 10, 12, 13, 14, 16, 18, EVERYONE)
MOST_CARDS = 9999


class ShortNames(BaseModel):
    under: int | None = Field(None, ge=1, le=EVERYONE)
    choices: str = Field("", max_length=1000, pattern=r"^[\w=&%+.-]*$")  # the tab's query, to come back to


@blueprint.get("/print")
def show() -> str:
    at, asked = here(), request.args
    sections = at.event.sections if asked.get("sections") == "all" else (at.section,)
    # The form sends an empty sheet along, so that ticking none is not taken for a first visit.
    wanted = asked.getlist("sheet") or ["boards" if any(each.rounds for each in sections) else "check-in"]
    if unknown := [each for each in wanted if each and each not in LABELS]:
        raise BadInput(f"There is no sheet “{unknown[0][:40]}”. The sheets are {', '.join(LABELS)}.")
    options = Options(
        round=parse_whole(asked.get("round", ""), "a round", 1, MAX_ROUNDS),
        one_list=bool(asked.get("one_list")),
        by_school=bool(asked.get("by_school")),
        last_first=bool(asked.get("last_first")),
        everyone=bool(asked.get("everyone")),
        top=parse_whole(asked.get("top", ""), "a number of place cards", 1, MOST_CARDS),
    )
    now, ages = datetime.datetime.now(), sorted({*AGES, *filter(None, [at.event.short_names_under])})
    return page(
        "prints/tab.html",
        job=print_job(at.event, sections, wanted, options),
        labels=LABELS,
        wanted=wanted,
        last_round=max(options.round or 0, *(len(each.rounds) for each in at.event.sections)),
        printed=f"{date_text(now)}, {now:%H:%M}",
        ages=[(age or "", short_names_text(age)) for age in (None, *ages)],
        most_cards=MOST_CARDS,
    )


@blueprint.post("/print/short-names")
def short_names() -> ResponseReturnValue:
    asked = sent(ShortNames)
    set_short_names(store(), ticket(), asked.under)
    flash(f"Names on posted sheets and in the hall: {short_names_text(asked.under).lower()}.", "good")
    return redirect(f"{here().url('prints.show')}?{asked.choices}", 303)
