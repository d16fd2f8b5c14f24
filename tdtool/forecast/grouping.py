"""From a heap of games to the matches among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tdtool.errors import BadInput
from tdtool.forecast.scoresheets import Scoresheet, same_players, tiebreaks_among
from tdtool.forecast.terms import MOST_GAMES
from tdtool.forecast.title_record import TitleMatch, is_knockout, title_match
from tdtool.review.library.heading import name_of
from tdtool.review.player_names import could_be_one

MOST_MATCHES = 300
# Two who also meet others at an event have played a match if they have rounds 1 to 3, or more, to themselves.
SURE_GAMES = 3
KNOCKOUT, TOURNAMENT, NAMELESS = "of FIDE's knockouts", "of events that are no match", "without two players' names"
TOO_LONG = f"of pairs who have more than {MOST_GAMES}"

Sheets = list[Scoresheet]


@dataclass
class Grouped:
    """`left_out` counts games by their event, its year and the reason."""

    matches: list[Sheets] = field(default_factory=list)
    left_out: Counter[tuple[str, int, str]] = field(default_factory=Counter)

    def leave_out(self, sheets: Sheets, reason: str) -> None:
        self.left_out[sheets[0].heading.event, sheets[0].year, reason] += len(sheets)


def group_matches(sheets: Iterable[Scoresheet]) -> Grouped:
    occasions: dict[object, Sheets] = defaultdict(list)
    opponents: dict[object, set[str]] = defaultdict(set)
    for sheet in sheets:
        occasions[sheet.occasion].append(sheet)
        for name, other in (sheet.pair, sheet.pair[::-1]):
            opponents[sheet.heading.event, sheet.year, name_of(name).key].add(other)
    grouped, parts = Grouped(), list[Sheets]()
    for games in occasions.values():
        first = games[0]
        met = (opponents[first.heading.event, first.year, name_of(name).key] for name in first.pair)
        alone = all(could_be_one(one, other) for names in met for one, other in pairwise(names))
        if reason := _why_no_match(games, alone):
            grouped.leave_out(games, reason)
        else:
            parts += _apart(_once_each(games))
    if len(parts) > 4 * MOST_MATCHES:
        raise BadInput(f"The games hold more than {MOST_MATCHES} matches. Take fewer at a time.")
    # A tiebreak comes after every main part, and a part with game 1 before the others of its year.
    tiebreaks = tiebreaks_among([part[0] for part in parts])
    parts.sort(key=lambda part: (part[0] in tiebreaks, part[0].year, min(each.heading.round_numbers for each in part)))
    for part in parts:
        if match := next((each for each in reversed(grouped.matches) if belong_together(each, part)), None):
            match[:] = merged(match, part)
        else:
            grouped.matches.append(part)
    return _without_strays(grouped, len(occasions) == 1)


def belong_together(match: Sheets, more: Sheets) -> bool:
    if abs(first_year(more) - first_year(match)) > 1:
        return False
    title, others_title = title_of(match), title_of(more)
    if title and title is others_title:
        return True
    if not same_players(match[0].pair, more[0].pair):
        return False
    if any(_is_repeat(one, other) for one in match for other in more if one.moves == other.moves):
        return True
    if all(each.settles(match[0]) for each in more) or all(each.settles(more[0]) for each in match):
        return not title or first_year(more) == first_year(match)
    own, others = ({tuple(each.heading.round_numbers) for each in part} for part in (match, more))
    return () not in own | others and own.isdisjoint(others)


def merged(match: Sheets, more: Sheets) -> Sheets:
    """A game of `more` takes the place of the same game, and of one with its number: it may be a correction."""
    tiebreaks, numbered = tiebreaks_among([*match, *more]), is_numbered(more)

    def place(sheet: Scoresheet) -> object:
        return sheet in tiebreaks and sheet.occasion[:2], sheet.heading.round_numbers

    def is_replaced(old: Scoresheet) -> bool:
        placed = numbered and old.heading.round_numbers
        return any(_is_repeat(old, new) or (placed and place(old) == place(new)) for new in more)

    return [*(each for each in match if not is_replaced(each)), *more]


def is_numbered(sheets: Sheets) -> bool:
    """Whether each game of each event has a round of its own."""
    places = {(each.occasion[:2], *each.heading.round_numbers) for each in sheets if each.heading.round_numbers}
    return len(places) == len(sheets)


def first_year(sheets: Sequence[Scoresheet]) -> int:
    return min((each.year for each in sheets if each.year), default=0)


def title_of(sheets: Sheets) -> TitleMatch | None:
    """A match that runs into the next year is not that year's match: the games of 1984 went on in 1985."""
    title = title_match(sheets[0].pair, first_year(sheets), {each.heading.event for each in sheets})
    # In 8.1, the 8 is the round of a knockout.
    numbers = [each.heading.round_numbers for each in sheets]
    beyond = title and all(len(each) == 1 and each[0] > sum(title.results) for each in numbers)
    return None if beyond else title


def _why_no_match(games: Sheets, alone: bool) -> str:
    first = games[0]
    if not all(first.pair) or len(first.occasion[3]) == 1:
        return NAMELESS
    if is_knockout(first.heading.event, first.year) and not title_of(games):
        return KNOCKOUT
    rounds = sorted(each.heading.round_numbers for each in games)
    to_themselves = len(games) >= SURE_GAMES and rounds == [[number + 1] for number in range(len(games))]
    return "" if alone or to_themselves else TOURNAMENT


def _without_strays(grouped: Grouped, only: bool) -> Grouped:
    """One game is a match's first only if it stands by itself. Among others it is a board of a tournament."""
    kept = []
    for match in grouped.matches:
        if len(match) == 1 and not only and not title_of(match):
            grouped.leave_out(match, TOURNAMENT)
        elif len(match) > MOST_GAMES:
            grouped.leave_out(match, TOO_LONG)
        else:
            kept.append(match)
    grouped.matches = sorted(kept, key=lambda match: (first_year(match), match[0].heading.day))
    return grouped


def _is_repeat(one: Scoresheet, other: Scoresheet) -> bool:
    """Two games of a match can have the same moves, so these need the same round and day too."""
    a, b = one.heading, other.heading
    days_agree = a.day == b.day or not (a.day % 100 and b.day % 100)
    alike = one.moves == other.moves and a.round_numbers == b.round_numbers and one.year == other.year and days_agree
    if not alike or one.settles(other) or other.settles(one):
        return False
    return bool(one.moves or (a.round_numbers and one.occasion == other.occasion and a == b))


def _once_each(games: Sheets) -> Sheets:
    by_moves: dict[object, Sheets] = defaultdict(list)
    for game in games:
        alike = by_moves[game.moves, *game.heading.round_numbers]
        if not (game.moves or game.heading.round_numbers) or not any(_is_repeat(game, each) for each in alike[:9]):
            alike.append(game)
    kept = {game for alike in by_moves.values() for game in alike}
    return [game for game in games if game in kept]


def _apart(games: Sheets) -> Iterator[Sheets]:
    """Two matches under one name in one year: the second begins where the rounds begin again."""
    if is_numbered(games):
        yield games
        return
    part: Sheets = []
    for game in sorted(games, key=lambda each: each.heading.day):
        if part and game.heading.round_numbers[:1] == [1] and part[-1].heading.round_numbers[:1] > [1]:
            yield part
            part = []
        part.append(game)
    yield part
