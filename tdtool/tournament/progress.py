"""What kind a section is, and where it stands, in a few words."""

from collections.abc import Sequence

from tdtool.tournament.bracket import awaits_play_off
from tdtool.tournament.model import Section
from tdtool.tournament.notation import count_of


def system_name(section: Section) -> str:
    rules = section.rules
    cycles, games = f", {rules.cycles} cycles" * (rules.cycles > 1), ", two games a round" * (rules.games == 2)
    return ("Quads" if rules.quads else section.system.label) + cycles + games


def progress(section: Section) -> str:
    if not section.rounds:
        return "Not started"
    latest, out = f"Round {len(section.rounds)}", _results_out(section)
    if not out and awaits_play_off(section):
        return f"{latest}, a play-off to come"
    if section.system.is_swiss and not section.rounds[-1].published:
        return f"{latest} is a draft"
    if section.fully_paired and not out:
        return "Finished"
    planned = f" of {section.total_rounds}" if section.total_rounds else ""
    return f"{latest}{planned}, {_to_come(out) if out else 'all results in'}"


def progress_of_all(sections: Sequence[Section]) -> str:
    if len(sections) == 1:
        return progress(sections[0])
    if out := sum(map(_results_out, sections)):
        state = _to_come(out)
    elif not any(each.rounds for each in sections):
        state = "not started"
    else:
        state = (
            "finished"
            if all(each.fully_paired and not awaits_play_off(each) for each in sections)
            else "between rounds"
        )
    return f"{len(sections)} sections, {state}"


def _results_out(section: Section) -> int:
    return sum(len(each.unfinished) for each in section.rounds)


def _to_come(results: int) -> str:
    return f"{count_of(results, 'result')} to come"
