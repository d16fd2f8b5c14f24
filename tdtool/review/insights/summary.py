"""All topics for one player, and the few sentences that lead them."""

from collections.abc import Iterable
from dataclasses import dataclass

from tdtool.review.insights.accuracies import by_colour, by_speed, drift
from tdtool.review.insights.clock import by_clock
from tdtool.review.insights.conversion import conversion
from tdtool.review.insights.own_game import OwnGame
from tdtool.review.insights.phases import by_phase
from tdtool.review.insights.repeated_moves import Checks, Unchecked, opening_moves, unchecked
from tdtool.review.insights.repertoire import by_move, by_opening
from tdtool.review.insights.topic import Claim, Topic

MOST_SENTENCES = 5


@dataclass(frozen=True)
class Insights:
    """`games` are in the order of play."""

    games: list[OwnGame]
    topics: dict[str, Topic]
    unchecked: list[Unchecked]

    @property
    def leading(self) -> list[tuple[Topic, Claim]]:
        """What can be changed comes before what can only be watched, and then what costs most."""
        proved = [(topic, claim) for topic in self.topics.values() for claim in topic.proved]
        return sorted(proved, key=lambda each: (each[1].use, -each[1].stake))[:MOST_SENTENCES]

    @property
    def sentences(self) -> list[str]:
        return [claim.sentence for _, claim in self.leading]

    def tells(self, topic: Topic) -> bool:
        return any(own is topic for own, _ in self.leading)


def insights_of(games: Iterable[OwnGame], checks: Checks | None = None) -> Insights:
    played = sorted(games, key=lambda game: (game.heading.order, game.id))
    early = opening_moves(played, checks or {})
    # One more topic would take its share from TOPIC_CHANCE.
    topics = [by_clock(played), by_move(early), by_opening(early)]
    topics += (ask(played) for ask in (conversion, by_phase, by_speed, by_colour, drift))
    return Insights(played, {topic.key: topic for topic in topics}, unchecked(played, checks or {}))
