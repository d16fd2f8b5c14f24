"""The columns of a previewed table: what the reader took them for, and what the director has said since."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import islice

from flask import request

from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.games.headings import GAME_MEANINGS, SIDES
from tdtool.formats.inquiry import Inquiry, Question
from tdtool.formats.tables.column_choices import Chosen, column_names, with_choice, with_meanings
from tdtool.formats.tables.headings import IGNORED, ROUND
from tdtool.formats.tables.table import Table
from tdtool.tournament.entry_changes import RATINGS
from tdtool.tournament.fields import FIELDS

ANSWER = "answer-"  # before a question's key, in the form
SAMPLES = 3
GROUPS = ("", "Player", "Rating", "Entry", "Crosstable", "List of games", "White", "Black")


class Columns:
    """A question about rival columns is only another way to choose a meaning, so the two cannot disagree."""

    def __init__(self, found: Table, sheet: int, labels: Mapping[str, str]) -> None:
        self.sheet, self.labels, self.names = sheet, labels, column_names(found.headings)
        self.letters = [column_letters(column) for column in range(len(found.headings))]
        self.usual = replace(found, rivals={})
        found.settled(inquiry := Inquiry())
        self.chosen: Chosen = {}
        self.keys = set(inquiry.questions)
        # The club's list has its own names for meanings, and may have a use for more than one of the rivals.
        self._asked = {
            found.meanings[first]: question
            for (first, *others), question in zip(found.rivals.values(), inquiry.questions.values(), strict=True)
            if found.meanings[first] and not any(found.meanings[column] for column in others)
        }

    @cached_property
    def mark(self) -> str:
        """Tells this table from the one that another sheet, or another answer, would give."""
        table = self.usual
        return hashlib.sha256(repr((self.sheet, table.headings, len(table.rows))).encode()).hexdigest()[:12]

    @property
    def is_shown(self) -> bool:
        """Whether the form's columns and rows are this table's."""
        return request.form.get("table", self.mark) == self.mark

    @property
    def table(self) -> Table:
        return with_meanings(self.usual, self.chosen)

    @property
    def headings(self) -> set[str]:
        """What a file like this one has too. Its rounds may be fewer."""
        columns = zip(self.names, self.usual.headings, self.usual.meanings, strict=True)
        return {name for name, heading, meaning in columns if heading and meaning != ROUND}

    @property
    def questions(self) -> list[Question]:
        """Those whose meaning is still with one of the rivals."""
        holders = self._holders()
        asked = ((question, holders.get(meaning)) for meaning, question in self._asked.items())
        return [replace(question, given=holder) for question, holder in asked if holder in question.choices]

    @property
    def decided(self) -> dict[str, str]:
        """The choices by heading, with the winner among rivals."""
        meanings, winners = self.table.meanings, (self.letters.index(each.given or "") for each in self.questions)
        changed = (column for column in self.chosen if meanings[column] != self.usual.meanings[column])
        return {self.names[column]: meanings[column] for column in (*changed, *winners)}

    @cached_property
    def groups(self) -> list[tuple[str, list[tuple[str, str]]]]:
        grouped = ((name, [each for each in self.labels.items() if _group(each[0]) == name]) for name in GROUPS)
        return [(name, options) for name, options in grouped if options]

    def samples(self, column: int) -> list[str]:
        cells = filter(None, (row.cells[column] for row in self.usual.rows))
        return list(dict.fromkeys(islice(cells, 20 * SAMPLES)))[:SAMPLES]

    def by_heading(self, answers: Mapping[str, str]) -> dict[str, str]:
        """A question's key may end in a column's letter, which is another in the next file."""
        return _renamed(answers, dict(zip(self.letters, (f"“{name}”" for name in self.names), strict=True)))

    def by_letter(self, answers: Mapping[str, str]) -> dict[str, str]:
        return _renamed(answers, dict(zip((f"“{name}”" for name in self.names), self.letters, strict=True)))

    def take_form(self, remembered: Mapping[str, str]) -> None:
        """The form has the choices that it was drawn with; what differs from them is new."""
        form, redrawn = request.form, self.is_shown and "table" in request.form
        earlier = dict(text.rpartition("=")[::2] for text in form.getlist("chosen")) if redrawn else remembered
        for column, name in enumerate(self.names):
            if name in earlier:
                self._choose(column, earlier[name])
        if not self.is_shown:
            return
        shown, asked, sent = self.table.meanings, self.questions, form.getlist(f"meaning-{self.sheet}")
        for question in asked:
            if (letter := form.get(ANSWER + question.key, "")) in question.choices and letter != question.given:
                self._choose(self.letters.index(letter), shown[self.letters.index(question.given or "")])
        for column, meaning in enumerate(sent if len(sent) == len(shown) else ()):
            if meaning != shown[column]:
                self._choose(column, meaning)

    def take_back(self, remembered: Mapping[str, str]) -> None:
        self.chosen = {column: own for column, own in self.chosen.items() if remembered.get(self.names[column]) != own}

    def changes_among(self, remembered: Mapping[str, str]) -> list[str]:
        return [
            f"“{self.usual.headings[column] or self.letters[column]}” is {self.labels[own] if own else 'left out'}"
            for column, own in self.chosen.items()
            if remembered.get(self.names[column]) == own != self.usual.meanings[column]
        ]

    def _choose(self, column: int, meaning: str) -> None:
        if meaning in self.labels:
            self.chosen = with_choice(self.chosen, column, meaning)

    def _holders(self) -> dict[str, str]:
        return dict(zip(self.table.meanings, self.letters, strict=True))


def _renamed(answers: Mapping[str, str], endings: Mapping[str, str]) -> dict[str, str]:
    parts = ((*key.rpartition("-"), answer) for key, answer in answers.items())
    return {start + dash + endings.get(end, end): answer for start, dash, end, answer in parts}


def _group(meaning: str) -> str:
    if meaning == IGNORED:
        return ""
    if meaning in GAME_MEANINGS:
        side, _, detail = meaning.partition("_")
        return side.title() if detail and side in SIDES else "List of games"
    if meaning in ("no", "rank", "points", ROUND):
        return "Crosstable"
    if meaning in RATINGS or meaning.partition("_")[2] in RATINGS:
        return "Rating"
    return "Entry" if meaning == "section" or (meaning in FIELDS and FIELDS[meaning].owner == "entry") else "Player"
