from dataclasses import asdict
from pathlib import Path

import click

from tdtool.cli.output import json_option, print_json, print_report, print_warnings, say
from tdtool.cli.source import Directions, file_argument, load_section, reading_options, section_option
from tdtool.formats.norm_reports import norm_reports, performance_report
from tdtool.formats.norm_texts import assumptions, outlook
from tdtool.rating.norms.needs import Need, PairedNeed
from tdtool.rating.norms.section import Norm, PlayerNorms, section_norms
from tdtool.rating.performance import Performance
from tdtool.tournament.results import Outcome

RESULTS = {Outcome.LOSS: "any", Outcome.DRAW: "draw", Outcome.WIN: "win", None: "none"}


@click.command()
@file_argument
@section_option
@reading_options
@json_option
def norms(file: Path, wanted: str | None, directions: Directions, as_json: bool) -> None:
    """Compute performances, FIDE title norms, and what candidates need from the last round."""
    event, section = load_section(file, directions, wanted)
    found = section_norms(event, section)
    print_warnings(filter(None, (*assumptions(found), outlook(found))))
    if as_json:
        rounds, players = found.field.schedule.rounds, [_player(each) for each in found.players]
        print_json({"rounds": rounds, "kind": section.norm_event, "assumed": found.assumed, "players": players})
        return
    for report in norm_reports(found):
        print_report(report, event.title(section))
        say()
    print_report(performance_report(found), event.title(section))


def _player(found: PlayerNorms) -> dict[str, object]:
    return {
        "no": found.player.number,
        "name": found.player.name,
        "performance": _performance(found.performance),
        "norms": [_norm(norm) for norm in found.norms],
        "if_a_woman": [norm.title.name for norm in found.if_a_woman],
        "assumed": found.assumed,
    }


def _norm(norm: Norm) -> dict[str, object]:
    attempt = norm.attempt
    keys = ("article", "subject", "required", "at_most", "actual", "waived", "met")
    return {
        "title": norm.title.name,
        "status": norm.status,
        "counts_as": attempt.counts_as if attempt and norm.made else None,
        "rounds": [game.round for game in attempt.games] if attempt else [],
        "performance": _performance(attempt.performance if attempt else None),
        "checks": [{key: getattr(check, key) for key in keys} for check in attempt.checks] if attempt else [],
        "need": _need(norm.need) if norm.need else None,
    }


def _need(need: Need) -> dict[str, object]:
    if isinstance(need, PairedNeed):
        return {"opponent": need.opponent.number, "result": RESULTS[need.least_result]}
    return {outcome: [asdict(each) for each in opponents] for outcome, opponents in need.opponents.items()}


def _performance(found: Performance | None) -> dict[str, object] | None:
    return {**asdict(found), "rating": found.rating} if found else None
