"""FIDE's rating report: one section's TRF, with nothing in it that its edition does not define."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction

from tdtool.formats.federation.latin import latin, listed_name
from tdtool.formats.federation.reported import Filing, Reported, rounds_in
from tdtool.formats.trf import teams_writer as trf_teams_writer
from tdtool.formats.trf import writer as trf_writer
from tdtool.formats.trf.layout import points_field
from tdtool.tournament.cards import score
from tdtool.tournament.model import Event, Penalty, Section
from tdtool.tournament.time_control import TimeControl, read_time_control, time_controls_of

TRF16_RECORDS = {
    "001",
    "012",
    "013",
    "022",
    "032",
    "042",
    "052",
    "062",
    "072",
    "082",
    "092",
    "102",
    "112",
    "122",
    "132",
}
# They tell how the whole event was paired and ranked, which a part of it cannot bear out.
OF_THE_WHOLE = {"152", "202"}


class Edition(StrEnum):
    TRF16 = "16"
    TRF26 = "26"


def write_fide_report(filing: Filing, part: Reported, edition: Edition) -> bytes:
    event, section = _as_an_event(filing, part)
    whole = filing.period is None and not part.extra
    penalties = _penalties(filing, part) if edition is Edition.TRF26 else []
    chart = trf_teams_writer.players_cards(section)
    points = {entry: score(card, section.scoring) for entry, card in chart.items()}
    for each in penalties:
        points[each.entry] -= each.points
    merit = trf_writer.final_ranks(filing.event, part.source) if whole else {own: -points[own] for own in points}
    ranks = _ranks(section, merit, shared=edition is Edition.TRF26)
    people, numbers = event.people_by_entry(), section.numbers()
    head = [line for line in _head(event, section, part, whole=whole) if whole or line[:3] not in OF_THE_WHOLE]
    lines = sorted(head, key=lambda line: line[:3])
    for entry in section.by_number():
        own = entry.id
        lines.append(trf_writer.player_record((people[own], entry), chart[own], points[own], ranks[own], numbers))
    if section.system.of_teams:
        lines += trf_teams_writer.team_records(event, section)
    else:
        lines += [*trf_writer.acceleration_records(section), *trf_writer.forbidden_pair_records(section)]
    # In the last round: a penalty is in no score that we pair by, and a checker pairs by it from its round on.
    for each in penalties:
        lines.append(f"299{'':10}{points_field(-each.points)}  {len(section.rounds):3} {numbers[each.entry]:4}")
    defined = (line for line in lines if line[:3] in TRF16_RECORDS or (edition is Edition.TRF26 and line[0].isdigit()))
    return trf_writer.trf_bytes(line.rstrip() for line in defined)


def _as_an_event(filing: Filing, part: Reported) -> tuple[Event, Section]:
    """FIDE registers each section, and each period of a long one, as a tournament."""
    event, section = filing.event, part.section
    section = replace(section, teams=tuple(replace(team, name=latin(team.name)) for team in section.teams))
    playing, arbiter_id = {entry.person for entry in section.entries}, event.details.arbiter_id
    people = (replace(each, name=latin(listed_name(each.name))) for each in event.people if each.id in playing)
    reported = replace(
        event,
        name=f"{filing.title(part)}, {filing.period}" if filing.period else filing.title(part),
        federation=event.federation.upper(),
        start=part.first_day,
        end=part.last_day,
        arbiter=f"{event.arbiter} ({arbiter_id})" if event.arbiter and arbiter_id else event.arbiter,
        time_control=time_controls_of(event, part.source)[0],
        people=tuple(people),
        sections=(section,),
    )
    return reported, section


def _head(event: Event, section: Section, part: Reported, *, whole: bool) -> Iterator[str]:
    yield from trf_writer.detail_records(event, section)
    if control := read_time_control(event.time_control):
        yield from _coded(control)
    if whole:
        yield from trf_writer.usual_records(part.source)
    else:
        yield f"142 {len(section.rounds)}"
        yield from (line for line in trf_writer.usual_records(section) if not line.startswith("142"))
    if part.extra:
        yield from ("092 Individual: Extra games", "192 CUSTOM_SWISS")
    else:
        yield from (
            trf_teams_writer.settings(section) if section.system.of_teams else trf_writer.system_records(part.source)
        )


def _coded(control: TimeControl) -> Iterator[str]:
    """Record 222, which has no sign for a delay."""
    added = f"+{control.seconds}" if control.seconds else ""
    periods = (f"{f'{moves}/' if moves else ''}{60 * minutes}{added}" for moves, minutes in control.periods)
    if not (control.delay and added):
        yield f"222 {':'.join(periods)}"


def _penalties(filing: Filing, part: Reported) -> list[Penalty]:
    """Those of the rounds in the file. In a team event the record would name a team."""
    rounds, listed = (
        {each.number for each in rounds_in(filing.event, part.source, filing.period)},
        part.section.numbers(),
    )
    given = () if part.extra or part.source.system.of_teams else part.source.decisions.penalties
    return [each for each in given if each.round in rounds and each.entry in listed]


def _ranks(section: Section, merit: Mapping[int, int | Fraction], *, shared: bool) -> dict[int, int]:
    """Among those in the file, lowest `merit` first. TRF16 gives no two players one rank."""
    ranks, firsts = {}, dict[int | Fraction, int]()
    for place, entry in enumerate(sorted(section.by_number(), key=lambda each: merit[each.id]), start=1):
        ranks[entry.id] = firsts.setdefault(merit[entry.id], place) if shared else place
    return ranks
