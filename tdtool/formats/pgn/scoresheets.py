"""The finished games of a PGN file as scoresheets: players, ratings and result, with the moves left unplayed."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import IO

from tdtool.errors import BadInput
from tdtool.forecast.scoresheets import Scoresheet
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.pgn.copies import heading_from
from tdtool.formats.pgn.event import NOT_PLAYED
from tdtool.formats.pgn.games import NO_GAME, one_line, result_of
from tdtool.formats.pgn.stream import parts_of
from tdtool.formats.pgn.text import GameText, split_games
from tdtool.formats.reading import located
from tdtool.review.game import is_known
from tdtool.review.library.heading import OUTCOMES

MOST_GAMES = 500_000
FORFEITS = {"+/-": "1-0", "-/+": "0-1"}
# Until both have moved, a game is not played (FIDE's rating regulations, 5.1).
LEAST_PLIES = 2


@dataclass
class SheetFile:
    """`texts` is filled only if it was asked for. `no_result` counts unfinished games, and rulings such as 0–0."""

    sheets: list[Scoresheet] = field(default_factory=list)
    texts: dict[Scoresheet, GameText] = field(default_factory=dict)
    no_result: int = 0
    warnings: list[str] = field(default_factory=list)


def read_scoresheets(file: IO[bytes], filename: str, *, texts: bool = False, most: int = MOST_GAMES) -> SheetFile:
    """A win without moves is a forfeit, unless the file is mostly results without moves."""
    read, inquiry, kept = SheetFile(), Inquiry(), list[GameText]()
    with located(filename):
        for written in _games(file, inquiry):
            if len(read.sheets) + read.no_result >= most:
                raise BadInput(f"it holds more than {most:,} games. Split it into smaller files.", code="many_games")
            if sheet := scoresheet_of(written):
                read.sheets.append(sheet)
                kept += [written] * texts
            else:
                read.no_result += 1
        if not (read.sheets or read.no_result):
            raise BadInput(f"it {NO_GAME}", code="no_game")
    if 2 * sum(not each.moves for each in read.sheets) < len(read.sheets):
        read.sheets = [each if each.moves or _is_drawn(each) else replace(each, forfeit=True) for each in read.sheets]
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
    result = result_of(written)
    if FORFEITS.get(result, result) not in OUTCOMES:
        return None
    moves = " ".join(word.rstrip("+#!?") for word in written.words) if len(written.words) >= LEAST_PLIES else ""
    remarks = "" if moves else " ".join([written.tags.get("termination", ""), *written.comments.get(0, ())])
    stage = one_line(written.tags.get("stage", ""))
    sheet = Scoresheet(
        heading_from(written.tags, FORFEITS.get(result, result), ""),
        moves and hashlib.blake2b(moves.encode(errors="replace"), digest_size=8).hexdigest(),
        result in FORFEITS,
        stage if is_known(stage) else "",
    )
    return replace(sheet, forfeit=True) if NOT_PLAYED.search(remarks) and not _is_drawn(sheet) else sheet


def _games(file: IO[bytes], inquiry: Inquiry) -> Iterator[GameText]:
    return (written for part in parts_of(file, inquiry) for written in split_games(part.text))


def _is_drawn(sheet: Scoresheet) -> bool:
    return sheet.heading.outcome.whites_score == 0.5
