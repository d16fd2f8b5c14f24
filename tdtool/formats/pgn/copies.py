"""A game's PGN as the library holds it, and making one of two copies."""

import re
from collections.abc import Mapping
from functools import lru_cache

from tdtool.formats.pgn.games import CLOCK, one_line
from tdtool.formats.pgn.review import write_game
from tdtool.formats.pgn.text import tag_value
from tdtool.formats.pgn.writer import tag_lines
from tdtool.review.game import Game, is_known
from tdtool.review.library.copies import Copy, Notes, digest_of, fullness
from tdtool.review.library.heading import OUTCOMES, Heading, day_of, heading_of, parts_of_day
from tdtool.review.library.positions import walk_of
from tdtool.review.library.speed import clock_seconds

HELD_TAG = re.compile(r'\s*\[(?P<tag>\w+) "(?P<value>(?:[^"\\]|\\.)*)"\]')
COMMENT = re.compile(r"(\{[^}]*\})")
HEADING_TAGS = {
    *("white", "black", "whiteelo", "blackelo", "event", "site", "link", "round", "timecontrol"),
    *("date", "utcdate", "time", "utctime", "starttime"),
}


def copy_of(game: Game) -> Copy:
    """Its result must be one of `OUTCOMES`."""
    pgn = write_game(game)
    comments = _comments(_taken_apart(pgn)[1])
    heading = heading_from({name.lower(): value for name, value in game.tags.items()}, game.result, comments)
    return Copy(heading, notes_in(comments), walk_of(game.start(), game.moves), pgn, explored=not game.chess960)


def merged(held_pgn: str, held_notes: Notes, copy: Copy) -> Copy:
    """One game from two copies: the tags held, filled in from the other, over the moves with the better notes."""
    (tags, moves), (more_tags, other_moves) = _taken_apart(held_pgn), _taken_apart(copy.pgn)
    spellings = {name.lower(): name for name in tags}
    for written, value in more_tags.items():
        name = spellings.setdefault(written.lower(), written)
        if _worth(name, value) > _worth(name, tags.get(name, "")):
            tags[name] = value
    moves = other_moves if copy.notes.adds_to(held_notes) else moves
    result = next(text for text, outcome in OUTCOMES.items() if outcome == copy.heading.outcome)
    heading = heading_from({name.lower(): value for name, value in tags.items()}, result, comments := _comments(moves))
    return Copy(heading, notes_in(comments), copy.walk, f"{tag_lines(tags)}\n{moves}", copy.explored)


def tags_of(pgn: str) -> dict[str, str]:
    """Of a game that the library holds."""
    return _taken_apart(pgn)[0]


def _taken_apart(pgn: str) -> tuple[dict[str, str], str]:
    tags, end = {}, 0
    while tag := HELD_TAG.match(pgn, end):
        tags[tag["tag"]], end = one_line(tag_value(tag)), tag.end()
    return tags, pgn[end:].lstrip()


def _comments(moves: str) -> str:
    return "".join(COMMENT.findall(moves))


def _worth(tag: str, value: str) -> tuple[bool, int]:
    tag, known = tag.lower(), bool(_known(value).strip("0"))
    if tag in ("white", "black"):
        return known, fullness(value)
    return known, sum(map(bool, parts_of_day(day_of(value)))) if tag == "date" else 0


def heading_from(tags: Mapping[str, str], result: str, comments: str) -> Heading:
    known = {name: text for name in HEADING_TAGS.intersection(tags) if (text := _known(tags[name]))}
    clock = CLOCK.search(comments) if comments else None
    return heading_of(known, OUTCOMES[result], clock_seconds(clock[1]) if clock else None)


@lru_cache(maxsize=16384)
def _known(value: str) -> str:
    text = one_line(value)
    return text if is_known(text) else ""


def notes_in(comments: str) -> Notes:
    clocks, evaluations = "[%clk" in comments, "[%eval" in comments
    return Notes(clocks, evaluations, digest_of("".join(comments.split()).encode()) if clocks or evaluations else 0)
