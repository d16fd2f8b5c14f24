"""Whether more games of the same two players continue a match, correct it, or begin another."""

import re
from collections.abc import Callable, Sequence

from tdtool.forecast.scoresheets import Scoresheet, days_between, same_players, tiebreaks_among
from tdtool.forecast.terms import score_of
from tdtool.forecast.title_record import TitleMatch, title_match
from tdtool.review.player_names import could_be_one

# The longest pause within a match, under one name and under two.
SAME_NAME_DAYS, OTHER_NAME_DAYS = 120, 30
LONGEST_MATCH_DAYS, LEAST_TITLE_RATING = 730, 2500
NAME_WORD = re.compile(r"\b(?!(?:game|round|\d+)\b)\w+")

Sheets = list[Scoresheet]


def belong_together(match: Sheets, more: Sheets) -> bool:
    if days_between(match[0], more[0]) > LONGEST_MATCH_DAYS:
        return False
    title, others_title = title_of(match), title_of(more)
    if title and others_title:
        return title is others_title
    if not same_players(match[0].pair, more[0].pair):
        return False
    if any(is_repeat(old, new) or _is_renumbered(old, new) for old in match for new in more):
        return True
    for main, extra in ((match, more), (more, match)):
        if all(any(each.settles(game) for game in main) for each in extra) and not tiebreaks_among(extra):
            return bool(title or others_title) or _is_level(main)
    own, others = _rounds(match), _rounds(more)
    pause = min(days_between(one, other) for one in match for other in more)
    if not {_name(each) for each in match}.isdisjoint(map(_name, more)):
        return pause <= SAME_NAME_DAYS and not _begins_again(match, more)
    follows = own and others and own.isdisjoint(others) and _has_no_gap(own | others)
    return bool(follows) and pause <= OTHER_NAME_DAYS


def merged(match: Sheets, more: Sheets) -> Sheets:
    """Each game of `more` takes the place of one that it repeats or corrects."""
    tiebreaks, left, games = tiebreaks_among([*match, *more]), list(more), list(match)
    by_round = is_numbered(match) and is_numbered(more)

    def has_its_place(old: Scoresheet, new: Scoresheet) -> bool:
        stages = [each in tiebreaks and each.occasion[:2] for each in (old, new)]
        return by_round and stages[0] == stages[1] and _corrects(old, new)

    tests: tuple[Callable[[Scoresheet, Scoresheet], bool], ...] = (is_repeat, _is_renumbered, has_its_place)
    for replaces in tests:
        for place, old in enumerate(match):
            if games[place] is old and (new := next((each for each in left if replaces(old, each)), None)):
                games[place] = new
                left.remove(new)
    return [*games, *left]


def is_repeat(one: Scoresheet, other: Scoresheet) -> bool:
    """Two games of a match can have the same moves, so these need the same round and day too."""
    if one.moves != other.moves or one.heading.round_numbers != other.heading.round_numbers:
        return False
    return _could_be_one(one, other) if one.moves else (one.heading, one.stage) == (other.heading, other.stage)


def is_numbered(sheets: Sheets) -> bool:
    """Whether each game of each event has a round of its own."""
    places = {(each.occasion[:2], *each.heading.round_numbers) for each in sheets if each.heading.round_numbers}
    return len(places) == len(sheets)


def first_year(sheets: Sequence[Scoresheet]) -> int:
    return min((each.year for each in sheets if each.year), default=0)


def title_of(sheets: Sheets) -> TitleMatch | None:
    """The last games of 1984 were played in 1985, and their rounds tell them from that year's match."""
    title = title_match(sheets[0].pair, first_year(sheets), {each.heading.event for each in sheets})
    if not title or 0 < sheets[0].heading.white_rating < LEAST_TITLE_RATING:
        return None
    # In 8.1, the 8 is the round of a knockout.
    numbers = [each.heading.round_numbers for each in sheets]
    return None if all(len(each) == 1 and each[0] > sum(title.results) for each in numbers) else title


def _could_be_one(one: Scoresheet, other: Scoresheet) -> bool:
    same_white = could_be_one(one.pair[0], other.pair[0])
    return same_white and not (days_between(one, other) or one.settles(other) or other.settles(one))


def _is_renumbered(old: Scoresheet, new: Scoresheet) -> bool:
    """The same game with its round or its date put right."""
    if not old.moves or old.moves != new.moves or old.settles(new) or new.settles(old):
        return False
    one, other = old.heading, new.heading
    if one.round_numbers and one.round_numbers == other.round_numbers:
        return _name(old) == _name(new) and old.year == new.year and could_be_one(one.white, other.white)
    return _could_be_one(old, new) and bool((one.day % 100 and other.day % 100) or not (one.round and other.round))


def _corrects(old: Scoresheet, new: Scoresheet) -> bool:
    return old.heading.round_numbers == new.heading.round_numbers and not days_between(old, new)


def _begins_again(match: Sheets, more: Sheets) -> bool:
    """A round that is taken is a correction if it comes alone on the same day. Some files call every game round 1."""
    if not (is_numbered(match) and is_numbered(more)) or len(match) == len(more) == 1:
        return False
    clashes = [(old, new) for old in match for new in more if old.heading.round_numbers == new.heading.round_numbers]
    dated = all(each.heading.day % 100 for clash in clashes for each in clash)
    return not all(_corrects(*each) for each in clashes) or (len(clashes) > 1 and not dated)


def _is_level(sheets: Sheets) -> bool:
    first, settling = sheets[0].pair[0], tiebreaks_among(sheets)
    main = (each for each in sheets if each not in settling)
    own, other = score_of([each.points_of(could_be_one(first, each.pair[0])) for each in main])
    return own == other


def _name(sheet: Scoresheet) -> tuple[frozenset[str], str]:
    """The same for "Match 2024, game 3" and "2024 match"."""
    return frozenset(NAME_WORD.findall(sheet.heading.event.lower())), sheet.stage


def _rounds(sheets: Sheets) -> set[int]:
    return {each.heading.round_numbers[0] for each in sheets} if is_numbered(sheets) else set()


def _has_no_gap(numbers: set[int]) -> bool:
    return max(numbers) - min(numbers) < len(numbers)
