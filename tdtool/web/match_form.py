"""The form that describes a match, on the calculator and on a match's page."""

from tdtool.errors import BadInput
from tdtool.forecast.choices import Choices
from tdtool.forecast.game_model import PUBLISHED, checked_model
from tdtool.forecast.played_match import PlayedMatch
from tdtool.forecast.terms import DRAW, LOSS, WIN, IfLevel
from tdtool.tournament.values import MAX_RATING, MAX_TEXT, tidy
from tdtool.web.model_numbers import Form, number, whole

UNNAMED = ("First", "Second")
SIGNS = {WIN: "1", DRAW: "=", LOSS: "0"}


def read_choices(form: Form) -> Choices:
    first, second = (
        tidy(form.get(key, ""))[:MAX_TEXT] or usual for key, usual in zip(("first", "second"), UNNAMED, strict=True)
    )
    model = checked_model(
        number(form, "k", "k", PUBLISHED.k),
        number(form, "edge", "White's edge", PUBLISHED.edge),
        number(form, "draw_rate", "The draw rate", PUBLISHED.draw_rate),
    )
    return Choices(
        (first, second),
        (_rating(form, "first_rating"), _rating(form, "second_rating")),
        whole(form, "games", "The number of games"),
        whole(form, "wins", "The number of wins"),
        next((each for each in IfLevel if each == form.get("if_level")), IfLevel.TIEBREAK),
        bool(form.get("plays_on")),
        form.get("results", "").strip(),
        model.k,
        model.edge,
        model.draw_rate,
    )


def form_of(match: PlayedMatch, results: str | None = None) -> dict[str, str]:
    """Without `results`, the match's own, as far as they run without a gap."""
    known = [SIGNS.get(each) if each else None for each in match.results]
    unbroken = known[: known.index(None)] if None in known else known
    values = {
        **dict(zip(("first", "second"), match.players, strict=True)),
        **dict(zip(("first_rating", "second_rating"), match.ratings, strict=True)),
        "games": match.terms.games,
        "wins": match.terms.wins,
        "if_level": match.terms.if_level,
        "plays_on": "yes" * match.terms.plays_on,
        "results": " ".join(filter(None, unbroken)) if results is None else results,
        **{name: f"{getattr(match.model, name):g}" for name in ("k", "edge", "draw_rate")},
    }
    return {name: str(value) for name, value in values.items() if value}


def calculator_form(match: PlayedMatch) -> dict[str, str]:
    """There, the first player is whoever has White in game 1."""
    return form_of(match if match.terms.first_is_white(1) else match.turned())


def _rating(form: Form, key: str) -> int | None:
    rating = whole(form, key, "A rating")
    if rating is not None and not 0 <= rating <= MAX_RATING:
        raise BadInput(f"A rating must be from 0 to {MAX_RATING}.")
    return rating or None
