"""The finished games of a PGN file as scoresheets: players, ratings and result, with the moves left unplayed."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import IO

from tdtool.errors import BadInput
from tdtool.forecast.scoresheets import TIEBREAK, WHITES_POINTS, Scoresheet, with_forfeits
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.pgn.copies import heading_from
from tdtool.formats.pgn.event import NOT_PLAYED
from tdtool.formats.pgn.games import NO_GAME, one_line, result_of
from tdtool.formats.pgn.stream import parts_of
from tdtool.formats.pgn.text import GameText, split_games
from tdtool.formats.reading import located
from tdtool.review.game import UNFINISHED, is_known
from tdtool.review.library.heading import OUTCOMES

MOST_GAMES = 500_000
FORFEITS = ("+/-", "-/+", "-/-")
# Until both have moved, a game is not played (FIDE's rating regulations, 5.1).
LEAST_PLIES = 2


@dataclass
class SheetFile:
    """`texts` is filled only if it was asked for. The results of the `unfinished` mean nothing."""

    sheets: list[Scoresheet] = field(default_factory=list)
    texts: dict[Scoresheet, GameText] = field(default_factory=dict)
    unfinished: list[Scoresheet] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_scoresheets(file: IO[bytes], filename: str, *, texts: bool = False, most: int = MOST_GAMES) -> SheetFile:
    read, inquiry, kept = SheetFile(), Inquiry(), list[GameText]()
    with located(filename):
        for written in _games(file, inquiry):
            if len(read.sheets) + len(read.unfinished) >= most:
                raise BadInput(f"it holds more than {most:,} games. Split it into smaller files.", code="many_games")
            if sheet := scoresheet_of(written):
                read.sheets.append(sheet)
                kept += [written] * texts
            else:
                read.unfinished.append(sheet_from(written.tags, "0-0", "", False, ""))
        if not (read.sheets or read.unfinished):
            raise BadInput(f"it {NO_GAME}", code="no_game")
    read.sheets = with_forfeits(read.sheets)
    read.texts = dict(zip(read.sheets, kept, strict=texts))
    read.warnings = [f"{filename}: {each}" for each in inquiry.assumptions()]
    return read


def pgn_of(written: GameText) -> str:
    """The tags, the main line and its comments."""
    escaped = {tag: one_line(value).replace("\\", "\\\\").replace('"', '\\"') for tag, value in written.tags.items()}
    tags = (f'[{written.spellings[tag]} "{value}"]' for tag, value in escaped.items())
    moves = [*written.comments.get(0, ())]
    for ply, word in enumerate(written.words, start=1):
        moves += [word, *written.comments.get(ply, ())]
    return "\n".join([*tags, "", " ".join([*moves, written.ending or ""])])


def scoresheet_of(written: GameText) -> Scoresheet | None:
    """None while it has no result."""
    if (result := result_of(written)) == UNFINISHED:
        return None
    words = [each for each in written.words if each != result]
    moves = " ".join(word.rstrip("+#!?") for word in words) if len(words) >= LEAST_PLIES else ""
    remarks = "" if moves else " ".join([written.tags.get("termination", ""), *written.comments.get(0, ())])
    stage, round_name = (one_line(written.tags.get(tag, "")) for tag in ("stage", "round"))
    sheet = sheet_from(
        written.tags,
        result,
        moves and hashlib.blake2b(moves.encode(errors="replace"), digest_size=8).hexdigest(),
        result in FORFEITS,
        stage if is_known(stage) else "Tiebreak" * bool(TIEBREAK.search(round_name)),
    )
    return replace(sheet, forfeit=True) if NOT_PLAYED.search(remarks) and not sheet.is_drawn else sheet


def sheet_from(tags: Mapping[str, str], result: str, moves: str, forfeit: bool, stage: str) -> Scoresheet:
    points = WHITES_POINTS[result]
    usual = next(name for name, outcome in OUTCOMES.items() if outcome.whites_score == points[0])
    return Scoresheet(heading_from(tags, usual, ""), moves, forfeit, stage, None if sum(points) == 1 else points)


def _games(file: IO[bytes], inquiry: Inquiry) -> Iterator[GameText]:
    return (written for part in parts_of(file, inquiry) for written in split_games(part.text))
