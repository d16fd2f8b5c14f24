"""When two games are copies of one, and what a second copy adds."""

import hashlib
import operator
from dataclasses import dataclass
from typing import NamedTuple

from tdtool.review.library.heading import Heading, name_of, parts_of_day
from tdtool.review.library.positions import Walk
from tdtool.review.player_names import could_be_one

# Many people have played the same shorter game.
OWN_PLIES = 20
# The fields of a heading and of its notes.
IDENTITY = "%s|%s|%d|%d|%d|%s|%s|%d|%d|%s|%s|%s|%d|%d|%d|%d"


class Notes(NamedTuple):
    """What a copy has besides its moves. `digest` is of its comments, or 0 if they hold no clock and no evaluation."""

    clocks: bool
    evaluations: bool
    digest: int

    def adds_to(self, other: "Notes") -> bool:
        """Clocks count for more than evaluations, which an engine can supply."""
        return self[:2] > other[:2]


@dataclass(slots=True)
class Copy:
    """A finished, legal game as one file has it. The explorer leaves out Chess960, which is not `explored`."""

    heading: Heading
    notes: Notes
    walk: Walk
    pgn: str
    explored: bool = True

    @property
    def fingerprint(self) -> int:
        """What all copies of a game have in common."""
        heading, (keys, moves) = self.heading, self.walk
        names = "" if len(moves) > OWN_PLIES else f"{name_of(heading.white).key}|{name_of(heading.black).key}"
        return digest_of(
            f"{keys.item(0)} {heading.outcome:d} {names}".encode(), moves.astype("<u2", copy=False).tobytes()
        )

    @property
    def identity(self) -> int:
        """Tells apart the games of one fingerprint, however little they differ."""
        return digest_of((IDENTITY % (*self.heading, *self.notes)).encode())


def digest_of(*parts: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(b"".join(parts), digest_size=8).digest(), "little", signed=True)


def is_same_game(one: Heading, other: Heading) -> bool:
    """For two of one fingerprint. Files spell names and events differently, and each leaves something out."""
    if one.address and other.address:
        return one.address == other.address
    stated = ([each.time, *parts_of_day(each.day), *each.round_numbers] for each in (one, other))
    in_words = not one.round_numbers and not other.round_numbers
    if any(map(_differ, *stated)) or (in_words and _differ(one.round, other.round)):
        return False
    names = (one.white, other.white), (one.black, other.black)
    return all(not all(pair) or could_be_one(*pair) for pair in names)


def knows_more(one: Heading, other: Heading) -> bool:
    """Whether a copy has anything that the filters or the insights would miss in the other."""
    return any(map(operator.gt, _knowledge(one), _knowledge(other)))


def _knowledge(heading: Heading) -> tuple[int, ...]:
    known = heading.white_rating, heading.black_rating, heading.event, heading.speed, heading.time
    return (*map(bool, (*known, *parts_of_day(heading.day))), fullness(heading.white), fullness(heading.black))


def fullness(name: str) -> int:
    """More for "Kasparov, Garry" than for "Kasparov,G"."""
    return sum(len(word) > 2 for word in name_of(name).key.split())


def is_told_apart(one: Heading, one_notes: Notes, other: Heading, other_notes: Notes) -> bool:
    """For two in one file, where a difference in the event, the clocks or the evaluations is no matter of spelling."""
    alike_notes = one_notes[:2] == other_notes[:2]
    return (
        _differ(one.event, other.event)
        or _differ(one.place, other.place)
        or (alike_notes and not one.address and _differ(one_notes.digest, other_notes.digest))
    )


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)
