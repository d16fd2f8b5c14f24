"""A knockout's bracket. Rounds that are paired stand as they were seated; results fill in the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tdtool.tournament.model import Game, PairingSystem, Round, Section
from tdtool.tournament.pairing_rules import knockout_rounds
from tdtool.tournament.ties import Sides, State, Tie, match_of, tie_in

THIRD_PLACE = "match for third place"


@dataclass(frozen=True, slots=True)
class Bracket:
    rounds: tuple[tuple[Tie, ...], ...] = ()  # each from top to bottom; ties 2n and 2n + 1 lead to the next round's n
    third_place: Tie | None = None
    strays: tuple[int, ...] = ()  # rounds with games that have no place in it, as an edited file may have

    def ties_in(self, number: int) -> list[Tie]:
        third = [self.third_place] if self.third_place and number == len(self.rounds) else []
        return [*self.rounds[number - 1], *third] if 1 <= number <= len(self.rounds) else []

    def name_of(self, tie: Tie) -> str:
        return THIRD_PLACE if tie is self.third_place else round_name(tie.round, len(self.rounds))

    def overtaken(self) -> list[tuple[Tie, int | None]]:
        """Each tie whose winner is not the one seated in the next round, with the one who is."""
        return [
            (tie, seated)
            for earlier, later in zip(self.rounds, self.rounds[1:], strict=False)
            for index, tie in enumerate(earlier)
            if (seated := later[index // 2].sides[index % 2]) != tie.winner
        ]


def round_name(number: int, rounds: int) -> str:
    left = rounds - number
    return ("final", "semi-final", "quarter-final")[left] if left < 3 else f"round of {2 ** (left + 1)}"


def seed_order(rounds: int) -> list[int]:
    """The seeds from top to bottom. If favourites win, the seeds of each tie add up to one more than are left."""
    order = [1]
    for _ in range(rounds):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def lines_of(seeded: Sequence[int]) -> dict[int, int]:
    """Each entry's line of the bracket, from 0. In round r, the lines that agree but for their last r bits meet."""
    order = seed_order(knockout_rounds(len(seeded)))
    return {seeded[seed - 1]: line for line, seed in enumerate(order) if seed <= len(seeded)}


def ties_at(section: Section, number: int) -> list[Tie]:
    """Those of a knockout's round, or else the whole match, whatever the round."""
    if section.system is PairingSystem.KNOCKOUT:
        return bracket_of(section).ties_in(number)
    return list(filter(None, [match_of(section)]))


def level_ties(section: Section) -> list[Tie]:
    """Of the latest round of a knockout, or a whole match."""
    return [tie for tie in ties_at(section, len(section.rounds)) if tie.state is State.LEVEL]


def awaits_play_off(section: Section) -> bool:
    return bool(level_ties(section))


def bracket_of(section: Section) -> Bracket:
    lines = lines_of([entry.id for entry in section.by_number()])
    last, on_line = knockout_rounds(len(lines)), {line: entry for entry, line in lines.items()}
    feeders: Sequence[Tie] = [_without_games(0, (on_line.get(line), None)) for line in range(2**last)]
    rounds, third, strays = list[tuple[Tie, ...]](), None, []
    for number in range(1, last + 1):
        pairs = list(zip(feeders[::2], feeders[1::2], strict=True))
        if number < section.next_round:
            paired = section.round(number)
            games = paired.first_games
            if number == last > 1 and (game := _for_third_place(paired, lines, feeders)):
                games.remove(game)
                third = tie_in(section, [paired], _top_first(game, lines))
            seated = _seated(games, number, lines)
            strays += [number] if len(seated) < len(games) else []
            as_paired = paired.record is not None and number not in strays
            feeders = [
                _played(section, paired, seated.get(index) or _gameless(paired, index, lines, pair, as_paired))
                for index, pair in enumerate(pairs)
            ]
        else:
            if number == last > 1 and section.rules.knockout.third_place:
                third = _third_place_to_come(number, *feeders)
            feeders = [_to_come(number, *pair) for pair in pairs]
        rounds.append(tuple(feeders))
    return Bracket(tuple(rounds), third, (*strays, *range(last + 1, section.next_round)))


def _without_games(number: int, sides: Sides) -> Tie:
    alone = next((side for side in sides if side is not None), None)
    return Tie(number, sides, State.NOBODY if alone is None else State.BYE, alone)


def _to_come(number: int, upper: Tie, lower: Tie) -> Tie:
    sides = upper.winner, lower.winner
    return _without_games(number, sides) if upper.settled and lower.settled and None in sides else Tie(number, sides)


def _third_place_to_come(number: int, upper: Tie, lower: Tie) -> Tie | None:
    """There is none unless both semi-finals have a loser."""
    if any(each.settled and each.loser is None for each in (upper, lower)):
        return None
    return Tie(number, (upper.loser, lower.loser))


def _played(section: Section, paired: Round, sides: Sides) -> Tie:
    upper, lower = sides
    if upper is None or lower is None:
        return _without_games(paired.number, sides)
    return tie_in(section, [paired], (upper, lower))


def _top_first(game: Game, lines: Mapping[int, int]) -> tuple[int, int]:
    return (game.white, game.black) if lines[game.white] < lines[game.black] else (game.black, game.white)


def _fits(game: Game, number: int, lines: Mapping[int, int]) -> bool:
    return {game.white, game.black} <= lines.keys() and (lines[game.white] ^ lines[game.black]).bit_length() == number


def _seated(games: Sequence[Game], number: int, lines: Mapping[int, int]) -> dict[int, Sides]:
    """By the tie's place in its round."""
    return {lines[game.white] >> number: _top_first(game, lines) for game in games if _fits(game, number, lines)}


def _gameless(paired: Round, index: int, lines: Mapping[int, int], feeders: tuple[Tie, Tie], as_paired: bool) -> Sides:
    """Whoever was given the bye. A file may not show byes, so there the results before it count."""
    if not as_paired:
        return feeders[0].winner, feeders[1].winner
    idle = {lines[entry] >> (paired.number - 1): entry for entry in paired.left_over}
    return idle.get(2 * index), idle.get(2 * index + 1)


def _for_third_place(paired: Round, lines: Mapping[int, int], semi_finals: Sequence[Tie]) -> Game | None:
    games = [game for game in paired.first_games if _fits(game, paired.number, lines)]
    if len(games) != 2:
        return None
    if paired.record:
        return games[1]
    winners = {tie.winner for tie in semi_finals}
    return min(reversed(games), key=lambda game: len({game.white, game.black} & winners))
