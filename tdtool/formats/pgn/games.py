"""Reading games for review from PGN: the players, the main line and its `[%eval]` comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import chess

from tdtool.errors import BadInput
from tdtool.formats.containers.archives import unpacked
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.pgn.text import PLAIN_SIGNS, RESULTS, GameText, pgn_text_of, split_games
from tdtool.formats.reading import located
from tdtool.review.evaluation import Centipawns, Evaluation, Mate
from tdtool.review.game import UNFINISHED, Game, move_number

# Several times the longest game that people have played.
MAX_PLIES = 2000
MAX_TAGS = 100
# Of a file that is read whole before a page answers.
MAX_GAMES = 2000
NO_GAME = "holds no game in PGN. A game looks like this: 1. e4 e5 2. Nf3 Nc6 1-0"

STANDARD = {"", "standard", "chess", "normal", "classical", "fromposition"}
CHESS960 = {"chess960", "fischerandom", "fischerrandom", "freestyle"}
# Results that only an arbiter gives. They are in the Result tag; some programs end the moves with them too.
RULINGS = {"0-0", "½-0", "0-½", "1/2-0", "0-1/2", "+/-", "-/+", "-/-"}

EVAL = re.compile(r"\[%eval\s([^\[\]]*)\]")
CLOCK = re.compile(r"\[%clk\s+([\d:.]{1,16})\s*\]")
EVAL_VALUE = re.compile(r"(?:#(?P<mate>[+-]?\d{1,4})|(?P<pawns>[+-]?(?:\d{1,6}\.?|\d{0,6}\.\d+)))(?:,\d+)?")
WHOLE_WITH_DEPTH = re.compile(r"[+-]?\d+,\d+")
SIGNS_AFTER_A_MOVE = re.compile(r"(?<=\w)\W+\Z")


@dataclass(frozen=True)
class ReadGame:
    """`number` is the game's place in the file, from 1."""

    number: int
    title: str
    game: Game
    warnings: list[str]


@dataclass(frozen=True)
class BadGame:
    number: int
    title: str
    error: BadInput


def read_games(text: str) -> Iterator[ReadGame | BadGame]:
    """Every game of the text in order, so that a bad one does not stop the rest."""
    return (read_game(number, written) for number, written in enumerate(split_games(text), start=1))


def read_game(number: int, written: GameText) -> ReadGame | BadGame:
    white, black = _name(written, "white"), _name(written, "black")
    title = f"Game {number}" + (f" ({white or '?'} – {black or '?'})" if white or black else "")
    try:
        start = _start(written)
        moves = _moves(written, start.copy())
    except BadInput as error:
        return BadGame(number, title, error)
    return ReadGame(number, title, *_game(written, start, moves))


def read_legal_part(written: GameText) -> tuple[Game, BadInput | None]:
    """The game up to its first fault, and that fault. If even its start is refused, it has the usual one."""
    start, board, fault = chess.Board(), chess.Board(), None
    try:
        start = _start(written)
        board = start.copy()
        _moves(written, board)
    except BadInput as error:
        fault = error
    return _game(written, start, tuple(board.move_stack))[0], fault


def read_pgn_file(data: bytes, filename: str, most_games: int | None = None) -> Iterator[ReadGame | BadGame]:
    """The games of a file. One that is no text, holds no game or holds too many is refused at once."""
    with located(filename):
        text = pgn_text_of(unpacked(data, filename), inquiry := Inquiry())
        count = sum(1 for _ in islice(split_games(text), (most_games or 0) + 1))
        if not count:
            raise BadInput(f"it {NO_GAME}", code="no_game")
        if most_games and count > most_games:
            raise BadInput(f"it holds more than {most_games:,} games. Split it into smaller files.", code="many_games")
    return _with_warnings(read_games(text), inquiry.assumptions())


def _with_warnings(games: Iterator[ReadGame | BadGame], warnings: list[str]) -> Iterator[ReadGame | BadGame]:
    """What was assumed about the whole file is said once, with its first game."""
    for game in games:
        if warnings and isinstance(game, ReadGame):
            game, warnings = replace(game, warnings=[*warnings, *game.warnings]), []
        yield game


def read_one_game(text: str) -> ReadGame:
    games = read_games(text)
    first = next(games, None)
    if first is None:
        raise BadInput(f"The text {NO_GAME}", code="no_game")
    if isinstance(first, BadGame):
        raise first.error
    if next(games, None):
        raise BadInput("The PGN holds more than one game. Send one at a time.", code="many_games")
    return first


def read_moves(text: str, board: chess.Board | None = None) -> tuple[chess.Move, ...]:
    """A line from the usual start, with or without its numbers. After a fault, `board` has the moves before it."""
    # The tag keeps a mistyped first move from being passed over as a title.
    return _moves(next(split_games(f'[Event "?"] {text.replace(",", " ")}')), board or chess.Board())


def _game(written: GameText, start: chess.Board, moves: tuple[chess.Move, ...]) -> tuple[Game, list[str]]:
    annotations, warnings = _annotations(written)
    game = Game(
        white=_name(written, "white"),
        black=_name(written, "black"),
        result=result_of(written),
        moves=moves,
        start_fen=start.fen(),
        chess960=start.chess960,
        annotations=annotations,
        clocks=_last_after_each_move(written, CLOCK),
        tags={written.spellings[tag]: one_line(value) for tag, value in islice(written.tags.items(), MAX_TAGS)},
    )
    return game, warnings


def _name(written: GameText, side: str) -> str | None:
    name = one_line(written.tags.get(side, ""))
    return None if name in ("", "?") else name


def one_line(value: str) -> str:
    # Tags are printed, and a terminal obeys control characters.
    value = value[:1000]
    return " ".join((value if value.isprintable() else "".join(c if c.isprintable() else " " for c in value)).split())


def result_of(written: GameText) -> str:
    """Unfinished if either the tag or the end of the moves says so, or if neither gives a result."""
    tag = written.tags.get("result", "").translate(PLAIN_SIGNS).replace(" ", "")
    if UNFINISHED in (tag, written.ending):
        return UNFINISHED
    return tag if tag in RULINGS else RESULTS.get(tag) or written.ending or UNFINISHED


def _start(written: GameText) -> chess.Board:
    named = one_line(written.tags.get("variant", ""))[:60]
    variant = re.sub(r"[\s_?-]", "", named.lower())
    if variant not in STANDARD | CHESS960:
        raise BadInput(f"The variant “{named}” cannot be reviewed; standard chess and Chess960 can.", code="variant")
    fen = one_line(written.tags.get("fen", ""))[:120] or chess.STARTING_FEN
    try:
        board = chess.Board(fen, chess960=variant in CHESS960)
    except ValueError as error:
        raise BadInput(f"The FEN tag “{fen}” is not a position.", code="illegal_position") from error
    # Position editors leave "KQkq" and an en passant square standing whatever is on the board.
    board.castling_rights = board.clean_castling_rights()
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    # Stockfish crashes on a position that cannot arise.
    if not board.is_valid():
        faults = ", ".join(str(fault.name).lower().replace("_", " ") for fault in board.status())
        raise BadInput(f"The position in the FEN tag is not legal: {faults}.", code="illegal_position")
    return board


def _moves(written: GameText, board: chess.Board) -> tuple[chess.Move, ...]:
    words = written.words
    if words and not written.ending and words[-1] in RULINGS and words[-1] == result_of(written):
        words = words[:-1]
    if len(words) > MAX_PLIES:
        raise BadInput(f"The game is longer than {MAX_PLIES // 2} moves.", code="too_long")
    for word in words:
        board.push(_move(word, board))
    if written.open_comment or written.open_variations:
        opened = "A comment “{”" if written.open_comment else "A variation “(”"
        raise BadInput(f"{opened} near move {board.fullmove_number} is never closed.", code="bad_pgn")
    return tuple(board.move_stack)


def _move(word: str, board: chess.Board) -> chess.Move:
    word = word[:20]
    san = SIGNS_AFTER_A_MOVE.sub("", word)
    try:
        move = board.parse_san(san.upper() if san.startswith("o-o") else san)
    except chess.AmbiguousMoveError:
        fault = "is ambiguous: more than one piece can go there"
    except chess.IllegalMoveError:
        fault = "is illegal"
    except chess.InvalidMoveError:
        fault = "is not a move in English notation (K, Q, R, B, N)"
    else:
        if move:
            return move
        fault = "is illegal: a player cannot pass"
    raise BadInput(
        f"Move {move_number(board.fullmove_number, board.turn)} {one_line(word)} {fault}.", code="illegal_move"
    )


def _last_after_each_move(written: GameText, command: re.Pattern[str]) -> dict[int, str]:
    return {
        ply: "".join(found[-1].split())
        for ply, comments in written.comments.items()
        if (found := command.findall(" ".join(comments)))
    }


def _annotations(written: GameText) -> tuple[dict[int, Evaluation], list[str]]:
    values = _last_after_each_move(written, EVAL)
    # "35,20" is 35 pawns at depth 20 by the usual reading, but it may be centipawns, or have a decimal comma.
    doubtful = next(filter(WHOLE_WITH_DEPTH.fullmatch, values.values()), None)
    if doubtful and not any("." in value for value in values.values()):
        return {}, [f"Its evaluations are not used: [%eval {doubtful[:20]}] may be in pawns or in centipawns."]
    read = {ply: _evaluation(value) for ply, value in values.items()}
    # "#0" names no winner; the board shows who gave mate.
    unread = [values[ply] for ply in read if read[ply] is None and values[ply] not in ("#0", "#-0", "#+0")]
    warnings = [f"[%eval {one_line(unread[0][:20])}] is not an evaluation and is not used."] if unread else []
    return {ply: evaluation for ply, evaluation in read.items() if evaluation is not None}, warnings


def _evaluation(value: str) -> Evaluation | None:
    parts = EVAL_VALUE.fullmatch(value.translate(PLAIN_SIGNS))
    if not parts:
        return None
    if parts["pawns"]:
        return Centipawns(round(float(parts["pawns"]) * 100))
    moves = int(parts["mate"])
    return Mate(chess.WHITE if moves > 0 else chess.BLACK, abs(moves)) if moves else None
