"""From a heap of games to the matches among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from tdtool.errors import BadInput
from tdtool.forecast.joining import Sheets, belong_together, first_year, is_numbered, is_repeat, merged, title_of
from tdtool.forecast.scoresheets import Scoresheet, tiebreaks_among
from tdtool.forecast.terms import MOST_GAMES
from tdtool.forecast.title_record import is_knockout
from tdtool.review.library.heading import name_of
from tdtool.review.player_names import could_be_one

MOST_MATCHES = 300
# Two who also meet others at an event have played a match if they have games 1 to 3, or more, to themselves.
SURE_GAMES = 3
KNOCKOUT, TOURNAMENT = "of FIDE's knockouts", "of events that are no match of two players"
NAMELESS, TOO_LONG = "without two players' names", f"of pairs who have more than {MOST_GAMES}"
STRAY = "that no other game of the same two joins"

LeftOut = tuple[str, int, str]  # the event, its year and the reason


@dataclass
class Grouped:
    matches: list[Sheets] = field(default_factory=list)
    left_out: Counter[LeftOut] = field(default_factory=Counter)
    names: dict[LeftOut, set[str]] = field(default_factory=lambda: defaultdict(set))

    def leave_out(self, sheets: Sheets, reason: str) -> None:
        key = sheets[0].heading.event, sheets[0].year, reason
        self.left_out[key] += len(sheets)
        self.names[key].update(sheets[0].pair)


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
        alone = all(could_be_one(one, other) for names in met for one, other in pairwise(sorted(names)))
        if reason := _why_no_match(games, alone):
            grouped.leave_out(games, reason)
        else:
            parts += _apart(_once_each(games))
    if len(parts) > 4 * MOST_MATCHES:
        raise BadInput(f"The games hold more than {MOST_MATCHES} matches. Take fewer at a time.")
    _join(parts, grouped, only=len(occasions) == 1)
    return grouped


def _join(parts: list[Sheets], grouped: Grouped, *, only: bool) -> None:
    """One game is a match's first only if it stands by itself. Among others it is a board of a tournament."""
    # A tiebreak comes after every main part, and a part with game 1 before the others of its year.
    tiebreaks, matches = tiebreaks_among([part[0] for part in parts]), list[Sheets]()
    parts.sort(key=lambda part: (part[0] in tiebreaks, part[0].year, min(each.heading.round_numbers for each in part)))
    for part in parts:
        if match := next((each for each in reversed(matches) if belong_together(each, part)), None):
            match[:] = merged(match, part)
        else:
            matches.append(part)
    for match in sorted(matches, key=lambda each: (first_year(each), each[0].heading.day)):
        if len(match) == 1 and not only and not title_of(match):
            grouped.leave_out(match, STRAY)
        elif len(match) > MOST_GAMES:
            grouped.leave_out(match, TOO_LONG)
        else:
            grouped.matches.append(match)


def _why_no_match(games: Sheets, alone: bool) -> str:
    first = games[0]
    if not all(first.pair) or len(first.occasion[3]) == 1:
        return NAMELESS
    if is_knockout(first.heading.event, first.year) and not title_of(games):
        return KNOCKOUT
    if len(games) > 2 * MOST_GAMES:
        return TOO_LONG
    rounds = sorted(each.heading.round_numbers for each in games)
    in_a_row = rounds == [[*rounds[0][:-1], number + 1] for number in range(len(games))]
    return "" if alone or (in_a_row and len(games) >= SURE_GAMES) else TOURNAMENT


def _once_each(games: Sheets) -> Sheets:
    """Results without moves or rounds can be alike in everything, and still be two games."""
    kept: Sheets = []
    for game in games:
        if not ((game.moves or game.heading.round_numbers) and any(is_repeat(game, each) for each in kept)):
            kept.append(game)
    return kept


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
