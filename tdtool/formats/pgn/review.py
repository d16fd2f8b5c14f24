"""A game as PGN. A reviewed one has evaluations, judgements as NAGs, and the better move as a variation."""

import textwrap
from collections.abc import Iterator

import chess

from tdtool.formats.pgn.writer import tag_lines
from tdtool.review.game import SIDES, Game, move_number
from tdtool.review.game_review import MoveReview, Review
from tdtool.review.source import Source
from tdtool.tournament.notation import rounded_text

NAGS = {"dubious": "$6", "mistake": "$2", "blunder": "$4"}
# The tags that every game has, in the order and with the unknown values of the PGN standard (section 8.1.1).
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
OUR_TAGS = {"fen", "setup", "variant", "annotator", "whiteaccuracy", "blackaccuracy"}
ENDINGS = ("1-0", "0-1", "1/2-1/2")
# Stands for a space at which a line must not break: other programs look for a command within one line.
GLUE = "\x00"


def write_annotated_pgn(game: Game, review: Review, source: Source) -> str:
    """With the evaluation of a set-up position too, so that the file can be reviewed again without an engine."""
    start = review.start_evaluation
    words = [f"{{ {_command('eval', start)} }}"] if start and _is_set_up(game) else []
    for move in review.moves:
        words += _move_words(move, game.clocks.get(move.ply))
    # The standard has no ending for an arbiter's 0-0 or ½-0. They stand in the Result tag.
    words += [game.result] if game.result in (*ENDINGS, "*") else []
    text = textwrap.fill(" ".join(words), 79, break_long_words=False, break_on_hyphens=False)
    return f"{tag_lines(_tags(game, review, source))}\n{text.replace(GLUE, ' ')}\n\n"


def write_game(game: Game) -> str:
    """The game as it was read: its tags, and its main line with the evaluations and clock times that came with it."""
    words = [_notes(game, 0), *(f"{move.numbered} {_notes(game, move.ply)}".strip() for move in game.played)]
    ending = game.result if game.result in ENDINGS else ""
    return f"{tag_lines(_own_tags(game))}\n{' '.join(filter(None, [*words, ending]))}\n\n"


def _notes(game: Game, ply: int) -> str:
    values = {"eval": game.annotations.get(ply), "clk": game.clocks.get(ply)}
    commands = " ".join(f"[%{name} {value}]" for name, value in values.items() if value is not None)
    return commands and f"{{ {commands} }}"


def _own_tags(game: Game) -> dict[str, object]:
    known = OUR_TAGS | {name.lower() for name in ROSTER}
    tags: dict[str, object] = {name: game.tag(name) or unknown for name, unknown in ROSTER.items()}
    tags |= {"White": game.white or "?", "Black": game.black or "?", "Result": game.result}
    tags |= {name: value for name, value in game.tags.items() if name.lower() not in known}
    if _is_set_up(game):
        tags |= {"Variant": game.chess960 and "Chess960", "SetUp": "1", "FEN": game.start_fen}
    return tags


def _tags(game: Game, review: Review, source: Source) -> dict[str, object]:
    tags = _own_tags(game)
    tags["Annotator"] = f"tdtool, formula {review.formula} version {review.formula_version}, from {source}"
    for name, player in (("WhiteAccuracy", review.white), ("BlackAccuracy", review.black)):
        tags[name] = None if player.accuracy is None else rounded_text(player.accuracy, 1)
    return tags


def _is_set_up(game: Game) -> bool:
    return game.chess960 or game.start_fen != chess.STARTING_FEN


def _move_words(move: MoveReview, clock: str | None) -> Iterator[str]:
    yield move.numbered.replace(" ", GLUE)
    if move.judgement:
        yield NAGS[move.judgement]
    evaluated = move.evaluation and not move.provisional and not move.san.endswith("#")
    comment = [evaluated and _command("eval", move.evaluation), clock and _command("clk", clock), _verdict(move)]
    if any(comment):
        yield f"{{{GLUE}{' '.join(part for part in comment if part)}{GLUE}}}"
    if move.judgement and move.best and move.best[0].uci != move.uci:
        yield f"({GLUE}{_variation(move)}{GLUE})"


def _verdict(move: MoveReview) -> str:
    if not move.judgement or move.cost is None:
        return ""
    verdict = f"{move.judgement.capitalize()}, cost {rounded_text(move.cost, 1)}."
    if move.turning_point:
        return f"{verdict} Turning point{': a missed win' if move.missed_win else ''}."
    return f"{verdict} A deeper search disagrees." if move.check else verdict


def _variation(move: MoveReview) -> str:
    best, turn, number, words = move.best[0], SIDES[move.side], move.number, []
    for place, san in enumerate(best.line):
        words.append(f"{move_number(number, turn)}{GLUE}{san}" if turn == chess.WHITE or not place else san)
        number, turn = number + (turn == chess.BLACK), not turn
    return " ".join(words)


def _command(name: str, value: str | None) -> str:
    return f"[%{name}{GLUE}{value}]"
