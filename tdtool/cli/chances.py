from dataclasses import asdict, replace
from pathlib import Path

import click

from tdtool.actions.simulation import Order, Simulation, needs_in
from tdtool.cli.output import json_option, output_option, print_json, print_report, print_warnings, save_workbook, say
from tdtool.cli.progress import progress_bar
from tdtool.cli.source import Directions, file_argument, load_section, reading_options, section_option
from tdtool.errors import BadInput
from tdtool.forecast.event_chances import USUAL_RUNS, USUAL_SEED, Forecast, margin, prize_names
from tdtool.forecast.event_odds import USUAL
from tdtool.forecast.needs import Needs
from tdtool.forecast.play_out import NO_END, as_after
from tdtool.formats import chance_reports
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import Event, Section

LIKELIEST = 5


@click.command()
@file_argument
@click.option("--runs", type=int, default=USUAL_RUNS, show_default=True, help="The number of simulations.")
@click.option("--seed", type=int, default=USUAL_SEED, show_default=True, help="The same seed gives the same figures.")
@click.option("--rounds", type=click.IntRange(1, MAX_ROUNDS), help="In all.  [default: the file's]")
@click.option("--after", type=click.IntRange(min=0), metavar="ROUND", help="Look back: start after this round.")
@click.option("--k", type=float, help=f"How much of a rating gap counts.  [default: {USUAL.k}]")
@click.option("--edge", type=float, help=f"White's edge in rating points.  [default: {USUAL.edge}]")
@click.option("--draw-rate", type=float, help="Between equals.  [default: from the games so far]")
@output_option
@section_option
@reading_options
@json_option
def chances(
    file: Path,
    runs: int,
    seed: int,
    rounds: int | None,
    after: int | None,
    k: float | None,
    edge: float | None,
    draw_rate: float | None,
    output: Path | None,
    wanted: str | None,
    directions: Directions,
    as_json: bool,
) -> None:
    """Simulate the remaining rounds, and give each player's chance of first place and of each prize."""
    event, section = load_section(file, directions, wanted)
    if rounds and rounds < len(section.rounds):
        raise BadInput(f"{file}: it has {len(section.rounds)} rounds already, so --rounds cannot be {rounds}.")
    section = replace(section, planned_rounds=rounds or section.planned_rounds)
    section = section if after is None else as_after(section, after)
    event = event.with_section(section)
    try:
        forecast = _simulated(event, section, Order(runs, seed, k, edge, draw_rate))
    except BadInput as error:
        raise BadInput(f"{file}: {error}{' Give it with --rounds.' * (error.code == NO_END)}") from error
    needs = needs_in(event, section)
    print_warnings(chance_reports.warnings_of(forecast))
    if output:
        save_workbook(output, event.title(section), chance_reports.all_reports(forecast, needs))
    if as_json:
        print_json(_as_json(forecast, needs))
        return
    for report in chance_reports.all_reports(forecast, needs, LIKELIEST):
        print_report(report, event.title(section))
        say(f"{report.legend}\n")


def _simulated(event: Event, section: Section, order: Order) -> Forecast:
    simulation = Simulation(event, section, order)
    try:
        with progress_bar(counting=True) as show:
            while simulation.running:
                show("Simulating", simulation.forecast.tally.runs, order.runs)
                simulation.wait(0.2)
    finally:
        simulation.stop()
    if simulation.problem:
        raise simulation.problem
    return simulation.forecast


def _as_json(forecast: Forecast, needs: list[Needs] | None) -> dict[str, object]:
    runs, names = forecast.tally.runs, prize_names(forecast.section)
    players = [
        {
            "no": each.competitor.number,
            "name": each.competitor.name,
            "rating": each.competitor.rating,
            "points": each.competitor.points,
            "first": each.first,
            "margin": margin(each.first, runs),
            "top_score": each.top_score,
            "any_prize": each.any_prize,
            "mean_cash": each.cents / 100,
            "prizes": [
                {"prize": name, "chance": each.prizes[key], "margin": margin(each.prizes[key], runs)}
                for key, name in names.items()
                if key in each.prizes
            ],
        }
        for each in forecast.prospects()
    ]
    contenders = [
        {
            "no": each.contender.number,
            "name": each.contender.name,
            "opponent": each.opponent.number if each.opponent else None,
            "cases": [asdict(case) for case in each.cases],
        }
        for each in needs or ()
    ]
    model = asdict(forecast.odds.model)
    return {"runs": runs, "seed": forecast.seed, **model, "players": players, "needs": needs and contenders}
