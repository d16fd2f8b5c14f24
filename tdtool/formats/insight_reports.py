"""A player's insights as tables, and what each topic says of itself."""

from collections.abc import Iterable
from dataclasses import dataclass

from tdtool.formats.opening_reports import unknown_text
from tdtool.formats.report import Cell, Column, Report
from tdtool.review.accuracy import LEAST_COSTS, WINNING
from tdtool.review.insights.accuracies import DRIFT_GAMES
from tdtool.review.insights.outline import ENDGAME_PIECES, OPENING_MOVES
from tdtool.review.insights.repeated_moves import COSTLY
from tdtool.review.insights.summary import Insights
from tdtool.review.insights.topic import Case, Group, Topic
from tdtool.tournament.notation import many

CAUTION = "Accuracy depends on the opponent and on the kind of game. It is not a rating, and no evidence of cheating."
COLUMNS = {
    "games": Column("Games"),
    "moves": Column("Moves"),
    "blunders": Column("Blunders"),
    "blunder_rate": Column("Blunder %", decimals=1, hint="Blunders in 100 moves"),
    "seconds_a_move": Column("Seconds a move", decimals=1, hint="Seconds spent on a move, with the increment counted"),
    "accuracy": Column("Accuracy", decimals=1),
    "opponents": Column("Opponents", decimals=1, hint="The same figure for your opponents in these games"),
    "score": Column("Score %", decimals=1),
    "cost": Column("Cost", decimals=1, hint="The win% that you gave up, on average"),
    **{ending: Column(ending.capitalize()) for ending in ("won", "drawn", "lost")},
    "rate": Column("Share %", decimals=1),
}


@dataclass(frozen=True)
class Layout:
    """`name` fits a sheet's tab. `charted` is the key of the main figure."""

    name: str
    title: str
    rows: str
    charted: str
    axis: str
    legend: str = ""


LAYOUTS = {
    "by_clock": Layout(
        *("Clock", "Blunders by time left", "Time left", "blunder_rate", "Blunders in 100 moves"),
        f"The time is what you had when your turn began. A blunder costs {LEAST_COSTS['blunder']} points of win% or "
        "more. A sentence compares moves at the same time control.",
    ),
    "by_move": Layout(
        *("Opening moves", "Opening moves that you repeat", "Move", "cost", "Win% given up each time"),
        f"Moves among your first {OPENING_MOVES} that you have played twice or more, and that usually cost "
        f"{COSTLY:g} points of win% or more. Transpositions count as one position. What the engine finds is first "
        "checked by a deeper search.",
    ),
    "by_opening": Layout(
        *("Openings", "Openings", "Opening", "cost", f"Win% given up in the first {OPENING_MOVES} moves"),
        f"Cost is the win% that your own first {OPENING_MOVES} moves gave up, in an average game.",
    ),
    "conversion": Layout(
        *("Conversion", "Winning and lost positions", "Position", "rate", "Share of those games"),
        f"A position is winning with {WINNING}% or more for the side to move. A draw saves a lost one.",
    ),
    "by_phase": Layout(
        *("Phases", "Accuracy by phase", "Phase", "accuracy", "Accuracy"),
        f"The opening is the first {OPENING_MOVES} moves. The endgame has at most {ENDGAME_PIECES} pieces besides "
        "kings and pawns.",
    ),
    "by_speed": Layout("Time controls", "Accuracy by time control", "Time control", "accuracy", "Accuracy"),
    "by_colour": Layout("Colours", "Accuracy by colour", "Colour", "accuracy", "Accuracy"),
    "drift": Layout("Drift", f"Your last {DRIFT_GAMES} games", "Period", "accuracy", "Accuracy"),
}


def topic_report(topic: Topic, most_rows: int | None = None) -> Report:
    layout = LAYOUTS[topic.key]
    keys = [key for key in (topic.groups[0].figures if topic.groups else ["games"]) if key in COLUMNS]
    columns = [Column(layout.rows, "left", wraps=True), *(COLUMNS[key] for key in keys)]
    rows: list[list[Cell]] = [
        [group.label, *(group.figures[key] for key in keys)] for group in topic.groups[:most_rows]
    ]
    legend = " ".join(filter(None, [layout.legend, unknown_text(topic.left_out)]))
    return Report("table", layout.name, layout.title, columns, rows, legend)


def verdict_text(topic: Topic) -> str:
    """The topic's sentences, or why it has none."""
    if topic.proved:
        return " ".join(claim.sentence for claim in topic.proved)
    if not (need := topic.need):
        return f"Nothing stands out in {many(topic.games, 'game')}."
    more = " ".join(filter(None, [many(need.games, "more game"), need.kind]))
    if need.if_it_holds:
        return f"The difference may be chance. If it holds, about {more} would show that."
    return f"Needs {more}."


def worst_first(groups: Iterable[Group]) -> list[Case]:
    """Each game once."""
    cases: dict[int, Case] = {}
    for case in sorted((case for group in groups for case in group.cases), key=lambda case: -case.weight):
        cases.setdefault(case.game.id, case)
    return list(cases.values())


def insight_reports(insights: Insights, basis: str) -> list[Report]:
    """The sentences, each topic, and the games."""
    rows: list[list[Cell]] = [[LAYOUTS[topic.key].title, claim.sentence] for topic, claim in insights.leading]
    rows += [
        [LAYOUTS[key].title, verdict_text(topic)] for key, topic in insights.topics.items() if not insights.tells(topic)
    ]
    columns = [Column("Topic", "left"), Column("What the games show", "left")]
    summary = Report("table", "Insights", "Insights", columns, rows, f"{basis} {CAUTION}")
    return [summary, *map(topic_report, insights.topics.values()), _games_report(insights)]


def _games_report(insights: Insights) -> Report:
    texts = (Column(heading, "left") for heading in ("Date", "White", "Black", "Event", "Time control", "Opening"))
    columns = [*texts, Column("Your colour", "left"), Column("Outcome", "left"), COLUMNS["accuracy"]]
    rows: list[list[Cell]] = [
        [
            *(game.heading.date_text, game.heading.white, game.heading.black, game.heading.event),
            str(game.heading.speed) if game.heading.speed else None,
            game.outline.opening.name if game.outline.opening else None,
            *(game.colour, game.ending, game.accuracy),
        ]
        for game in reversed(insights.games)
    ]
    return Report("table", "Games", "The games", columns, rows, CAUTION)
