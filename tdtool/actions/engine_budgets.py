"""Setting how hard the engine looks, in a review and in the check."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from tdtool.errors import BadInput
from tdtool.review.budget import MAX_DEPTH, MAX_SECONDS
from tdtool.store.settings import MIN_SECONDS, Settings, change_settings

_SECONDS = f"from {MIN_SECONDS} to {MAX_SECONDS} seconds"
RULES = {
    # The greatest depth is left for the check.
    "review_depth": f"The review's depth must be a whole number from 1 to {MAX_DEPTH - 1}.",
    "review_seconds": f"The review's time for a position must be {_SECONDS}.",
    "check_depth": f"The check's depth must be a whole number from 2 to {MAX_DEPTH}.",
    "check_seconds": f"The check's time for a position must be {_SECONDS}.",
}


class BadBudget(BadInput):
    def __init__(self, field: str, message: str | None = None) -> None:
        super().__init__(message or RULES[field])
        self.field = field


def choose_budgets(data_folder: Path, typed: Mapping[str, str], *, by_time: bool) -> None:
    """`typed` has the text for each field of `RULES`. Of the review's depth and time, only the one chosen is read."""
    unused = "review_depth" if by_time else "review_seconds"
    fields = {name: typed.get(name, "") for name in RULES if name != unused}
    try:
        chosen = Settings.model_validate(fields)
    except ValidationError as error:
        raise BadBudget(str(error.errors()[0]["loc"][0])) from error
    if chosen.review_depth == MAX_DEPTH:
        raise BadBudget("review_depth")
    if chosen.check_depth == 1:
        raise BadBudget("check_depth")
    if not by_time and chosen.check_depth <= chosen.review_depth:
        raise BadBudget(
            "check_depth", f"The check must look deeper than the review: give it a depth above {chosen.review_depth}."
        )
    change_settings(data_folder, **chosen.model_dump(include={*fields, "review_seconds"}))


def restore_budgets(data_folder: Path) -> None:
    change_settings(data_folder, **dict.fromkeys(RULES))
