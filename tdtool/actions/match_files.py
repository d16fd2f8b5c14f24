"""Reading PGN files for their matches, or for a fit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from tdtool.errors import BadInput
from tdtool.forecast.from_games import match_from
from tdtool.forecast.grouping import Grouped, LeftOut, group_matches
from tdtool.forecast.played_match import PlayedMatch
from tdtool.forecast.sample import Sample, sample_of
from tdtool.forecast.scoresheets import Scoresheet
from tdtool.formats.pgn.scoresheets import MOST_GAMES, read_scoresheets
from tdtool.formats.pgn.text import GameText
from tdtool.tournament.notation import listing, many

MOST_WITH_MOVES, MOST_NAMES = 20_000, 3

NamedFile = tuple[str, IO[bytes]]


@dataclass
class Collected:
    sheets: list[Scoresheet] = field(default_factory=list)
    texts: dict[Scoresheet, GameText] = field(default_factory=dict)
    origins: dict[Scoresheet, str] = field(default_factory=dict)  # beside each text, its file
    unfinished: list[Scoresheet] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def where(self, sheet: Scoresheet) -> str:
        return f"{self.origins[sheet]}, round {sheet.heading.round or '?'} ({' – '.join(sheet.pair)})"


def opened(paths: Sequence[Path]) -> Iterator[NamedFile]:
    """A folder stands for its PGN files, because Windows does not expand *.pgn. Each file is read once."""
    files = {each.resolve(): each for path in paths for each in _files_in(path)}
    for path in files.values():
        try:
            with path.open("rb") as file:
                yield str(path), file
        except OSError as error:
            raise BadInput(f"{path}: it cannot be read ({error.strerror}).") from error


def collect(files: Iterable[NamedFile], *, texts: bool = False) -> Collected:
    found, most = Collected(), MOST_WITH_MOVES if texts else MOST_GAMES
    for name, file in files:
        read = read_scoresheets(file, name, texts=texts, most=most)
        found.sheets += read.sheets
        found.texts |= read.texts
        found.origins |= dict.fromkeys(read.texts, name)
        found.unfinished += read.unfinished
        found.warnings += read.warnings
        if len(found.sheets) > most:
            raise BadInput(f"The files hold more than {most:,} games. Take fewer at a time.", code="many_games")
    return found


def matches_in(collected: Collected) -> tuple[list[PlayedMatch], list[str]]:
    """Also what was left out."""
    grouped = group_matches(collected.sheets)
    return [match_from(each) for each in grouped.matches], left_out_of(collected, grouped)


def title_matches_in(collected: Collected) -> list[PlayedMatch]:
    if matches := [each for each in matches_in(collected)[0] if each.title]:
        return matches
    raise BadInput("The games hold no match for the world title.")


def sample_in(collected: Collected, *, titles: bool) -> Sample:
    """The games as they are tagged, or with `titles` the title matches' as the record has them."""
    if not titles:
        sample = sample_of(collected.sheets)
    else:
        matches = title_matches_in(collected)
        sample = sample_of([game.sheet for each in matches for game in (*each.games, *each.tiebreaks) if game.sheet])
        sample.left_out["others"] = len(collected.sheets) - len(sample.games) - sample.left_out.total()
        sample.games[:] = [game for each in matches for _, game in each.rated_games()]
        collected.warnings += (f"{each.heading}: {' '.join(each.differences)}" for each in matches if each.differences)
    sample.left_out["no_result"] += len(collected.unfinished)
    return sample


def left_out_of(collected: Collected, grouped: Grouped) -> list[str]:
    def named(key: LeftOut) -> str:
        """With few players, a misspelt name is the likely cause."""
        (event, year, _), names = key, sorted(filter(None, grouped.names[key]))
        about = [*[str(year)] * bool(year), *[" / ".join(names)] * (0 < len(names) <= MOST_NAMES)]
        return (event or "unnamed") + f" ({': '.join(about)})" * bool(about)

    notes = []
    for reason in dict.fromkeys(reason for _, _, reason in grouped.left_out):
        own = sorted((key for key in grouped.left_out if key[2] == reason), key=lambda key: (key[1], key[0]))
        count = sum(grouped.left_out[key] for key in own)
        notes.append(f"Left out: {many(count, 'game')} {reason}: {listing(map(named, own))}.")
    if collected.unfinished:
        notes.append(f"Left out: {many(len(collected.unfinished), 'game')} without a result.")
    return [*collected.warnings, *notes]


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if files := sorted(each for each in path.iterdir() if each.suffix.lower() == ".pgn"):
        return files
    raise BadInput(f"{path}: the folder holds no PGN file.")
