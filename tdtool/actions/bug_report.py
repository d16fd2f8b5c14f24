"""The file to send when the Dutch engines disagree: what both were given and what each answered, with no names."""

import platform
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from tdtool import __version__
from tdtool.actions.pairing import engine_for
from tdtool.actions.second_opinions import Opinion
from tdtool.errors import BadInput, EngineTrouble, NoLegalPairing
from tdtool.pairing.second_opinion import OTHER_ENGINE, Answer, answer_of, as_paired
from tdtool.tournament.model import PairingRecord, PairingSystem
from tdtool.tournament.pairing_record import with_names
from tdtool.tournament.pairing_rules import DutchEngine

ABOUT = (
    "tdtool's two engines for the Dutch system did not give the same pairing for this round. 'pairings' has their "
    "games by pairing number, White first. 'record' is the field that both were given: its histories go by pairing "
    "number, and its other lists by 'entry'. The file holds no names, ratings, clubs, IDs or birth dates."
)
REPRODUCE = "python -m tdtool.cli.reproduce THIS_FILE"


@dataclass(frozen=True, slots=True)
class Outcome:
    """By pairing number."""

    engine: str
    version: str
    games: str = ""  # as in "1-5 6-2"
    bye: int | None = None
    trouble: str = ""


@dataclass(frozen=True, slots=True)
class BugReport:
    about: str
    reproduce: str
    tdtool: str
    python: str
    round: int
    pairings: tuple[Outcome, ...]  # the round's own first
    record: PairingRecord


def bug_report(opinion: Opinion, round_number: int) -> bytes:
    record = as_paired(opinion.record)
    record = replace(record, inputs=tuple(replace(each, rating=None, club=None) for each in record.inputs))
    own = Outcome(record.engine, record.engine_version, *_numbered(record, record.pairs, record.bye))
    if opinion.answer:
        other = _outcome(record, opinion.answer)
    else:
        with engine_for(PairingSystem.DUTCH, dutch=OTHER_ENGINE[record.engine]) as engine:
            other = _failure(record, engine.name, engine.version, opinion.trouble)
    python = f"{platform.python_version()} on {platform.system()}"
    report = BugReport(ABOUT, REPRODUCE, __version__, python, round_number, (own, other), record)
    return TypeAdapter(BugReport).dump_json(report, indent=1)


def reproduced(data: bytes) -> list[Outcome]:
    """What each engine makes of a report's field now."""
    try:
        report = TypeAdapter(BugReport).validate_json(data)
    except ValidationError as error:
        raise BadInput("That is not tdtool's file for a bug report.") from error
    outcomes = []
    for dutch in DutchEngine:
        with engine_for(PairingSystem.DUTCH, dutch=dutch) as engine:
            try:
                outcomes.append(_outcome(report.record, answer_of(engine, report.record, report.round)))
            except (NoLegalPairing, EngineTrouble) as error:
                outcomes.append(_failure(report.record, engine.name, engine.version, str(error)))
    return outcomes


def _outcome(record: PairingRecord, answer: Answer) -> Outcome:
    return Outcome(answer.engine, answer.version, *_numbered(record, answer.pairing.pairs, answer.pairing.bye))


def _failure(record: PairingRecord, engine: str, version: str, trouble: str) -> Outcome:
    names = {each.entry: f"No. {each.number}" for each in record.inputs}
    return Outcome(engine, version, trouble=with_names(trouble, names))


def _numbered(record: PairingRecord, pairs: tuple[tuple[int, int], ...], bye: int | None) -> tuple[str, int | None]:
    numbers = {each.entry: each.number for each in record.inputs}
    return " ".join(f"{numbers[white]}-{numbers[black]}" for white, black in pairs), bye and numbers[bye]
