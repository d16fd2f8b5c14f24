"""A file on its way in. It travels with the preview's form, so nothing is stored before the director confirms."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from flask import Blueprint, Response, flash, render_template, request
from werkzeug.exceptions import RequestEntityTooLarge

from tdtool.errors import BadInput, StorageTrouble, TdtoolError
from tdtool.formats.inquiry import UNANSWERED, Inquiry, Question
from tdtool.formats.tables.table import Table
from tdtool.store import import_choices
from tdtool.tournament.values import tidy
from tdtool.web.context import data_folder
from tdtool.web.frame import TOO_LARGE
from tdtool.web.preview_columns import ANSWER, Columns
from tdtool.web.preview_rows import DoubtfulRow, doubtful_rows, sent_left_out, without


@dataclass
class Preview:
    purpose: str = "tournament"
    filename: str = ""
    data: bytes = b""
    kind: str = ""
    inquiry: Inquiry = field(default_factory=Inquiry)
    tables: list[Table] = field(default_factory=list)
    columns: Columns | None = None
    recalled: import_choices.Choices | None = None
    left_out: Mapping[str, str] = field(default_factory=dict)  # by row, each with the reason that was shown
    warnings: list[str] = field(default_factory=list)
    error: str = ""

    @property
    def opened(self) -> bool:
        """Whether there is anything to show or to mend."""
        return bool(self.kind or self.columns or self.inquiry.questions)

    @property
    def content(self) -> str:
        """The page that asks for a redrawing has it already. This alphabet does not grow in a form's encoding."""
        return "" if "X-Redraw" in request.headers else base64.urlsafe_b64encode(self.data).decode()

    @property
    def status(self) -> int:
        return 422 if self.error else 200

    @property
    def questions(self) -> list[Question]:
        """Those that block the import come first."""
        asked = [*self.inquiry.questions.values(), *(self.columns.questions if self.columns else ())]
        return sorted(asked, key=lambda each: each.usual is not None)

    @property
    def answers_in_reserve(self) -> dict[str, str]:
        """To questions that the reading did not get to this time."""
        asked = {*self.inquiry.questions, *(self.columns.keys if self.columns else ())}
        return {key: text for key, text in self.inquiry.answers.items() if key not in asked}

    @property
    def general_warnings(self) -> list[str]:
        listed = {reason for each in self.rows for reason in each.reasons}
        return [each for each in self.warnings if each not in listed]

    @cached_property
    def stopping_columns(self) -> set[int | None]:
        return {column for each in self.rows if each.stops for column in each.marked}

    @cached_property
    def rows(self) -> list[DoubtfulRow]:
        waiting = (each.text for each in self.inquiry.questions.values() if not each.answer)
        stops = dict.fromkeys([self.error.removeprefix(f"{self.filename}: "), *waiting])
        return doubtful_rows(self.columns.table, self.warnings, stops, self.left_out) if self.columns else []

    @property
    def remembered(self) -> list[str]:
        """The remembered choices that hold, and make a difference."""
        if not (self.recalled and self.columns):
            return []
        held = (each for each in self.inquiry.questions.values() if each.given == self.recalled.answers.get(each.key))
        answers = [each.choices[each.given] for each in held if each.given and each.given != each.usual]
        return self.columns.changes_among(self.recalled.columns) + answers

    def receive(self) -> None:
        self.filename, self.data = uploaded()
        sent = request.form.items()
        self.inquiry.answers = {key.removeprefix(ANSWER): text for key, text in sent if key.startswith(ANSWER)}

    def as_chosen(
        self, found: Table, sheet: int, labels: Mapping[str, str], reopen: Callable[[], Table] | None = None
    ) -> Table:
        """The table to read: with the director's meanings, earlier or new, and without the rows left out.

        Only its headings tell what is remembered, so `reopen` finds it again if that answers a question asked before.
        """
        self.columns = columns = Columns(found, sheet, labels)
        if recalled := import_choices.recall(data_folder(), self.purpose, columns.headings):
            self.recalled = recalled = recalled.model_copy(update={"answers": columns.by_letter(recalled.answers)})
        columns.take_form(recalled.columns if recalled else {})
        if recalled and "forget" in request.form:
            self._forget(columns, recalled)
        elif recalled:
            self.inquiry.answers = recalled.answers | dict(self.inquiry.answers)
        asked = self.inquiry.questions.values()
        if reopen and any(each.lasting and each.given != self.inquiry.answers.get(each.key) for each in asked):
            columns.usual = replace(reopen(), rivals={})
        self.left_out = sent_left_out() if columns.is_shown else {}
        return without(columns.table, self.left_out)

    def stopped_by(self, error: TdtoolError) -> None:
        """An open question is no error until the director tries to go past it."""
        if error.code != UNANSWERED or "confirm" in request.form:
            self.error = str(error)

    def remember(self) -> None:
        """After the import, which stands whether or not this works."""
        if not (self.columns and self.columns.headings):
            return
        lasting = {each.key: each.answer for each in self.inquiry.questions.values() if each.lasting and each.answer}
        choices = import_choices.Choices(
            purpose=self.purpose,
            headings=sorted(self.columns.headings),
            columns=self.columns.decided,
            answers=self.columns.by_heading((self.recalled.answers if self.recalled else {}) | lasting),
        )
        try:
            import_choices.remember(data_folder(), choices)
        except StorageTrouble as error:
            flash(f"Your choices were not kept for the next file. {error}", "warning")

    def _forget(self, columns: Columns, recalled: import_choices.Choices) -> None:
        try:
            import_choices.forget(data_folder(), self.purpose, columns.headings)
        except StorageTrouble as error:
            self.warnings.append(f"The choices are still remembered. {error}")
        columns.take_back(recalled.columns)
        answers = self.inquiry.answers.items()
        self.inquiry.answers = {key: text for key, text in answers if recalled.answers.get(key) != text}
        self.recalled = None


def uploaded() -> tuple[str, bytes]:
    """The file, as it was chosen or as a preview's form sends it back."""
    if upload := request.files.get("file"):
        return tidy(upload.filename or "")[:200], upload.read()
    try:
        return tidy(request.form["filename"])[:200], base64.urlsafe_b64decode(request.form["content"])
    except (KeyError, ValueError) as error:
        raise BadInput("Choose a file first.") from error


def serves_previews(blueprint: Blueprint) -> Blueprint:
    blueprint.after_request(keep_for_back_button)
    blueprint.register_error_handler(RequestEntityTooLarge, _too_large)
    return blueprint


def keep_for_back_button(response: Response) -> Response:
    """A preview answers a POST. Unless the browser may keep it, going back to it shows an error page."""
    if request.method == "POST" and not request.is_json:
        response.headers["Cache-Control"] = "private"
    return response


def _too_large(error: RequestEntityTooLarge) -> tuple[str, int]:
    return render_template("error.html", message=TOO_LARGE, status=413), 413
