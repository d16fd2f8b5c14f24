"""Sets of vertices as the bits of an integer."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import compress, count
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
_DIGITS = bytes.maketrans(b"01", b"\0\1")
_LOW_BYTE, _HIGH_BYTE = ([[at + bit for bit in range(8) if byte >> bit & 1] for byte in range(256)] for at in (0, 8))


def first(vertices: int) -> int:
    return (vertices & -vertices).bit_length() - 1


def members(vertices: int) -> list[int]:
    """From the lowest."""
    if vertices < 1 << 16:  # as in most brackets
        return _LOW_BYTE[vertices & 255] + _HIGH_BYTE[vertices >> 8]
    if 16 * vertices.bit_count() > vertices.bit_length():
        return list(compress(count(), bin(vertices)[:1:-1].encode().translate(_DIGITS)))
    found = []
    while vertices:
        found.append(last := vertices.bit_length() - 1)
        vertices ^= 1 << last
    return found[::-1]


def set_of(vertices: Iterable[int]) -> int:
    found = 0
    for vertex in vertices:
        found |= 1 << vertex
    return found


def span(start: int, stop: int) -> int:
    return (1 << stop) - (1 << start)


def after(vertex: int) -> int:
    """Every higher vertex. The set is endless, so it is only for intersecting."""
    return -2 << vertex


def sets_by(keys: Iterable[Key], start: int = 0) -> dict[Key, int]:
    """The vertices that have each key. The keys are those of the vertices from `start` on."""
    found: dict[Key, int] = {}
    for vertex, key in enumerate(keys, start):
        found[key] = found.get(key, 0) | 1 << vertex
    return found


def neighbours(reach: Sequence[int] | Mapping[int, int], vertices: int) -> int:
    found = 0
    for vertex in members(vertices):
        found |= reach[vertex]
    return found


def cut(reach: list[int], some: int, others: int) -> None:
    """Remove every edge between two sets."""
    for own, kept in ((some, ~others), (others, ~some)):
        for vertex in members(own):
            reach[vertex] &= kept
