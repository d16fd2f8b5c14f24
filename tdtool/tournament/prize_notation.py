"""How prizes and their conditions are typed, and what they are called."""

import re
from collections.abc import Sequence

from tdtool.errors import BadInput
from tdtool.tournament.money import money_text, parse_cents
from tdtool.tournament.notation import ordinal
from tdtool.tournament.prize_fund import MAX_PLACES, Category, Conditions, Contest, Span
from tdtool.tournament.values import tidy

UNRATED = re.compile(r"(?:[/,&]|\b(?:or|and)\b)?\s*\b(?:unrated|unr\.?)(?!\w)\s*(?:[/,&]|\b(?:or|and)\b)?")


def parse_amounts(text: str) -> tuple[int, ...]:
    """`300 200 100`, `$300-200-100` or `1,000; 500; 3x50`."""
    plain = re.sub(r"\s*[x×*]\s*", "x", tidy(re.sub("[$€£₹¥]", " ", text.lower())))
    if re.fullmatch(r"[0-9]{3}(,[0-9]{3})+|[0-9]{1,3}(,[0-9]{3}){2,}", plain):
        raise BadInput(f"“{text[:40]}” could be one amount or several. Put spaces between amounts, and no commas.")
    amounts: list[int] = []
    for word in filter(None, re.split(r",? |[;/]|(?<=[0-9])[-–]|(?<= )[-–] ", plain)):
        repeated = re.fullmatch(r"([1-9][0-9]{0,2})x(.+)", word)
        times, amount = (int(repeated[1]), repeated[2]) if repeated else (1, word)
        amounts += [parse_cents(amount) or 0] * times
        if len(amounts) > MAX_PLACES:
            raise BadInput(f"One line can hold {MAX_PLACES} prizes at most.")
    return tuple(amounts)


def amount_text(cents: int | None) -> str:
    """As it is typed."""
    return "" if cents is None else money_text(cents).replace(",", "").removesuffix(".00")


def parse_span(text: str, examples: str) -> Span | None:
    """`U12` leaves 12 out, as `over 50` leaves 50 out; `50+` and `8-10` include their ends."""
    plain = re.sub(r"\s", "", text.lower()).replace("–", "-")
    if not plain:
        return None
    if found := re.fullmatch(r"(?:u|under|<)([1-9][0-9]{0,3})", plain):
        return Span(None, int(found[1]) - 1)
    if found := re.fullmatch(r"(?:over|>)([0-9]{1,4})", plain):
        return Span(int(found[1]) + 1)
    if found := re.fullmatch(r"([0-9]{1,4})\+", plain):
        return Span(int(found[1]))
    if found := re.fullmatch(r"([0-9]{1,4})(?:(?:-|to)([0-9]{1,4}))?", plain):
        return Span(int(found[1]), int(found[2] or found[1]))
    raise BadInput(f"“{text[:40]}” is not a range. Write it like {examples}.")


def parse_rating_class(text: str) -> tuple[Span | None, bool]:
    """The ratings, and whether the unrated are included."""
    rest, unrated = UNRATED.subn("", text.lower())
    span = parse_span(rest, "U1800, 1600-1799, 2000+, unrated or U1200/unrated")
    if span and span.lowest == span.highest:
        raise BadInput(f"“{text[:40]}” is a single rating. Write U{span.lowest} for those under it, or a range.")
    return span, bool(unrated)


def parse_grades(text: str) -> Span | None:
    return parse_span(re.sub(r"^\s*[kK](?=[\s–-]|$)", "0", text), "5, K-3 or 6-8")


def span_text(span: Span | None) -> str:
    """As it is typed."""
    if span is None:
        return ""
    if span.highest is None:
        return f"{span.lowest}+"
    if span.lowest is None:
        return f"U{span.highest + 1}"
    return str(span.lowest) if span.lowest == span.highest else f"{span.lowest}–{span.highest}"


def rating_class_text(conditions: Conditions) -> str:
    return "/".join(filter(None, [span_text(conditions.rating), "unrated" * conditions.unrated]))


def grades_text(span: Span | None) -> str:
    return re.sub(r"^0", "K", span_text(span))


def category_title(category: Category) -> str:
    """What follows "1st" or "Best". Empty for the place prizes."""
    if category.name:
        return category.name
    asked = category.conditions
    words = (
        {Contest.UPSET: "upset", Contest.CLUBS: "team"}.get(category.contest),
        asked.women and "woman",
        rating_class_text(asked).replace("U", "under ").replace("/", " or "),
        asked.age and f"aged {span_text(asked.age)}".replace("U", "under "),
        asked.grade and f"grade {grades_text(asked.grade)}".replace("U", "under "),
        asked.club and f"from {asked.club}",
    )
    return " ".join(word for word in words if word)


def prize_name(category: Category, places: Sequence[int], alone: bool) -> str:
    """For places that follow each other. `alone`: the category has no other prize of this sort."""
    title = category_title(category)
    if alone and title:
        return category.name or f"{'Biggest' if category.contest is Contest.UPSET else 'Best'} {title}"
    return f"{'–'.join(map(ordinal, sorted({min(places), max(places)})))} {title}".strip()
