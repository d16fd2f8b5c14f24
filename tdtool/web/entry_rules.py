"""A section's entry rules: its fee, its limits and the byes that it allows."""

from collections.abc import Mapping
from typing import Any

from flask import flash, request
from flask.typing import ResponseReturnValue

from tdtool.actions import check_in
from tdtool.errors import BadInput
from tdtool.formats.reading import located
from tdtool.tournament.eligibility import first_day
from tdtool.tournament.entry_rules import BOUNDS, EntryRules
from tdtool.tournament.fields import grade_text, parse_grade
from tdtool.tournament.money import money_text, parse_cents
from tdtool.tournament.notation import count_of
from tdtool.tournament.problems import problems
from tdtool.tournament.sections import INDIVIDUAL_SWISS
from tdtool.tournament.values import parse_whole
from tdtool.web.context import go, here, page, section_blueprint, store, ticket

blueprint = section_blueprint("entry_rules")

LABELS = {
    "fee": "Entry fee",
    "re_entry_fee": "Re-entry fee",
    "lowest_rating": "Rated at least",
    "under_rating": "Rated under",
    "lowest_age": "Aged at least",
    "under_age": "Aged under",
    "lowest_grade": "From grade",
    "highest_grade": "Up to grade",
    "most_byes": "Most half-point byes",
    "last_bye_round": "Last round for one",
    "byes_before_round": "Ask before round",
}
TICKS = ("unrated", "age_on_first_day", "last_round_binding")


@blueprint.get("/entry-rules")
def show() -> str:
    rules = here().section.entry_rules
    form = {name: _text(name, value) for name in LABELS if (value := getattr(rules, name)) is not None}
    return _page(form | {name: "yes" for name in TICKS if getattr(rules, name)})


@blueprint.post("/entry-rules")
def save() -> ResponseReturnValue:
    stamped, section, form = ticket(), here().section, request.form
    try:
        values = {name: _read(name, form.get(name, "")) for name in (*LABELS, *TICKS)}
        rules = EntryRules(**{name: value for name, value in values.items() if value is not None})
    except BadInput as error:
        return _page(form, str(error)), 422
    stored = check_in.set_rules(store(), stamped, section.id, rules, byes_for_all="byes_for_all" in form)
    flash("The entry rules are saved.", "good")
    if more := set(problems(stored.event)) - set(problems(here().event)):
        flash(f"They put {count_of(len({each.entry for each in more}), 'player')} on the problem list.", "warning")
    return go("entry_rules.show")


def _page(form: Mapping[str, str], error: str = "") -> str:
    at = here()
    swiss, year = at.section.system in INDIVIDUAL_SWISS, first_day(at.event).year
    return page("entry_rules.html", form=form, labels=LABELS, error=error, swiss=swiss, year=year)


def _text(name: str, value: int) -> str:
    return money_text(value) if name.endswith("fee") else str(grade_text(value) if name.endswith("grade") else value)


def _read(name: str, text: str) -> Any:
    if name in TICKS:
        return bool(text)
    with located(LABELS[name]):
        if name.endswith("fee"):
            return parse_cents(text)
        return parse_grade(text) if name.endswith("grade") else parse_whole(text, *BOUNDS[name])
