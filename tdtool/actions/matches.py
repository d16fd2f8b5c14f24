"""The matches that the app knows: those imported or typed, and the tournaments' own."""

import datetime
import hashlib
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tdtool.actions.match_files import Collected, NamedFile, collect, left_out_of
from tdtool.errors import Conflict, NotFound
from tdtool.forecast.backtest import Backtest, backtest
from tdtool.forecast.choices import Choices, as_chosen, typed_match
from tdtool.forecast.from_games import match_from
from tdtool.forecast.from_section import is_match, section_match
from tdtool.forecast.grouping import Sheets, belong_together, first_year, group_matches, merged
from tdtool.forecast.played_match import MatchGame, PlayedMatch
from tdtool.forecast.scoresheets import Scoresheet, same_players
from tdtool.forecast.terms import check_results
from tdtool.formats.pgn.copies import HEADING_TAGS
from tdtool.formats.pgn.games import BadGame, read_game
from tdtool.formats.pgn.scoresheets import pgn_of
from tdtool.review.library.heading import OUTCOMES
from tdtool.store.events import EventStore, Stored
from tdtool.store.matches import HeldMatch, HeldSheet, MatchStore
from tdtool.store.reviews import line_id
from tdtool.tournament.model import Game, Section

OWN = "t-"  # begins the key of a tournament's match
RESULTS = {outcome: result for result, outcome in OUTCOMES.items()}


@dataclass(frozen=True, slots=True)
class Kept:
    """A match has `sheets` from PGN, or is a tournament's section with `boards`, or has typed results alone."""

    key: str
    match: PlayedMatch
    choices: Choices
    sheets: Mapping[MatchGame, HeldSheet] = field(default_factory=dict)
    home: tuple[Stored, Section] | None = None
    boards: Mapping[MatchGame, Game] = field(default_factory=dict)


@dataclass
class Receipt:
    keys: list[str] = field(default_factory=list)
    new_games: int = 0
    notes: list[str] = field(default_factory=list)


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
        collected = collect(files, texts=True)
        grouped = group_matches(collected.sheets)
        receipt = Receipt(notes=left_out_of(collected, grouped))
        fresh = {sheet: _held(sheet, collected, receipt) for sheets in grouped.matches for sheet in sheets}
        with self._lock:
            held = {key: each for key, each in self._load()[0].items() if not key.startswith(OWN)}
            for sheets in grouped.matches:
                key, before = next(((k, each) for k, each in held.items() if _continues(each, sheets)), None) or _new(
                    sheets
                )
                old = {each.sheet: each for each in before.games}
                games = [old.get(each) or fresh[each] for each in (merged(list(old), sheets) if old else sheets)]
                held[key] = replace(before, games=games)
                receipt.new_games += len(games) - len(old)
                receipt.keys += [key] * (key not in receipt.keys)
            self._put({key: held[key] for key in receipt.keys})
        return receipt

    def keep(self, request_key: str, choices: Choices) -> str:
        """A typed match. The same request twice keeps one."""
        typed_match(choices)
        key = _digest(request_key)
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
                match = _kept(key, changed).match
                check_results(replace(match.terms, games=choices.games or match.terms.games), match.results)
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


def _kept(key: str, held: HeldMatch) -> Kept:
    if not held.games:
        return Kept(key, typed_match(held.choices), held.choices)
    by_sheet = {each.sheet: each for each in held.games}
    match = as_chosen(match_from(list(by_sheet), held.choices.players), held.choices)
    sheets = {game: by_sheet[game.sheet] for game in (*match.games, *match.tiebreaks) if game.sheet}
    return Kept(key, match, held.choices, sheets)


def _continues(held: HeldMatch, sheets: Sheets) -> bool:
    if held.games:
        return belong_together([each.sheet for each in held.games], sheets)
    year = first_year(sheets)
    return same_players(held.choices.players, sheets[0].pair) and (not year or abs(year - held.choices.year) <= 1)


def _new(sheets: Sheets) -> tuple[str, HeldMatch]:
    match = match_from(sheets)
    key = match.title.key if match.title else _digest([(each.heading, each.moves) for each in sheets])
    return key, HeldMatch(Choices(match.players))


def _held(sheet: Scoresheet, collected: Collected, receipt: Receipt) -> HeldSheet:
    written, line = collected.texts[sheet], None
    if sheet.moves and not sheet.forfeit:
        read = read_game(1, written)
        if isinstance(read, BadGame):
            where = collected.where(sheet)
            receipt.notes.append(f"{where}: {read.error} The game counts in the score, and cannot be reviewed.")
        else:
            line = line_id(read.game)
    tags = {name: value for name, value in written.tags.items() if name in HEADING_TAGS}
    return HeldSheet(sheet, tags, RESULTS[sheet.heading.outcome], len(written.words), line, pgn_of(written))


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="replace")).hexdigest()[:10]
