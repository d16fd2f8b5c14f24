from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from tdtool.actions import files, pairing
from tdtool.cli import teams
from tdtool.cli.output import json_option, print_json, print_table, print_warnings
from tdtool.cli.source import (
    FILE,
    Directions,
    engine_option,
    file_argument,
    load_section,
    reading_options,
    section_option,
)
from tdtool.formats.assembly import with_cycles_shown
from tdtool.formats.reading import located
from tdtool.pairing.after_import import cautions, without_games_to_come
from tdtool.pairing.explanation import competitor_names
from tdtool.pairing.field import first_colour
from tdtool.pairing.waiting import absentees
from tdtool.tournament.model import Event, PairingSystem, Section
from tdtool.tournament.notation import listing
from tdtool.tournament.pairing_rules import DutchEngine
from tdtool.tournament.play import results_in


@click.command()
@file_argument
@click.option("--round", "number", type=click.IntRange(min=1), help="Pair this round from the rounds before it.")
@click.option("--system", type=click.Choice(["dutch", "uschess", "berger"]), help="[default: the file's, else dutch]")
@engine_option
@click.option("--output", type=FILE, help="Also write the pairing file of JaVaFo and bbpPairings.")
@section_option
@reading_options
@json_option
def pair(
    file: Path,
    number: int | None,
    system: str | None,
    engine: DutchEngine | None,
    output: Path | None,
    wanted: str | None,
    directions: Directions,
    as_json: bool,
) -> None:
    """Pair the first round that has no games. FILE is not changed."""
    event, section = load_section(file, directions, wanted)
    section = _under(section, PairingSystem(system)) if system else section
    section = section if number else without_games_to_come(section)
    empty = (each.number for each in section.rounds if not (each.games or each.matches or results_in(each)))
    number = number or (next(empty, None) if section.rounds_known else None) or section.next_round
    with located(str(file)):
        paired = pairing.pair(event, section, number, engine)
    assert paired.record
    print_warnings([*cautions(section, number), *_assumptions(event, section, number)])
    print_warnings(each.spelled(competitor_names(event, section)) for each in paired.record.warnings)
    numbers = section.numbers()
    pairs = [(numbers[game.white], numbers[game.black]) for game in paired.first_games]
    bye = None if paired.odd_player is None else numbers[paired.odd_player]
    if output:
        sides, odd = teams.paired_teams(section, paired) if paired.matches else (pairs, bye)
        lines = sides + ([] if odd is None else [(odd, 0)])
        files.save(output, "".join([f"{len(lines)}\n", *(f"{white} {black}\n" for white, black in lines)]).encode())
    if as_json:
        boards = [{"board": board, "white": each[0], "black": each[1]} for board, each in enumerate(pairs, start=1)]
        more: dict[str, object] = {"teams": teams.pairing_json(section, paired)} if paired.matches else {}
        more |= {"games": section.rules.games} if section.rules.games > 1 else {}
        print_json({"round": number, "pairs": boards, "bye": bye, **more})
        return
    if paired.matches:
        teams.print_matches(event, section, paired)
        return
    names = {numbers[entry]: person.name for entry, person in event.people_by_entry().items() if entry in numbers}
    rows: list[list[object]] = [
        [board, white, names[white], black, names[black]] for board, (white, black) in enumerate(pairs, start=1)
    ]
    rows += [] if bye is None else [[None, bye, names[bye], None, "bye"]]
    title = f"{event.title(section)}, round {number}"
    print_table(title, ["Board", "No", "White", "No", "Black"], rows, left=("White", "Black"))


def _under(section: Section, system: PairingSystem) -> Section:
    if system is not PairingSystem.BERGER:
        return replace(section, system=system)
    if section.system.of_teams:
        return replace(section, system=PairingSystem.TEAM_BERGER)
    return replace(with_cycles_shown(section), system=system)


def _assumptions(event: Event, section: Section, number: int) -> Iterator[str]:
    if not section.system.is_swiss:
        return
    if first_colour(section) is None:
        yield f"The file gives no first colour, so {'White was taken' if number > 1 else 'the top seed has White'}."
    if number == 1 or number != section.next_round:
        return
    if section.planned_rounds is None:
        yield f"The file gives no number of rounds, so round {number} was paired as not being the last."
    if missed := absentees(section):
        names = listing(map(competitor_names(event, section).get, missed))
        yield f"These missed round {number - 1}, and were paired because the file does not withdraw them: {names}."
