"""The matches that the app knows: those imported or typed, and the tournaments' own."""

import datetime
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tdtool.actions.match_files import NamedFile
from tdtool.actions.match_intake import Intake, Receipt, short_digest
from tdtool.errors import Conflict, NotFound
from tdtool.forecast.backtest import Backtest, backtest
from tdtool.forecast.choices import Choices, as_chosen, typed_match
from tdtool.forecast.from_games import match_from
from tdtool.forecast.from_section import is_match, section_match
from tdtool.forecast.played_match import MatchGame, PlayedMatch
from tdtool.forecast.terms import check_results
from tdtool.store.events import EventStore, Stored
from tdtool.store.matches import HeldMatch, HeldSheet, MatchStore
from tdtool.tournament.model import Game, Section

OWN = "t-"  # begins the key of a tournament's match


@dataclass(frozen=True, slots=True)
class Kept:
    """A match has `sheets` from PGN, or is a tournament's section with `boards`, or has typed results alone."""

    key: str
    match: PlayedMatch
    choices: Choices
    sheets: Mapping[MatchGame, HeldSheet] = field(default_factory=dict)
    home: tuple[Stored, Section] | None = None
    boards: Mapping[MatchGame, Game] = field(default_factory=dict)

    @property
    def length_is_guessed(self) -> bool:
        """The last game in the files is then taken as the last."""
        return bool(self.sheets) and not (self.match.title or self.choices.games or self.choices.wins)


def key_of_section(stored: Stored, section: Section) -> str:
    return f"{OWN}{stored.id}-{section.id}"


class Matches:
    def __init__(self, data_folder: Path, events: EventStore) -> None:
        self._data_folder, self._events = data_folder, events
        self._lock = threading.RLock()
        self._store: MatchStore | None = None
        self._loaded: tuple[dict[str, HeldMatch], dict[str, Kept]] | None = None
        self._backtests: dict[tuple[object, ...], Backtest] = {}

    @property
    def store(self) -> MatchStore:
        """Opened on first use, so that a damaged file stops nothing but these pages."""
        with self._lock:
            self._store = self._store or MatchStore(self._data_folder)
            return self._store

    def close(self) -> None:
        if self._store:
            self._store.close()

    def all(self) -> list[Kept]:
        """The latest first."""
        own = (
            self._own(stored, each) for stored in self._events.all() for each in stored.event.sections if is_match(each)
        )
        kept = [*reversed(self._load()[1].values()), *own]
        return sorted(kept, key=lambda each: -(each.match.year or datetime.MAXYEAR))

    def get(self, key: str) -> Kept:
        if kept := self._load()[1].get(key) or next((each for each in self.all() if each.key == key), None):
            return kept
        raise NotFound("There is no such match. It may have been deleted.")

    def backtest(self, kept: Sequence[Kept]) -> Backtest:
        """The last one is remembered: it takes a fit for each match."""
        matches = [each.match for each in kept]
        key = tuple((each.games, each.ratings, each.terms, each.first_won) for each in matches)
        found = self._backtests.get(key) or backtest(matches)
        self._backtests = {key: found}
        return found

    def add_files(self, files: Iterable[NamedFile]) -> Receipt:
        """All or nothing. Games of a match that is kept already are added to it."""
        intake = Intake(files)
        with self._lock:
            self._put(intake.added_to({key: each for key, each in self._load()[0].items() if not key.startswith(OWN)}))
        return intake.receipt

    def keep(self, request_key: str, choices: Choices) -> str:
        """A typed match. The same request twice keeps one."""
        _check(typed_match(choices), choices)
        key = short_digest(request_key)
        with self._lock:
            if key not in self._load()[0]:
                self._put({key: HeldMatch(replace(choices, year=datetime.date.today().year))})
        return key

    def choose(self, key: str, choices: Choices) -> None:
        with self._lock:
            kept, held = self.get(key), self._load()[0].get(key)
            if kept.match.title:
                raise Conflict("A title match keeps the terms that it was played under.")
            choices = replace(choices, year=kept.choices.year)
            if kept.sheets or kept.home:
                choices = replace(choices, players=kept.choices.players)
            changed = HeldMatch(choices, held.games if held else [])
            if not kept.home:
                _check(_kept(key, changed).match, choices)
            self._put({key: changed})

    def remove(self, keys: Iterable[str]) -> None:
        """Their games' reviews stay."""
        with self._lock:
            self._loaded = None
            self.store.remove(keys)

    def _put(self, matches: Mapping[str, HeldMatch]) -> None:
        self._loaded = None
        self.store.put(matches)

    def _load(self) -> tuple[dict[str, HeldMatch], dict[str, Kept]]:
        with self._lock:
            if self._loaded is None:
                held = self.store.all()
                self._loaded = held, {key: _kept(key, each) for key, each in held.items() if not key.startswith(OWN)}
            return self._loaded

    def _own(self, stored: Stored, section: Section) -> Kept:
        """Its players, ratings, length and results are the tournament's."""
        key, (match, boards) = key_of_section(stored, section), section_match(stored.event, section)
        held = self._load()[0].get(key)
        choices = (
            replace(held.choices, ratings=(None, None), games=None, wins=None, results="")
            if held
            else Choices(match.players)
        )
        return Kept(key, as_chosen(match, choices), choices, home=(stored, section), boards=boards)


def _check(match: PlayedMatch, choices: Choices) -> None:
    """What is stored must have a page: no more games than it is long, and an end."""
    check_results(replace(match.terms, games=choices.games or match.terms.games), match.results)
    match.matchup.chance()


def _kept(key: str, held: HeldMatch) -> Kept:
    if not held.games:
        return Kept(key, typed_match(held.choices), held.choices)
    by_sheet = {each.sheet: each for each in held.games}
    match = as_chosen(match_from(list(by_sheet), held.choices.players), held.choices)
    sheets = {game: by_sheet[game.sheet] for game in (*match.games, *match.tiebreaks) if game.sheet}
    return Kept(key, match, held.choices, sheets)
