"""A deed is one thing that a director does. It looks at a page, and chooses a request to send from it."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from tdtool.tournament.model import Event, Game, Round, Section
from tdtool.tournament.notation import parse_result
from tdtool.tournament.results import Outcome, Result

USUAL = [parse_result(text) for text in ("1-0", "0-1", "½-½")]
UNUSUAL = [
    Result(Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS),
    Result(Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN),
    Result(Outcome.FORFEIT_LOSS, Outcome.FORFEIT_LOSS),
    Result(Outcome.LOSS, Outcome.LOSS),
    Result(Outcome.DRAW, Outcome.LOSS),
    Result(Outcome.LOSS, Outcome.DRAW),
    *(replace(each, rated=False) for each in USUAL),
]


class NothingToDo(Exception):
    """The page offers nothing for this deed."""


@dataclass(frozen=True)
class Seat:
    """A game, and where it is."""

    section: Section
    round: Round
    game: Game

    @property
    def address(self):
        return self.section.id, self.game.id

    @property
    def players(self):
        return {self.game.white, self.game.black}


def seats_of(event):
    return [Seat(section, each, game) for section in event.sections for each in section.rounds for game in each.games]


@dataclass(frozen=True)
class Request:
    """A call of the action layer, and what it is meant to do to results. Any other result has to stay."""

    send: Callable  # takes the store and a ticket
    enters: Mapping[int, Result | None] = field(default_factory=dict)  # by game
    gives_up: Callable[[Seat], bool] = lambda _: False  # whether a game's result may go, or change
    brings: Callable[[Seat], bool] = lambda _: False  # whether a game may come to have a result
    by_engine: bool = False
    undoes: int | None = None
    restores: Event | None = None

    def that(self, **effects):
        return replace(self, **effects)


def ask(action, *arguments, **options):
    return Request(lambda store, ticket: action(store, ticket, *arguments, **options))


def badge_of(person):
    """The end of a name, which no deed changes. Ids do not tell people apart: tdtool uses them again."""
    return person.name.split()[-1]


def is_forfeit(seat):
    return not seat.game.result.played


@dataclass(frozen=True)
class Page:
    """The tournament as the director sees it, which may be as it was a while ago."""

    event: Event
    dice: random.Random
    history: list  # the newest change first
    next_to_undo: Callable
    backups: Mapping[str, Event]

    def one(self, choices):
        return self.some(choices, 1)[0]

    def some(self, choices, number):
        choices = list(choices)
        if len(choices) < number:
            raise NothingToDo
        return self.dice.sample(choices, number)

    def chance(self, share):
        return self.dice.random() < share

    def mostly(self, choices, fitting):
        """Now and then one that does not fit, so that the guards are tried too."""
        return self.one(choices if self.chance(0.1) else filter(fitting, choices))

    def section(self, fitting=lambda _: True):
        return self.mostly(self.event.sections, fitting)

    def player(self, fitting=lambda _section, _entry: True):
        """The ids of a section and of one of its entries."""
        players = [(section, entry) for section in self.event.sections for entry in section.entries]
        section, entry = self.mostly(players, lambda each: fitting(*each))
        return section.id, entry.id

    def seat(self, fitting=lambda _: True):
        return self.mostly(seats_of(self.event), fitting)

    def round(self, fitting=lambda _: True):
        """A section and one of its rounds, which is mostly the latest."""
        section = self.one(each for each in self.event.sections if each.rounds and fitting(each))
        return section, section.rounds[-1] if self.chance(0.7) else self.one(section.rounds)

    def round_near(self, section):
        return max(1, section.next_round + self.one([-2, -1, 0, 0, 0, 1, 2]))

    def result(self):
        return self.one(USUAL if self.chance(0.8) else UNUSUAL)

    def name(self, badge=None):
        first = self.one(["Ann", "Bo", "Çağla", "Dmitrij", "Éva", "Li"])
        return f"Madeup, {first} {badge or self.dice.randrange(10_000)}"

    def rating(self):
        return "" if self.chance(0.15) else str(self.dice.randrange(1000, 2400, 50))

    def club(self):
        return f"Made-up {self.one(['Rooks', 'Kings', 'Pawns', 'Knights', 'Queens'])}"

    def newcomer(self):
        return {"name": self.name(), "rating": self.rating(), "club": self.club()}


@dataclass(frozen=True)
class Deed:
    name: str
    choose: Callable[[Page], Request]
    weight: float
    early: bool  # its best chance is in an event's first steps
    home: str  # a kind of event that has room for it


DEEDS = {}


def deed(weight=1, *, early=False, home="dutch"):
    def register(choose):
        DEEDS[choose.__name__] = Deed(choose.__name__, choose, weight, early, home)
        return choose

    return register
