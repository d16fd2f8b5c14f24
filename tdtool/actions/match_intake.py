"""Putting the matches of some files beside those that are kept."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from tdtool.actions.match_files import NamedFile, collect, left_out_of
from tdtool.forecast.choices import Choices
from tdtool.forecast.from_games import match_from
from tdtool.forecast.grouping import group_matches
from tdtool.forecast.joining import Sheets, belong_together, is_numbered, merged
from tdtool.forecast.scoresheets import Scoresheet, same_players
from tdtool.forecast.terms import MOST_GAMES, read_results
from tdtool.formats.pgn.copies import HEADING_TAGS
from tdtool.formats.pgn.games import BadGame, read_game, result_of
from tdtool.formats.pgn.scoresheets import pgn_of
from tdtool.store.matches import HeldMatch, HeldSheet
from tdtool.store.reviews import line_id
from tdtool.tournament.notation import many


@dataclass
class Receipt:
    keys: list[str] = field(default_factory=list)
    new_games: int = 0
    notes: list[str] = field(default_factory=list)


def short_digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="replace")).hexdigest()[:10]


class Intake:
    """The files are read, and their moves checked, before anything is stored."""

    def __init__(self, files: Iterable[NamedFile]) -> None:
        self._collected = collect(files, texts=True)
        grouped = group_matches(self._collected.sheets)
        self.receipt, self._matches = Receipt(notes=left_out_of(self._collected, grouped)), grouped.matches
        self._fresh = {sheet: self._held(sheet) for sheets in grouped.matches for sheet in sheets}

    def added_to(self, kept: Mapping[str, HeldMatch]) -> dict[str, HeldMatch]:
        """The matches that are new or changed."""
        held = dict(kept)
        for sheets in self._matches:
            key = next((key for key in reversed(held) if self._continues(held[key], sheets)), None) or _new_key(sheets)
            before = held.get(key) or HeldMatch(Choices(match_from(sheets).players))
            old = {each.sheet: each for each in before.games}
            games = merged(list(old), sheets)
            if len(games) > MOST_GAMES:
                self.receipt.notes.append(f"Left out: {many(len(sheets), 'game')} that would make a match too long.")
                continue
            choices = before.choices
            if not (choices.games or choices.wins):
                choices = replace(choices, games=self._planned(games))
            held[key] = HeldMatch(choices, [old.get(each) or self._fresh[each] for each in games])
            self.receipt.new_games += len(games) - len(old)
            self.receipt.keys += [key] * (key not in self.receipt.keys)
        return {key: held[key] for key in self.receipt.keys}

    def _continues(self, held: HeldMatch, sheets: Sheets) -> bool:
        """A typed match takes only games of its time that agree with what was typed."""
        if held.games:
            return belong_together([each.sheet for each in held.games], sheets)
        choices = held.choices
        if not same_players(choices.players, sheets[0].pair):
            return False
        found, typed = match_from(sheets, choices.players), read_results(choices.results)
        agrees = all(own in (None, other) for own, other in zip(found.results, typed, strict=False))
        placed = (is_numbered(sheets) or len(sheets) >= len(typed)) and len(found.results) <= (
            choices.games or MOST_GAMES
        )
        # A match that is kept in January may have begun in November.
        in_time = all(
            not each.year or 0 <= each.heading.day - (choices.year - 1) * 10_000 - 1100 < 20_000 for each in sheets
        )
        if not (fits := agrees and placed and in_time and not found.title):
            names = " – ".join(choices.players)
            self.receipt.notes.append(f"The games of {names} do not fit the match that you typed, and were kept apart.")
        return fits

    def _planned(self, games: Sheets) -> int | None:
        """The length of a match whose file lists games that are still to come."""
        occasions = {each.occasion for each in games}
        rounds = (each.heading.round_numbers[:1] for each in self._collected.unfinished if each.occasion in occasions)
        return max((number for each in rounds for number in each if len(games) < number <= MOST_GAMES), default=None)

    def _held(self, sheet: Scoresheet) -> HeldSheet:
        written, line = self._collected.texts[sheet], None
        if sheet.moves and not sheet.forfeit:
            read = read_game(1, written)
            if isinstance(read, BadGame):
                where = self._collected.where(sheet)
                self.receipt.notes.append(
                    f"{where}: {read.error} The game counts in the score, and cannot be reviewed."
                )
            else:
                line = line_id(read.game)
        tags = {name: value for name, value in written.tags.items() if name in HEADING_TAGS}
        return HeldSheet(sheet, tags, result_of(written), len(written.words), line, pgn_of(written))


def _new_key(sheets: Sheets) -> str:
    title = match_from(sheets).title
    return title.key if title else short_digest([(each.heading, each.moves) for each in sheets])
