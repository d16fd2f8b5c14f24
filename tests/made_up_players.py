"""Made-up players whose habits are known, so that insights can be held against the truth.

A player has good and bad days, which makes the moves of one game alike, as a real player's are.
"""

import datetime
import math
import random
from dataclasses import dataclass, field
from functools import cache

import chess

from tdtool.review.evaluation import Centipawns
from tdtool.review.insights.outline import Outline
from tdtool.review.insights.own_game import own_game
from tdtool.review.library.heading import OUTCOMES, heading_of
from tdtool.review.openings.names import Opening

NAME = "Madeup, Mia"
OPENINGS = {
    "Sicilian Defense": "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6",
    "French Defense": "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+",
    "Ruy Lopez": "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7",
    "Slav Defense": "d4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5",
    "English Opening": "c4 e5 Nc3 Nf6 g3 d5 cxd5 Nxd5 Bg2 Nb6",
}
CONTROLS = {"bullet": (60, 0), "blitz": (180, 2), "rapid": (600, 0)}
ENDGAME_FROM = 61


@dataclass(frozen=True)
class Habits:
    """The defaults are those of a player with no pattern. `slips` are extra win% on each move that they name."""

    speeds: tuple = ("blitz",)
    blunder_chance: float = 0.04
    in_time_trouble: float = 1  # times as many blunders
    trouble_from: int = 30
    blunders_at: dict = field(default_factory=dict)  # times as many, by speed
    slips: dict = field(default_factory=dict)  # by speed, colour, phase, opening, "recent", or (opening, ply)
    moods: float = 0.5  # the spread of a game's form
    # Otherwise the opponent gives back whatever the player loses, so that a blunder is always possible.
    even_opponents: bool = False
    nerves: float = 0  # the chance of throwing away a game that was winning


@dataclass
class MadeUpGame:
    tags: dict
    side: chess.Color
    opening: str
    centipawns: list
    clocks: list


def games_of(habits, count, seed):
    rng = random.Random(seed)
    return [_game(habits, rng, number, recent=number >= count - 20) for number in range(count)]


def own_games(habits, count, seed):
    """As the library would give them, without the time that playing through legal moves takes."""
    games = []
    for number, game in enumerate(games_of(habits, count, seed)):
        base, increment = map(int, game.tags["TimeControl"].split("+"))
        sans = OPENINGS[game.opening].split()
        line = [(hash(tuple(sans[:ply])), san) for ply, san in enumerate(sans)]
        line += [(number * 100 + ply, "a3") for ply in range(len(sans), 24)]
        outline = Outline(0, ENDGAME_FROM, game.clocks, base, increment, Opening(game.opening, "", game.opening), line)
        heading = heading_of({name.lower(): text for name, text in game.tags.items()}, OUTCOMES[game.tags["Result"]])
        games.append(own_game(number, heading, game.side, outline, [*map(Centipawns, [15, *game.centipawns])]))
    return games


def pgn_of(habits, count, seed=1):
    return "".join(_pgn(game, number % 2) for number, game in enumerate(games_of(habits, count, seed)))


def _game(habits, rng, number, recent):
    side, speed, opening = rng.random() < 0.5, rng.choice(habits.speeds), rng.choice(list(OPENINGS))
    (base, increment), plies = CONTROLS[speed], rng.randint(50, 100)
    pace = (base * rng.uniform(0.8, 1.6) + increment * 40) / 40
    form = {colour: rng.lognormvariate(-(habits.moods**2) / 2, habits.moods) for colour in chess.COLORS}
    left, whites, centipawns, clocks, was_winning = dict.fromkeys(chess.COLORS, base), 51.4, [], [], False
    for ply in range(1, plies + 1):
        mover = bool(ply % 2)
        own = whites if mover else 100 - whites
        blunders, cost = habits.blunder_chance * form[mover], min(15, rng.expovariate(1 / form[mover]))
        if mover == side:
            was_winning |= own >= 75
            blunders *= habits.blunders_at.get(speed, 1)
            blunders *= habits.in_time_trouble if left[mover] < habits.trouble_from else 1
            phase = "opening" if ply <= 24 else "middlegame" if ply < ENDGAME_FROM else "endgame"
            marks = speed, chess.COLOR_NAMES[side], phase, ply <= 24 and opening, recent and "recent", (opening, ply)
            cost += sum(habits.slips.get(mark, 0) for mark in marks)
        if rng.random() < blunders:
            cost = rng.uniform(22, 40)
        own = max(1, own - cost) if mover == side or habits.even_opponents else rng.uniform(45, 55)
        whites = own if mover else 100 - own
        centipawns.append(round(math.log(whites / (100 - whites)) / 0.00368208))
        left[mover] = round(max(1, left[mover] - min(left[mover] / 3, rng.expovariate(1 / pace))) + increment, 1)
        clocks.append(left[mover])
    luck = rng.random() * 100
    result = "1/2-1/2" if abs(luck - whites) < min(whites, 100 - whites) / 4 else "1-0" if luck < whites else "0-1"
    if was_winning and rng.random() < habits.nerves:
        result = "0-1" if side else "1-0"
    names = NAME, f"Madeup, Opponent {number % 37}"
    tags = {
        "Event": "Made-up games",
        "Date": f"{datetime.date(2025, 1, 1) + datetime.timedelta(number):%Y.%m.%d}",
        "White": names[not side],
        "Black": names[side],
        "Result": result,
        "TimeControl": f"{base}+{increment}",
    }
    return MadeUpGame(tags, side, opening, centipawns, clocks)


@cache
def _legal_moves(opening, seed):
    board, rng = chess.Board(), random.Random(seed)
    sans = OPENINGS[opening].split()
    for san in sans:
        board.push_san(san)
    while len(sans) <= 100:
        move = rng.choice([each for each in board.legal_moves if not board.gives_check(each)] or [*board.legal_moves])
        sans.append(board.san_and_push(move))
    return sans


def _pgn(game, seed):
    words = [
        f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {san} "
        f"{{ [%eval {centipawns / 100:.2f}] [%clk 0:{int(clock // 60):02}:{clock % 60:04.1f}] }}"
        for ply, (san, centipawns, clock) in enumerate(
            zip(_legal_moves(game.opening, seed), game.centipawns, game.clocks, strict=False)
        )
    ]
    tags = "".join(f'[{name} "{text}"]\n' for name, text in game.tags.items())
    return f"{tags}\n{' '.join(words)} {game.tags['Result']}\n\n"


# Each has its own way of tempting a careless test.
WITHOUT_A_PATTERN = {
    "steady": Habits(moods=0.1),
    "moody": Habits(moods=1.2),
    "three time controls": Habits(speeds=("bullet", "blitz", "rapid")),
    "even opponents": Habits(even_opponents=True, speeds=("bullet", "blitz", "blitz", "blitz")),
    "rare blunders": Habits(blunder_chance=0.005, even_opponents=True),
}
