from pathlib import Path

import click

from tdtool.actions.pairing import check_dutch
from tdtool.cli.output import json_option, print_json, print_warnings, say
from tdtool.cli.source import FILE, Directions, engine_option, load_section, reading_options, section_option
from tdtool.errors import BadInput
from tdtool.pairing.after_import import why_not_retraced
from tdtool.pairing.dutch import EDITION_SINCE
from tdtool.pairing.rounds import RoundCheck
from tdtool.tournament.model import Event, PairingSystem
from tdtool.tournament.notation import count_of
from tdtool.tournament.pairing_rules import DutchEngine
from tdtool.tournament.unknowns import rounds_named


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@engine_option
@section_option
@reading_options
@json_option
@click.pass_context
def check(
    ctx: click.Context,
    files: tuple[Path, ...],
    engine: DutchEngine | None,
    wanted: str | None,
    directions: Directions,
    as_json: bool,
) -> None:
    """Pair every round again by the FIDE Dutch system and compare. Exits with 1 if any differs."""
    sections = [load_section(file, directions, wanted) for file in files]
    for file, (_, section) in zip(files, sections, strict=True):
        if not section.rounds:
            raise BadInput(f"{file}: it has no rounds to check.")
        if all(causes := [why_not_retraced(section, each.number) for each in section.rounds]) and len(files) == 1:
            raise BadInput(f"{file}: its pairings cannot be checked, because {causes[0]}.")
        if section.system is not PairingSystem.DUTCH and not section.system.of_teams:
            print_warnings([f"{file}: it is a {section.system.noun}, which is not meant to follow the Dutch system."])
    answers = []
    for file, (event, _), checks in zip(files, sections, check_dutch(sections, engine), strict=True):
        rounds = [
            {
                "round": each.round,
                "ok": None if each.unchecked else not each.difference,
                "verdict": _verdict(event, each),
                "difference": each.difference,
            }
            for each in checks
        ]
        unchecked = [each for each in checks if each.unchecked]
        ok = False if any(each.difference for each in checks) else None if unchecked else True
        if unchecked:
            which = rounds_named([each.round for each in unchecked])
            print_warnings([f"{file}: {which} cannot be checked, because {unchecked[0].unchecked}."])
        answers.append({"file": str(file), "ok": ok, "rounds": rounds})
        if not as_json:
            verdicts = {True: f"ok, {count_of(len(checks), 'round')}", False: "differs", None: "not fully checked"}
            say(f"{file}: {verdicts[ok]}")
            for each in (each for each in checks if each.difference):
                say(f"  round {each.round}: {_verdict(event, each)}: {each.difference}")
    if as_json:
        print_json({"files": answers})
    ctx.exit(1 if any(answer["ok"] is False for answer in answers) else 0)


def _verdict(event: Event, checked: RoundCheck) -> str:
    if not checked.difference:
        return "not checked" if checked.unchecked else "ok"
    return "other edition" if event.start and event.start < EDITION_SINCE else "differs"
