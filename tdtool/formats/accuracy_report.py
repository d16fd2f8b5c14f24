"""Accuracy by player and round."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from tdtool.formats.report import NAME, NO, RATING, Cell, Column, Report
from tdtool.review.boards import Place
from tdtool.tournament.model import Event, Section
from tdtool.tournament.notation import count_of

MEAN = Column("Mean", decimals=1, strong=True, hint="Of the player's reviewed games")
REVIEWED = Column("Reviewed", hint="The number of games in the mean")
CAUTION = (
    "Accuracy also depends on the opponent and on how sharp and how long the game was. It is no evidence of cheating."
)


@dataclass(frozen=True, slots=True)
class ReviewedGame:
    """`accuracies` are those of the game's White and Black, and None until its review is complete."""

    place: Place
    review: str
    accuracies: tuple[float | None, float | None] | None
    method: str  # the formula, and where the evaluations come from


@dataclass(frozen=True, slots=True)
class AccuracyTable:
    report: Report
    games: dict[tuple[int, int], ReviewedGame]  # by row and column
    methods: Counter[str]  # of the complete reviews


def accuracy_table(event: Event, section: Section, games: Sequence[ReviewedGame]) -> AccuracyTable:
    """A row for each player with a game, by pairing number. A second game in a round has a column of its own."""
    own: dict[int, dict[tuple[int, int], tuple[ReviewedGame, float | None]]] = defaultdict(dict)
    numbers = section.numbers()
    for game in games:
        number = game.place.board.seat.round
        for side, accuracy in zip(game.place.entries, game.accuracies or (None, None), strict=True):
            if side in numbers:
                own[side][number, sum(each == number for each, _ in own[side])] = game, accuracy
    slots = sorted({(each.number, 0) for each in section.rounds}.union(*own.values()))
    people, rows, cells = event.people_by_entry(), list[list[Cell]](), {}
    for entry in section.by_number():
        if played := own.get(entry.id):
            row: list[Cell] = [entry.number, people[entry.id].name, entry.rating]
            for slot in slots:
                if slot in played:
                    cells[len(rows), len(row)] = played[slot][0]
                row.append(played[slot][1] if slot in played else None)
            figures = [accuracy for _, accuracy in played.values() if accuracy is not None]
            rows.append([*row, fmean(figures) if figures else None, len(figures)])
    shown = {game.place.board.seat: game for game in cells.values()}.values()
    methods = Counter(game.method for game in shown if game.accuracies)
    rounds = [Column(f"R{number}" + (f" ({nth + 1})" if nth else ""), decimals=1) for number, nth in slots]
    legend = _legend(methods, len(shown) - methods.total())
    columns = [NO, NAME, RATING, *rounds, MEAN, REVIEWED]
    return AccuracyTable(Report("accuracy", "Accuracy", "Accuracy by round", columns, rows, legend), cells, methods)


def _legend(methods: Counter[str], unfinished: int) -> str:
    parts = ["Accuracy in percent. Mean: of the player's reviewed games, each counted once."]
    if len(methods) > 1:
        counted = "; ".join(f"{count_of(count, 'game')} by {method}" for method, count in methods.most_common())
        parts.append(f"The games were not all reviewed alike, so their figures do not compare exactly: {counted}.")
    else:
        parts += [f"By {method}." for method in methods]
    if unfinished:
        parts.append(f"Left out until the review is complete: {count_of(unfinished, 'game')}.")
    return " ".join([*parts, CAUTION])
