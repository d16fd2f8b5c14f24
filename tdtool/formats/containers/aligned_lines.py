"""Which lines of aligned text keep to a table's pattern, and where their words stand."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

GAP = re.compile(r"\S  +\S|\|")
WORD = re.compile(r"[^ |]+")
# A word, or words without figures that single spaces join: a name, a club or a piece of a sentence.
PHRASE = re.compile(r"[^ |\d]++(?: [^ |\d]++(?!\d))*+(?!\d)|[^ |]+")
STRETCH = re.compile(r"[^ |]+(?: [^ |]+)*+")
SHIFTS = sorted(range(-6, 40), key=abs)[1:]
SAMPLE_LINES = 500


class Word(NamedTuple):
    start: int
    end: int
    text: str


def words_of(line: str, unit: re.Pattern[str] = WORD) -> list[Word]:
    return [Word(*word.span(), word[0]) for word in unit.finditer(line)]


def is_numbered(line: str) -> bool:
    return line.lstrip(" |")[:1].isdigit()


class Pattern:
    """Where many lines begin or end a cell, and the stretches that most of them fill."""

    def __init__(self, lines: list[str], heading: list[Word]) -> None:
        lines = lines[:: len(lines) // SAMPLE_LINES + 1]

        def usual(places: Iterable[int], share: float) -> set[int]:
            return {place for place, count in Counter(places).items() if count > len(lines) * share}

        phrases = [phrase for line in lines for phrase in words_of(line, PHRASE)]
        self.bars = sorted(usual((bar.start() for line in lines for bar in re.finditer(r"\|", line)), 0.5))
        self._starts = usual((each.start for each in phrases), 0.3) | {word.start for word in heading}
        self._ends = usual((each.end for each in phrases), 0.3) | {word.end for word in heading}
        stretches = (each.span() for line in lines for each in STRETCH.finditer(line))
        filled = usual((place for span in stretches for place in range(*span)), 0.6)
        filled.update(place for word in heading for place in range(word.start, word.end))
        filled.update([place + 1 for place in filled if place + 2 in filled and place + 1 not in self.bars])
        self._firsts = sorted(place for place in filled if place - 1 not in filled)
        self._lasts = sorted(place for place in filled if place + 1 not in filled)
        self._numbered = sum(map(is_numbered, lines)) * 2 > len(lines)
        self._gapped = any(map(GAP.search, lines))

    def placed(self, line: str) -> list[Word] | None:
        """The words where they belong, or None for a title or a note."""
        words, phrases = words_of(line), words_of(line, PHRASE)
        if not words:
            return None
        hits = sum(map(self._hit, phrases))
        if not GAP.search(line) and not line.lstrip()[0].isdigit():
            if len(phrases) == 1 or self._numbered or ": " in line:
                return words if self._is_lone_cell(phrases) else None
            if self._gapped and hits < len(phrases):
                return self._pushed_back(words)
        if not any(map(self._crosses, words)) and self._hit(phrases[-1]) and hits * 2 >= len(phrases):
            return words
        if moved := self._pushed_back(words):
            return moved
        return words if "|" in line or (hits and not any(map(self._crosses, phrases))) else None

    def _is_lone_cell(self, phrases: list[Word]) -> bool:
        """Or a few, as on a player's second line. A title begins further left, or runs across columns."""
        indented = self._lasts and phrases[0].start > self._lasts[0]
        return bool(indented) and all(self._hit(each) and not self._crosses(each) for each in phrases)

    def _hit(self, word: Word) -> bool:
        return word.start in self._starts or word.end in self._ends

    def _crosses(self, word: Word) -> bool:
        return bisect_left(self._firsts, word.end) - bisect_left(self._lasts, word.start) > 1

    def _pushed_back(self, words: list[Word]) -> list[Word] | None:
        """A name that is too long, or was padded by its bytes, moves the rest of its line."""
        if not self._hit(words[0]):
            return None
        most, best = 0, None
        accented = not all(word.text.isascii() for word in words)
        for shift in (each for each in SHIFTS if each > 0 or accented):
            fitting = takewhile(self._hit, (_moved(word, shift) for word in words[:0:-1]))
            rest = list(fitting)[::-1]
            while rest and not self._may_push(words[-len(rest) - 1], rest[0], shift):
                rest.pop(0)
            kept = words[: -len(rest)]
            gain = len(rest) - sum(map(self._hit, words[len(kept) :]))
            if rest and gain > most and (moved := self._with_room(kept, rest)):
                most, best = gain, moved
        return best

    def _may_push(self, name: Word, moved: Word, shift: int) -> bool:
        if name.text[-1].isdigit():
            return False
        return shift < 0 or name.end >= moved.start - 1

    def _with_room(self, kept: list[Word], rest: list[Word]) -> list[Word] | None:
        """Most stretches must be met, or this is a note whose last words fit by chance."""
        before = bisect_left(self._lasts, rest[0].start)
        if not before or not any(word.text[-1].isdigit() for word in rest) or len(rest) * 2 < len(self._lasts) - before:
            return None
        room = self._lasts[before - 1]
        moved = [Word(min(word.start, room), min(word.end, room + 1), word.text) for word in kept] + rest
        return None if any(map(self._crosses, moved)) else moved


def _moved(word: Word, shift: int) -> Word:
    return Word(word.start - shift, word.end - shift, word.text)
