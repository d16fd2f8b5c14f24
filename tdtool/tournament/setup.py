"""Changes to how an event is set up."""

import datetime
from dataclasses import dataclass, replace
from operator import attrgetter

from tdtool.errors import BadInput, Conflict
from tdtool.tournament.match_length import check_length_kept
from tdtool.tournament.model import ClubRules, Event, PairingSystem, Section
from tdtool.tournament.pairing_rules import ACCELERATIONS, Acceleration, DutchEngine, PairingRules
from tdtool.tournament.ranking_rules import RankingRules
from tdtool.tournament.results import Colour, Scoring
from tdtool.tournament.team_roster import check_team_byes

SETTLED_BY_ROUND_1 = {
    "The number of games a round": attrgetter("games"),
    "Playing as quads": attrgetter("quads"),
    "The acceleration": attrgetter("acceleration"),
    "The number of boards": attrgetter("teams.boards"),
}


@dataclass(frozen=True, slots=True)
class Setup:
    """What the director chooses for an event and one of its sections."""

    name: str
    place: str
    federation: str
    start: datetime.date | None
    end: datetime.date | None
    arbiter: str
    time_control: str
    system: PairingSystem
    planned_rounds: int | None
    first_colour: Colour | None  # None: drawn by lot when round 1 is paired
    tiebreaks: tuple[str, ...] | None
    rating_systems: tuple[str, ...]
    club_rules: ClubRules
    bonus_threshold: int | None = None
    rules: PairingRules | None = None  # None leaves these three as they are
    scoring: Scoring | None = None
    ranking: RankingRules | None = None


def blank_event() -> Event:
    return Event("", sections=(Section(1),))


def set_up(event: Event, section_id: int, setup: Setup) -> Event:
    section = event.section(section_id)
    if setup.start and setup.end and setup.end < setup.start:
        raise BadInput("The last day cannot be before the first.")
    section = with_system(event, section, setup.system, setup.planned_rounds, setup.rules or section.rules)
    section = replace(
        section,
        scoring=setup.scoring or section.scoring,
        tiebreaks=setup.tiebreaks,
        ranking=setup.ranking or section.ranking,
        rating_systems=setup.rating_systems,
        club_rules=setup.club_rules,
        bonus_threshold=setup.bonus_threshold,
    )
    _check_scoring(section)
    if not section.rounds:
        section = with_first_colour(section, setup.first_colour)
    return replace(
        _with_length_shared(event.with_section(section), section),
        name=setup.name,
        place=setup.place,
        federation=setup.federation,
        start=setup.start,
        end=setup.end,
        arbiter=setup.arbiter,
        time_control=setup.time_control,
    )


def _with_length_shared(event: Event, section: Section) -> Event:
    """A section and its schedules end together, so the number of rounds set in one holds for all."""
    main_id, rounds = section.main_id, section.planned_rounds
    for each in event.sections:
        if rounds and main_id in (each.id, each.merge and each.merge.into):
            if each.merge and each.merge.round > rounds:
                raise Conflict(
                    f"{each.name} merges for round {each.merge.round}, so there cannot be just {rounds}. "
                    "Change the merge round under Sections first."
                )
            event = event.with_section(with_system(event, each, each.system, rounds, each.rules))
    return event


def as_round_robin(event: Event, section_id: int) -> Event:
    section = event.section(section_id)
    system = PairingSystem.TEAM_BERGER if section.system.of_teams else PairingSystem.BERGER
    changed = with_system(event, section, system, None, section.rules)
    return event.with_section(replace(changed, tiebreaks=None))


def with_system(
    event: Event, section: Section, system: PairingSystem, rounds: int | None, rules: PairingRules
) -> Section:
    """Of `rounds` and `rules`, what means nothing in this system is dropped."""
    planned, rules = rounds if system.plans_rounds else None, _as_needed(rules, system)
    paired_here = any(each.record for each in section.rounds)
    if system is not section.system and (
        paired_here or (section.rounds and system.of_teams != section.system.of_teams)
    ):
        raise Conflict("The pairing system cannot change once a round is paired. Unpair the rounds first.")
    for what, value in SETTLED_BY_ROUND_1.items():
        if paired_here and value(rules) != value(section.rules):
            raise Conflict(f"{what} cannot change once a round is paired. Unpair the rounds first.")
    if system.is_round_robin and len(section.rounds) > rules.cycles * section.rounds_in_a_cycle and paired_here:
        raise Conflict(f"{len(section.rounds)} rounds are paired, which is more than that many cycles have.")
    if rules.acceleration is Acceleration.BAKU and not planned:
        raise BadInput("Baku acceleration needs the number of rounds.")
    _check_bye_requests(event, section, system, planned)
    check_team_byes(section, system, planned)
    if system is section.system:
        check_length_kept(section, planned)
    return replace(section, system=system, planned_rounds=planned, rules=rules)


def _as_needed(rules: PairingRules, system: PairingSystem) -> PairingRules:
    if system.is_swiss and rules.acceleration not in (Acceleration.NONE, *ACCELERATIONS[system]):
        raise BadInput(f"That acceleration is not one of a {system.noun}. Choose another, or none.")
    return replace(
        rules,
        games=1 if system.of_teams or system is PairingSystem.MATCH else rules.games,
        cycles=rules.cycles if system.is_round_robin else 1,
        quads=rules.quads and system is PairingSystem.BERGER,
        acceleration=rules.acceleration if system.is_swiss else Acceleration.NONE,
        engine=rules.engine if system is PairingSystem.DUTCH else DutchEngine.OWN,
    )


def _check_bye_requests(event: Event, section: Section, system: PairingSystem, planned: int | None) -> None:
    people = event.people_by_entry()
    for entry in section.entries:
        last_bye, name = max(entry.requested_byes, default=0), people[entry.id].name
        if last_bye and system.has_fixed_field:
            raise Conflict(f"{name} has asked for a bye, which a {system.noun} does not have.")
        if planned and last_bye > planned:
            raise Conflict(f"{name} has asked for a bye in round {last_bye}. Take that back first.")


def _check_scoring(section: Section) -> None:
    scoring = section.scoring
    if not scoring.win >= scoring.draw >= scoring.loss or scoring.win == scoring.loss:
        raise BadInput("A win must be worth more than a loss, and a draw must lie between them.")
    usual_proportions = scoring.win == 2 * scoring.draw and not scoring.loss
    if section.rules.acceleration is Acceleration.BAKU and not (usual_proportions or section.system.of_teams):
        raise BadInput("Baku acceleration needs a win to be worth two draws, and a loss nothing (C.04.7).")


def with_first_colour(section: Section, colour: Colour | None) -> Section:
    return replace(section, decisions=replace(section.decisions, first_colour=colour))
