"""Reading the teams of a TRF file and how they are paired. `teams_matches` finds their matches."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from tdtool.errors import BadInput
from tdtool.formats.assembly import with_later_rounds
from tdtool.formats.reading import located
from tdtool.formats.trf.columns import team_parts
from tdtool.formats.trf.layout import COMMENT, NICKNAME, OF_TEAMS, UNAVAILABLE, columns
from tdtool.formats.trf.lines import Records
from tdtool.formats.trf.teams_matches import with_matches
from tdtool.formats.trf.teams_records import Notes, TeamRecords
from tdtool.formats.trf.teams_rules import read_rules, with_bye_worth, with_rules
from tdtool.standings.team_tiebreaks import USUAL
from tdtool.tournament.cards import Line
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import PairingSystem, Section
from tdtool.tournament.notation import decimal_text, listing
from tdtool.tournament.pairing_rules import MAX_CYCLES, Acceleration, all_play_all
from tdtool.tournament.results import ZERO, ByeKind, Colour
from tdtool.tournament.setup import with_first_colour
from tdtool.tournament.team_cards import team_cards, team_score
from tdtool.tournament.team_consistency import check_teams
from tdtool.tournament.team_tiebreaks import TeamScore
from tdtool.tournament.teams import Ban, Team, TeamMatch
from tdtool.tournament.values import parse_points, tidy

ABOUT_TEAMS = ("092", "192", "202", "212", "240", "250", "260", "299")  # once a file says that it is a team event's


@dataclass(frozen=True, slots=True)
class TeamPart:
    records: TeamRecords
    kind: str
    declared: bool  # an individual event may list teams too, for a prize

    @property
    def about_teams(self) -> tuple[str, ...]:
        """The codes whose records would mean something else in an individual event."""
        return ABOUT_TEAMS * self.declared


def take_team_records(records: Records) -> TeamPart | None:
    """Takes out of `records` those that are about teams, which leaves a file of players."""
    kind = " ".join(line[4:] for code in ("192", "092") for _, line in records.get(code, [])).upper()
    if not (records.get("013") or records.get("310")) or re.search("INDIVIDUAL|KNOCKOUT|SCHILLER|SCHEVENINGEN", kind):
        return None
    declared = "TEAM" in kind or bool(records.get("310"))
    taken = {code: records.pop(code, []) for code in (*OF_TEAMS, *ABOUT_TEAMS * declared)}
    taken[COMMENT] = [each for each in records.get(COMMENT, []) if each[1].startswith(UNAVAILABLE)]
    return TeamPart(TeamRecords(taken), kind, declared)


def with_teams(players: Section, part: TeamPart, warnings: list[str]) -> Section:
    """A team event if the games form matches; else `players` as it is, with a warning."""
    noted: list[str] = []
    try:
        section = _team_section(players, part, noted)
        _check(section)
    except BadInput as error:
        warnings.append(f"The teams were left out, and the players and games read as an individual event: {error}")
        return players
    warnings += noted
    return section


def _team_section(players: Section, part: TeamPart, warnings: list[str]) -> Section:
    records = part.records
    section = replace(players, teams=_teams(players, records), system=PairingSystem.TEAM_SWISS)
    _check(replace(section, rounds=()))
    section = with_rules(section, read_rules(section, records, part.kind, warnings))
    notes = Notes.of(section, records)
    section = with_matches(section, notes, warnings)
    if not part.declared and (not section.rounds or section.rules.teams.boards == 1):
        raise BadInput("nothing shows that teams play matches.")
    section = with_bye_worth(_with_system(section, part.kind, notes), records, warnings)
    teams = (_with_attendance(section, team, notes) for team in section.teams)
    section = _with_bans(_accelerated(replace(section, teams=tuple(teams)), part, warnings), records)
    if section.rules.teams.tiebreaks == USUAL[section.system]:
        section = with_rules(section, replace(section.rules.teams, tiebreaks=()))
    warnings += _points_warnings(section, records)
    return _with_first_colour(_with_unavailable(section, records))


def _check(section: Section) -> None:
    check_teams(section, {entry.id: f"No. {entry.number}" for entry in section.entries})


def _teams(players: Section, records: TeamRecords) -> tuple[Team, ...]:
    """A team's id is its number in the file."""
    entries, teams = {entry.number: entry.id for entry in players.entries}, []
    for place, (where, written) in enumerate(records.lines("310") or records.lines("013"), start=1):
        with located(where):
            name, line = team_parts(written)
            new = line.startswith("310")
            number = records.whole(line[columns(5, 7)]) if new else place
            nickname, listed = (tidy(line[NICKNAME]), line[72:]) if new else ("", line[36:])
            members = [each for each in map(records.whole, listed.split()) if each]
            if strangers := [each for each in members if each not in entries]:
                raise BadInput(f"there is no player {min(strangers)}.")
            ids = tuple(entries[each] for each in members)
            teams.append(Team(number, tidy(name) or f"Team {number}", number, ids, nickname=nickname))
    if len(teams) < 2 and players.rounds:
        raise BadInput("there are fewer than two teams.")
    return tuple(teams)


def _with_system(section: Section, kind: str, notes: Notes) -> Section:
    """A team that the file leaves idle without a word is the odd one, if it is the only such team of its round."""
    size, matches = len(section.teams), [match for each in section.rounds for match in each.matches]
    meetings = Counter(frozenset(match.teams) for match in matches if match.black is not None)
    all_met = len(meetings) == size * (size - 1) // 2 > 0 and len(set(meetings.values())) == 1
    cycles = math.ceil(max(section.planned_rounds or 0, len(section.rounds), 1) / max(all_play_all(size), 1))
    said_swiss = re.search("SWISS|FIDE_TEAM", kind) and "ROBIN" not in kind
    robin = cycles <= MAX_CYCLES and not said_swiss and (all_met or re.search("ROBIN|BERGER", kind))
    rounds = []
    for each in section.rounds:
        placed = {team for match in each.matches for team in match.teams}
        idle = [team.id for team in section.teams if team.id not in placed and (each.number, team.id) not in notes.byes]
        odd = len(idle) == 1 and (robin or (size % 2 and not notes.names_odd_teams))
        bye = TeamMatch(idle[0], None, bye=ByeKind.REST if robin else ByeKind.PAIRING) if odd else None
        rounds.append(replace(each, matches=(*each.matches, bye)) if bye else each)
    section = replace(section, rounds=tuple(rounds))
    if not robin:
        return section
    rules = replace(
        section.rules,
        cycles=max(cycles, 2 * ("DOUBLE" in kind)),
        plain_order="BERGER_TEAM_DOUBLE" in kind or section.rules.plain_order,
    )
    return replace(section, system=PairingSystem.TEAM_BERGER, planned_rounds=None, rules=rules)


def _with_attendance(section: Section, team: Team, notes: Notes) -> Team:
    """Zero-point byes up to the end are a withdrawal."""
    asked = {
        number: kind for (number, own), kind in notes.byes.items() if own == team.id and number >= section.next_round
    }
    last = section.total_rounds or 0
    out_from = last + 1
    while asked.get(out_from - 1) is ByeKind.ZERO:
        out_from -= 1
    if out_from <= last:
        team, asked = replace(team, withdrawn_from=out_from), {n: kind for n, kind in asked.items() if n < out_from}
    return replace(team, requested_byes=asked if section.system.is_swiss else {})


def _with_unavailable(section: Section, records: TeamRecords) -> Section:
    lines: dict[int, list[Line]] = defaultdict(list)
    for where, line in records.lines(COMMENT):
        with located(where):
            number, _, players = line.removeprefix(UNAVAILABLE).partition(":")
            for player in players.split():
                lines[records.whole(player)].append(Line(min(records.whole(number), MAX_ROUNDS), ByeKind.ZERO))
    paired, last = len(section.rounds), section.total_rounds
    return replace(
        section, entries=tuple(with_later_rounds(each, lines[each.number], paired, last) for each in section.entries)
    )


def _accelerated(section: Section, part: TeamPart, warnings: list[str]) -> Section:
    virtual: dict[int, dict[int, Fraction]] = {team.id: {} for team in section.teams}
    for where, line in part.records.lines("250"):
        with located(where):
            spans = (columns(15, 17), columns(19, 21), columns(23, 26), columns(28, 31))
            first, last, top, bottom = (part.records.whole(line[at]) for at in spans)
            points = parse_points(line[columns(5, 8)].strip() or "0")
        for team in (team for team in virtual if points and top <= team <= bottom):
            virtual[team] |= dict.fromkeys(range(first or 1, min(last, MAX_ROUNDS) + 1), points)
    baku = "BAKU" in part.kind and bool(section.planned_rounds)
    if (baku or any(virtual.values())) and not section.rules.teams.allows_baku:
        warnings.append("The acceleration was left out: it needs match points first, with a win worth two draws.")
        return section
    teams = (
        replace(team, virtual_points=tuple(own.get(n, ZERO) for n in range(1, max(own, default=0) + 1)))
        for team, own in zip(section.teams, virtual.values(), strict=True)
    )
    rules = replace(section.rules, acceleration=Acceleration.BAKU if baku else Acceleration.NONE)
    return replace(section, teams=tuple(teams), rules=rules)


def _with_bans(section: Section, records: TeamRecords) -> Section:
    bans: dict[int, list[Ban]] = {team.id: [] for team in section.teams}
    for where, line in records.lines("260"):
        with located(where):
            first, last = records.whole(line[columns(5, 7)]), records.whole(line[columns(9, 11)])
            for one, other in combinations(dict.fromkeys(records.teams(section, line[12:].split())), 2):
                bans[one].append(Ban(other, first or 1, last or None))
    return replace(section, teams=tuple(replace(team, bans=tuple(bans[team.id])) for team in section.teams))


def _with_first_colour(section: Section) -> Section:
    """Where the file does not give it, the top match of round 1 shows it (C.04.6, 4.3.1)."""
    matches = [match for each in section.rounds[:1] for match in each.matches if match.black is not None]
    if section.decisions.first_colour or not matches:
        return section
    top = min(matches, key=lambda match: min(match.teams))
    place = sorted(team.id for team in section.teams).index(min(top.teams)) + 1
    colour = Colour.WHITE if top.white == min(top.teams) else Colour.BLACK
    return with_first_colour(section, colour if place % 2 else colour.other)


def _points_warnings(section: Section, records: TeamRecords) -> list[str]:
    cards, wrong = team_cards(section), []
    for team, (_, written) in zip(section.teams, records.lines("310"), strict=False):
        _, line = team_parts(written)
        for which, at in zip(TeamScore, (columns(55, 60), columns(62, 67)), strict=True):
            stated, own = line[at].strip().replace(",", "."), team_score(section, cards[team.id], which)
            if re.fullmatch(r"[0-9]+\.?[0-9]*", stated) and Fraction(stated) != own:
                wrong.append(f"{team.name} ({stated} {which.unit}s, not {decimal_text(own)})")
    return [f"The teams' points differ from the results, which were used: {listing(wrong, 5)}."] if wrong else []
