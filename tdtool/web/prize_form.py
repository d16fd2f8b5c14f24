"""The form for a prize fund, to the model and back."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from tdtool.errors import BadInput
from tdtool.tournament import prize_notation as written
from tdtool.tournament.money import parse_cents
from tdtool.tournament.prize_fund import (
    MAX_CATEGORIES,
    MAX_COUNTED,
    MAX_ENTRIES,
    MAX_PLACES,
    BestScores,
    Category,
    Conditions,
    Contest,
    PrizeFund,
    Split,
)
from tdtool.tournament.values import parse_date, parse_text, parse_whole

SPARE_LINES, FEWEST_LINES = 4, 8
TYPED = ("cash", "trophies", "rating", "age", "grade", "women", "club", "name")
Choice = TypeVar("Choice", Contest, Split)
Value = TypeVar("Value")


def form_of(fund: PrizeFund) -> dict[str, str]:
    form = {
        "split": fund.split,
        "based_on": fund.based_on,
        "whole_event": "yes" * fund.whole_event,
        "guarantee": fund.guarantee,
        "re_entry_percent": fund.re_entry_percent,
        "unrated_limit": written.amount_text(fund.unrated_limit),
        "withdrawn_win": "yes" * fund.withdrawn_win,
        "age_day": fund.age_day,
        "counted": fund.best_scores and fund.best_scores.counted,
        "fewest": (fund.best_scores or BestScores()).fewest,
    }
    for line, category in enumerate(fund.categories, start=1):
        asked = category.conditions
        fields = {
            "contest": category.contest,
            "cash": " ".join(map(written.amount_text, category.cash)),
            "trophies": category.trophies or None,
            "rating": written.rating_class_text(asked),
            "age": written.span_text(asked.age),
            "grade": written.grades_text(asked.grade),
            "women": "yes" * asked.women,
            "club": asked.club,
            "name": category.name,
            "on_top": "yes" * category.on_top,
            "guaranteed": "yes" * category.guaranteed,
        }
        form |= {f"{key}{line}": value for key, value in fields.items()}
    return {key: "" if value is None else str(value) for key, value in form.items()}


def lines_in_use(form: Mapping[str, str]) -> list[int]:
    lines = range(1, MAX_CATEGORIES + 1)
    return [line for line in lines if any(form.get(f"{key}{line}", "").strip() for key in TYPED)]


def lines_shown(form: Mapping[str, str]) -> int:
    return min(max(max(lines_in_use(form), default=0) + SPARE_LINES, FEWEST_LINES), MAX_CATEGORIES)


def read_fund(form: Mapping[str, str]) -> PrizeFund:
    def whole(key: str, what: str, lowest: int, highest: int) -> int | None:
        return parse_whole(form.get(key, "").removesuffix("%"), what, lowest, highest)

    counted = whole("counted", "a number of scores that count", 1, MAX_COUNTED)
    re_entries = whole("re_entry_percent", "a percentage for a re-entry", 0, 100)
    return PrizeFund(
        based_on=whole("based_on", "a number of entries", 1, MAX_ENTRIES),
        categories=tuple(_category(form, line) for line in lines_in_use(form)),
        split=_choice(Split, form.get("split", "")),
        whole_event=bool(form.get("whole_event")),
        guarantee=whole("guarantee", "a guaranteed percentage", 0, 100),
        re_entry_percent=PrizeFund().re_entry_percent if re_entries is None else re_entries,
        unrated_limit=parse_cents(form.get("unrated_limit", "")),
        withdrawn_win=bool(form.get("withdrawn_win")),
        age_day=parse_date(form.get("age_day", "")),
        best_scores=BestScores(counted, whole("fewest", "a team's size", 1, MAX_COUNTED) or 1) if counted else None,
    )


def _category(form: Mapping[str, str], line: int) -> Category:
    def read(key: str, parse: Callable[[str], Value]) -> Value:
        return parse(form.get(f"{key}{line}", ""))

    try:
        rating, unrated = read("rating", written.parse_rating_class)
        age = read("age", lambda text: written.parse_span(text, "U12, 8-10 or 65+"))
        grade, club = read("grade", written.parse_grades), read("club", parse_text)
        return Category(
            cash=read("cash", written.parse_amounts),
            trophies=read("trophies", lambda text: parse_whole(text, "a number of trophies", 0, MAX_PLACES)) or 0,
            conditions=Conditions(rating, unrated, age, grade, read("women", bool), club or ""),
            contest=read("contest", lambda text: _choice(Contest, text or Contest.SCORE)),
            name=read("name", parse_text) or "",
            on_top=read("on_top", bool),
            guaranteed=read("guaranteed", bool),
        )
    except BadInput as error:
        raise BadInput(f"Line {line}: {error}") from error


def _choice(choices: type[Choice], text: str) -> Choice:
    if text not in list(choices):
        raise BadInput(f"“{text[:40]}” is not one of {', '.join(choices)}.")
    return choices(text)
