"""What the commands that read a tournament share: FILE, how to read it, and --section."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from tdtool.actions.files import choose_section, load
from tdtool.cli.output import print_warnings
from tdtool.errors import BadInput
from tdtool.formats.inquiry import UNANSWERED, Inquiry, Question
from tdtool.formats.reading import Reading
from tdtool.tournament.model import Event, Section
from tdtool.tournament.notation import listing
from tdtool.tournament.pairing_rules import DutchEngine

MOST_QUESTIONS = 20
FILE = click.Path(path_type=Path)
file_argument = click.argument("file", type=FILE)
section_option = click.option("--section", "wanted", metavar="NAME", help="The section's name, or its position from 1.")
engine_option = click.option(
    "--engine",
    type=click.Choice([each.value for each in DutchEngine]),
    callback=lambda _ctx, _option, name: name and DutchEngine(name),
    help="The engine for the Dutch system.  [default: the file's, else own]",
)


@dataclass(frozen=True, slots=True)
class Directions:
    """How to read a file that leaves something open."""

    answers: Mapping[str, str]
    columns: Sequence[tuple[str, str]]


def _pairs(ctx: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[tuple[str, str]]:
    # A heading may hold an equals sign, and so may an answer; a meaning or a key does not.
    parts = [text.rpartition("=") if option.name == "columns" else text.partition("=") for text in texts]
    if not all(left.strip() and sign for left, sign, _ in parts):
        raise click.BadParameter(f"write it as {option.metavar}.")
    return [(left.strip(), right.strip()) for left, _, right in parts]


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --answer and --column, which reach the command as `directions`."""

    @click.option(
        "--answer",
        "answers",
        metavar="KEY=VALUE",
        multiple=True,
        callback=_pairs,
        help="Answer a question about the file. Its warning gives the key and the values.",
    )
    @click.option(
        "--column",
        "columns",
        metavar="HEADING=MEANING",
        multiple=True,
        callback=_pairs,
        help="Say what a column means, as in Elo=rating or D=ignore.",
    )
    @wraps(command)
    def directed(*given: Any, answers: list[tuple[str, str]], columns: list[tuple[str, str]], **named: Any) -> None:
        command(*given, directions=Directions(dict(answers), columns), **named)

    return directed


def load_file(file: Path, directions: Directions) -> Reading:
    """Each question that is left open, as a warning or as the refusal, comes with the options that answer it."""
    inquiry = Inquiry(directions.answers)
    try:
        reading = load(file, inquiry, directions.columns)
    except BadInput as error:
        _check_values(file, inquiry)
        if error.code != UNANSWERED:
            raise
        _check_keys(file, inquiry)
        raise BadInput(f"{file}: {_waiting(inquiry.questions.values())}", code=error.code) from error
    _check_values(file, inquiry)
    _check_keys(file, inquiry)
    asked = {warning: each for each in inquiry.questions.values() for warning in _assumption(each)}
    warnings = [f"{text} {_options(asked[text])}" if text in asked else text for text in reading.warnings]
    return replace(reading, warnings=warnings)


def load_section(file: Path, directions: Directions, wanted: str | None) -> tuple[Event, Section]:
    _refuse_as_output(file)
    reading = load_file(file, directions)
    section = choose_section(reading.event, wanted)
    print_warnings(f"{file}: {warning}" for warning in reading.warnings)
    return reading.event, section


def _refuse_as_output(file: Path) -> None:
    """Whichever command has an --output, it must not put that in the tournament's place."""
    output = click.get_current_context().params.get("output")
    if output and output.exists() and file.exists() and output.samefile(file):
        raise BadInput(f"{output}: it is the file being read. Give --output another name.")


def _assumption(question: Question) -> list[str]:
    return Inquiry(questions={question.key: question}).assumptions()


def _options(question: Question) -> str:
    options = (f"--answer {shlex.quote(f'{question.key}={key}')} ({text})" for key, text in question.choices.items())
    return f"Choose with {' or '.join(options)}."


def _waiting(questions: Iterable[Question]) -> str:
    texts = [f"{each.text} {_options(each)}" for each in questions if each.answer is None]
    more = [f"And {len(texts) - MOST_QUESTIONS} more questions."] * (len(texts) > MOST_QUESTIONS)
    return "\n".join(texts[:MOST_QUESTIONS] + more)


def _check_values(file: Path, inquiry: Inquiry) -> None:
    for key, value in inquiry.answers.items():
        if (question := inquiry.questions.get(key)) and not question.given:
            raise click.UsageError(f"{file}: “{value}” is not an answer to {key}. {_options(question)}")


def _check_keys(file: Path, inquiry: Inquiry) -> None:
    if unknown := [key for key in inquiry.answers if key not in inquiry.questions]:
        known = f"Its questions: {listing(inquiry.questions, MOST_QUESTIONS)}" if inquiry.questions else "It has none"
        raise click.UsageError(f"{file}: there is no question “{unknown[0]}” about this file. {known}.")
