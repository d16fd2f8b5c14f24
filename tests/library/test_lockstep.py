"""python-chess is the independent program: the arrays must play exactly what it plays."""

import random

import chess
import pytest

from tdtool.review.library.lockstep import order_of, walks
from tdtool.review.library.positions import key_of, move_of, walk_of


def played(*lines):
    return walks([[order_of(san.rstrip("+#")) for san in line] for line in lines])


def by_python_chess(line):
    board = chess.Board()
    try:
        return walk_of(chess.Board(), [board.push_san(san) for san in line])
    except ValueError:
        return None


def plain(walk):
    return walk and (walk.keys.tolist(), walk.moves.tolist())


def random_line(rng, plies, in_full=0.0):
    """Castling, en passant and promotion are rare by chance, so they are taken when they come."""
    board, line = chess.Board(), []
    while len(line) < plies and (moves := list(board.legal_moves)):
        rare = [move for move in moves if move.promotion or board.is_castling(move) or board.is_en_passant(move)]
        move = rng.choice(rare if rare and rng.random() < 0.5 else moves)
        line.append(board.lan(move) if rng.random() < in_full else board.san(move))
        board.push(move)
    return line


def test_legal_games_give_the_same_positions_and_moves():
    rng = random.Random(1)
    lines = [random_line(rng, rng.randrange(200), in_full=0.1) for _ in range(40)]
    written = " ".join(" ".join(line) for line in lines)
    assert all(part in written for part in ("O-O ", "=N", "=Q"))
    assert [*map(plain, played(*lines))] == [plain(by_python_chess(line)) for line in lines]


def test_a_move_from_elsewhere_is_played_only_if_it_is_legal():
    rng = random.Random(2)
    games = [random_line(rng, 60) for _ in range(12)]
    lines = []
    for _ in range(400):
        ply = rng.randrange(min(map(len, games)) - 4)
        lines.append([*rng.choice(games)[:ply], rng.choice(games)[ply + rng.choice([0, 2, 4])]])
    expected = [plain(by_python_chess(line)) for line in lines]
    assert 50 < expected.count(None) < 350
    assert [*map(plain, played(*lines))] == expected


@pytest.mark.parametrize(
    ("line", "legal"),
    [
        ("e4 e6 d4 d5 Nc3 Bb4 Ne2", True),  # the other knight is pinned
        ("e4 e6 d4 d5 Nc3 Be7 Ne2", False),  # ambiguous
        ("e4 e6 d4 d5 Nc3 Bb4 Nce2", False),
        ("e4 a6 e5 d5 exd6", True),
        ("e4 d5 e5 a6 exd6", False),  # en passant a move late
        ("e4 e6 e5 Qe7 Ke2 Qb4 Ke3 Qb6+ Kf4 Qa5 Kg5 f5 exf6", False),  # it would open the rank to the king
        ("e4 b6 g3 Ba6 Bg2 e6 Nf3 d6 O-O", False),  # through check
        ("e4 e6 d4 d6 Bd3 Be7 Nf3 d5 a4 Bb4+ O-O", False),  # out of check
        ("e4 e5 Nf3 Nf6 Bc4 Bc5 Rg1 a6 Rh1 a5 O-O", False),  # the rook has moved
        ("e4 e5 Nf3 Nf6 Bc4 Bc5 Ke2 a6 Ke1 a5 O-O", False),
        ("d4 d5 Qd3 Qd6 Be3 Be6 O-O-O", False),  # past the knight
        ("d4 g6 Qd3 e6 Bd2 Qf6 Nc3 Qf5 b3 Qa5 O-O-O", True),
        ("g3 b6 Bh3 Bb7 Nf3 Bxf3 a3 Bxh1 O-O", False),  # the rook was taken
        ("Nf3 e5 f4", False),  # over the knight
        ("e4 e5 e5", False),
        ("e4 e5 exd5", False),
        ("e4 e5 Qxd2", False),
        ("f3 e5 g4 Qh4# a3", False),
    ],
)
def test_the_rules_at_their_edges(line, legal):
    assert by_python_chess(line.split()[:-1]) is not None
    assert (by_python_chess(line.split()) is not None) == legal
    assert plain(played(line.split())[0]) == plain(by_python_chess(line.split()))


def key(line):
    return int(played(line.split())[0].keys[-1])


def test_a_position_is_the_same_as_the_laws_say():
    assert key("e4 e5 Nf3 Nc6") == key("Nf3 Nc6 e4 e5")  # no pawn can take on e6
    assert key("Nf3 Nf6 Ng1 Ng8") == key_of(chess.Board())
    assert key("e4 e6 e5 d5") != key("e4 d5 e5 e6")  # only the first allows exd6
    assert key("Nf3 Nf6 Rg1 Rg8 Rh1 Rh8") != key("Nf3 Nf6")  # the right to castle
    assert key("e3 e5 e4") != key("e4 e5")  # the side to move
    pinned = "e4 e6 e5 Qe7 Ke2 Qb4 Ke3 Qb6+ Kf4 Qa5 Kg5 f5"
    board = chess.Board()
    for san in pinned.split():
        board.push_san(san)
    board.ep_square = None
    assert key(pinned) == key_of(board)


def test_a_move_comes_back_from_its_code():
    move = chess.Move.from_uci("b7a8n")
    assert move_of(int(walk_of(chess.Board("r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1"), [move]).moves[0])) == move
