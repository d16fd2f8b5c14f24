"""What a director can type for each rating system, with the values that the system allows."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from tdtool.errors import BadInput
from tdtool.rating import fide, uschess
from tdtool.rating.names import SYSTEMS, family_of
from tdtool.tournament import values
from tdtool.tournament.fields import FIELDS, Player, parse_k
from tdtool.tournament.model import Entry, RatingInputs, Streak

UNRATED = "unrated"
PERSON = "person"
HIGHEST_FIDE_RATING = 3500  # FIDE sets none, and this is far above any that it has published
YES_OR_NO = {"yes": "Yes", "no": "No"}


@dataclass(frozen=True, slots=True)
class Input:
    label: str
    attribute: str
    parse: Callable[[str], Any] | None = None  # None for a rating, whose range is its system's
    hint: str = ""
    owner: str | None = None  # PERSON, or another system than the one being rated
    choices: dict[str, str] | None = None


def rating_range(system: str, day: datetime.date) -> tuple[int, int]:
    family = system.partition("-")[0]
    if family == "fide":
        return fide.edition_on(day, system).lowest_rating, HIGHEST_FIDE_RATING
    return (uschess.LOWEST_RATING, uschess.HIGHEST_RATING) if family == "uschess" else (1, values.MAX_RATING)


def parse_rating(text: str, system: str, day: datetime.date) -> int | float | None:
    """FIDE's ratings are whole numbers; the other systems keep decimals."""
    what, plain = f"a {SYSTEMS.get(system, system.upper())} rating", values.plain_number(text)
    if system.startswith("fide"):
        return values.parse_whole(plain, what, *rating_range(system, day))
    return values.parse_decimal(plain, what, *rating_range(system, day))


def _count(what: str, most: int = 99_999) -> Callable[[str], int | None]:
    return partial(values.parse_whole, what=what, lowest=0, highest=most)


def _choice(choices: dict[str, Any], text: str) -> Any:
    if text and text not in choices:
        raise BadInput(f"“{text[:40]}” is not one of the choices.")
    return choices.get(text)


def _past_date(text: str) -> datetime.date | None:
    day = values.parse_date(text)
    if day and day > datetime.date.today():
        raise BadInput(f"“{text[:40]}” is in the future.")
    return day


def _surplus(text: str) -> int | float | None:
    return values.parse_decimal(text.replace("−", "-"), "a score above or below expectation", -999, 999)


_yes_or_no = partial(_choice, {"yes": True, "no": False})
_any_rating = partial(values.parse_decimal, what="a rating", lowest=1, highest=values.MAX_RATING)
_RATING = Input("Rating", "rating", hint="Before the event. Type “unrated” for a player who has none in this system.")
_GAMES = Input("Games", "games", _count("a number of games"), "Rated games before the event. Empty means established.")
_K = Input("K", "k", parse_k, "Empty: by the rule.")
_PEAK = Input("Peak", "peak", values.parse_rating, "The highest rating ever, not counting a provisional one.")
_BORN = Input("Birth", "born", values.parse_born, "A year, or year-month-day.", PERSON)
_FLOOR = Input("Floor", "floor", _count("a floor", values.MAX_RATING), "This player's own floor.")

# By family. The first few fit in a table of all players; the rest are on each player's page.
INPUTS: dict[str, dict[str, Input]] = {
    "fide": {
        "rating": _RATING,
        "k": replace(_K, hint="As on FIDE's list. Empty: by the rule."),
        "games": _GAMES,
        "born": _BORN,
        "peak": _PEAK,
        "period_games": Input(
            "Other games", "period_games", _count("a number of games", 600), "In other events of the same monthly list."
        ),
        "period_surplus": Input(
            "Score above expected in them", "period_surplus", _surplus, "FIDE's “chg” before K, such as 1.44 or -0.27."
        ),
        "pooled_games": Input(
            "Earlier games, if unrated",
            "pooled_games",
            _count("a number of games", 999),
            "Against rated opponents, in the last 26 months.",
        ),
        "pooled_average": Input("Those opponents' average", "pooled_average", _any_rating),
        "pooled_score": Input(
            "Points from those games",
            "pooled_score",
            lambda text: values.parse_decimal(text.replace("½", ".5"), "a score", 0, 999),
        ),
        "standard": Input("Standard rating", "rating", hint="Used if there is no rating on this list.", owner="fide"),
    },
    "uschess": {
        "rating": replace(_RATING, hint=f"{_RATING.hint} With 0 games it is a newcomer's start."),
        "games": _GAMES,
        "floor": replace(_FLOOR, hint="As on the player's US Chess page."),
        "peak": replace(_PEAK, hint="The highest established rating. It earns a floor."),
        "born": replace(_BORN, hint="A newcomer starts from their age."),
        "streak": Input(
            "Earlier games",
            "streak",
            partial(_choice, {each.value: each for each in Streak}),
            "Empty means mixed.",
            choices={"wins": "All wins", "losses": "All losses"},
        ),
        "k": _K,
        "adult": Input("Adult", "adult", _yes_or_no, "For a newcomer with no birth date.", choices=YES_OR_NO),
        "life_master": Input("Original Life Master", "life_master", _yes_or_no, choices=YES_OR_NO),
        "prize_limit": Input(
            "Won a large prize under", "prize_limit", values.parse_rating, "1800 after $4,000 or more for under 1800."
        ),
        "career_wins": Input("Career wins", "career_wins", _count("a number of wins"), "For the floor of up to 150."),
        "career_draws": Input("Career draws", "career_draws", _count("a number of draws")),
        "career_events": Input("Career events", "career_events", _count("a number of events"), "Of 3 or more games."),
        **{
            key: each
            for owner, name in (
                *(("uschess", "Regular"), ("uschess-quick", "Quick"), ("uschess-blitz", "Blitz")),
                *(("fide", "FIDE"), ("cfc", "Canadian")),
            )
            for key, each in {
                owner: Input(
                    f"{name} rating", "rating", hint="A newcomer starts from their other ratings.", owner=owner
                ),
                f"{owner}-date": Input(f"{name} rating's date", "rated_on", _past_date, "Empty: recent.", owner),
            }.items()
        },
    },
    "elo": {"rating": _RATING, "games": _GAMES, "k": _K, "floor": _FLOOR, "peak": _PEAK, "born": _BORN},
    "glicko2": {
        "rating": _RATING,
        "deviation": Input("RD", "deviation", FIELDS["deviation"].parse, "The rating deviation. Empty: 350."),
        "volatility": Input("Volatility", "volatility", FIELDS["volatility"].parse, "Empty: 0.06."),
    },
}
IN_TABLE = 6


@cache
def inputs_of(system: str) -> dict[str, Input]:
    return {key: each for key, each in INPUTS[family_of(system)].items() if each.owner != system}


def typed_text(player: Player, system: str, key: str) -> str:
    """What was given for this very system."""
    (person, entry), each = player, inputs_of(system)[key]
    return _text(person if each.owner == PERSON else entry.own_inputs(each.owner or system), each.attribute)


def roster_texts(entry: Entry, system: str) -> dict[str, str]:
    """What the roster supplies for each input while nothing is given for this system."""
    supplied = (entry.with_inputs(system, RatingInputs()) if system in entry.rating_inputs else entry).inputs_for(
        system
    )
    return {key: "" if each.owner else _text(supplied, each.attribute) for key, each in inputs_of(system).items()}


def with_input(player: Player, system: str, key: str, text: str, day: datetime.date) -> Player:
    (person, entry), each = player, inputs_of(system).get(key)
    if each is None:
        raise BadInput(f"{SYSTEMS[system]} has no input “{key[:40]}”.")
    owner, text = each.owner or system, values.tidy(text)
    change: dict[str, Any]
    if each.parse:
        change = {each.attribute: each.parse(text)}
    elif text.lower() in values.UNRATED:
        change = {"rating": None, "unrated": True}
    else:
        games = values.provisional_games(text)
        rating = parse_rating(text if games is None else str(values.parse_rating(text)), owner, day)
        change = {"rating": rating, "unrated": None, **({} if games is None else {"games": games})}
    if owner == PERSON:
        return replace(person, **change), entry
    return person, entry.with_inputs(owner, replace(entry.own_inputs(owner), **change))


def check_inputs(inputs: RatingInputs) -> None:
    if inputs.pooled_games is not None and (inputs.pooled_score or 0) > inputs.pooled_games:
        raise BadInput("There are more points than earlier games.")
    if inputs.period_games is not None and abs(inputs.period_surplus or 0) > inputs.period_games:
        raise BadInput("The score above expectation cannot be more than the other games.")


def _text(owner: object, attribute: str) -> str:
    if attribute == "rating" and getattr(owner, "unrated", None):
        return UNRATED
    value = getattr(owner, attribute)
    return "" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
