"""From one row a player, as TRF and crosstables have it, to rounds and games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count

from tdtool.errors import BadInput
from tdtool.formats.agreement import PlayerRow, games_and_byes
from tdtool.formats.inquiry import Inquiry
from tdtool.pairing.dutch import board_rank
from tdtool.tournament.cards import Line, score
from tdtool.tournament.model import Bye, Entry, PairingSystem, Round, Section
from tdtool.tournament.notation import decimal_text, listing
from tdtool.tournament.pairing_rules import MAX_CYCLES
from tdtool.tournament.results import ByeKind, Outcome
from tdtool.tournament.tables import seated

# Before a round has games nobody is its odd player, so a full point there was asked for.
REQUESTS: dict[object, ByeKind] = {
    ByeKind.PAIRING: ByeKind.FULL,
    ByeKind.FULL: ByeKind.FULL,
    ByeKind.HALF: ByeKind.HALF,
}


def assemble(
    section: Section,
    rows: Sequence[PlayerRow],
    warnings: list[str],
    *,
    system_known: bool,
    first_game: int = 1,
    inquiry: Inquiry | None = None,
) -> Section:
    """`section` with these players and their games. Where two rows disagree, `inquiry` is asked."""
    by_number = _by_number(rows)
    lines: dict[int, dict[int, list[Line]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for line in row.lines:
            lines[line.round][row.entry.number].append(line)
    paired = paired_rounds(rows)
    numbers = {row.entry.id: row.entry.number for row in rows}
    scores, rounds, ids = dict.fromkeys(numbers, 0), [], count(first_game)
    worth = {each: _hundredths(Line(0, each).points(section.scoring)) for each in (None, *Outcome, *ByeKind)}
    for number in range(1, paired + 1):
        games, byes = games_and_byes(lines[number], by_number, warnings, inquiry)
        games.sort(key=lambda game: board_rank((game.white, game.black), scores, numbers))
        rounds.append(Round(number, tuple(each.as_game(next(ids)) for each in games), tuple(byes)))
        for own, own_lines in lines[number].items():
            for line in own_lines:
                scores[by_number[own].entry.id] += worth[line.outcome] if line.outcome else worth[None] * line.absent
    planned = section.planned_rounds and max(section.planned_rounds, paired)
    entries = tuple(with_later_rounds(row.entry, row.lines, paired, planned) for row in rows)
    section = replace(section, planned_rounds=planned or None, entries=entries, rounds=tuple(rounds))
    warnings += _points_warnings(section, rows)
    if _two_games_a_round(rows):
        section = _as_double_rounds(section)
    if section.system is PairingSystem.BERGER or (not system_known and _all_played_all(section)):
        return _as_round_robin(section)
    return section if section.system.plans_rounds else replace(section, planned_rounds=None)


def paired_rounds(rows: Sequence[PlayerRow]) -> int:
    """The last round that has a game."""
    return max(
        (line.round for row in rows for line in row.lines if line.opponent is not None or line.played), default=0
    )


def _hundredths(points: Fraction) -> int:
    """Exact for any points that a file can give, and far quicker to add up and sort by."""
    return 100 * points.numerator // points.denominator


def with_later_rounds(entry: Entry, lines: Sequence[Line], paired: int, planned: int | None) -> Entry:
    """Byes in rounds not yet paired are requests. Zero-point byes in two or more closing rounds are a withdrawal."""
    byes = {line.round: REQUESTS.get(line.outcome, ByeKind.ZERO) for line in lines if line.round > paired}
    out_from = (planned or 0) + 1
    while byes.get(out_from - 1) is ByeKind.ZERO:
        out_from -= 1
    if planned and out_from < planned:
        byes = {number: kind for number, kind in byes.items() if number < out_from}
        entry = replace(entry, withdrawn_from=out_from)
    asked = {number: kind for number, kind in entry.requested_byes.items() if number > paired}
    return replace(entry, requested_byes=asked | byes) if byes or entry.requested_byes else entry


def _by_number(rows: Sequence[PlayerRow]) -> dict[int, PlayerRow]:
    by_number: dict[int, PlayerRow] = {}
    for row in rows:
        first = by_number.setdefault(row.entry.number, row)
        if first is not row:
            raise BadInput(f"{row.where}: No. {row.entry.number} is also the number in {first.where}.")
    return by_number


def has_other_points(section: Section, row: PlayerRow) -> bool:
    """Whether the row states points that its results do not give."""
    if not section.rounds or row.stated_points is None:
        return False
    # Programs differ on whether a bye counts before its round has begun.
    lasts = len(section.rounds), len(section.rounds) - 1, section.next_round
    totals = (
        score((line for line in row.lines if line.round <= last or line.opponent), section.scoring) for last in lasts
    )
    return row.stated_points not in totals


def _points_warnings(section: Section, rows: Sequence[PlayerRow]) -> list[str]:
    wrong = [
        f"{row.person.name} ({decimal_text(row.stated_points)}, not {decimal_text(score(row.lines, section.scoring))})"
        for row in rows
        if row.stated_points is not None and has_other_points(section, row)
    ]
    return [f"The points column differs from the results, which were used: {listing(wrong, 5)}."] if wrong else []


def _two_games_a_round(rows: Sequence[PlayerRow]) -> bool:
    """Whether every game has its return game in the same cell, and every bye that gives points shows twice."""
    counted = ([line for line in row.lines if line.outcome is not ByeKind.ZERO and not line.absent] for row in rows)
    found = False
    for lines in filter(None, counted):
        if set(Counter((line.round, line.opponent) for line in lines).values()) != {2}:
            return False
        found = True
    return found


def _as_double_rounds(section: Section) -> Section:
    rounds = (replace(each, games=seated(each.games, count(1))) for each in section.rounds)
    return replace(section, rounds=tuple(rounds), rules=replace(section.rules, games=2))


def with_cycles_shown(section: Section) -> Section:
    """A round robin with as many cycles as its repeated meetings, or its planned rounds, show."""
    meetings = Counter(frozenset((game.white, game.black)) for each in section.rounds for game in each.first_games)
    planned, rest = divmod(section.planned_rounds or 0, section.rounds_in_a_cycle or 1)
    cycles = max(section.rules.cycles, *meetings.values(), 0 if rest else planned)
    return replace(section, rules=replace(section.rules, cycles=min(cycles, MAX_CYCLES)))


def _all_played_all(section: Section) -> bool:
    players = len(section.entries)
    pairs = players * (players - 1) // 2
    if sum(len(each.games) for each in section.rounds) < pairs:
        return False
    meetings = [frozenset((game.white, game.black)) for each in section.rounds for game in each.games]
    had_bye = any(bye.kind is not ByeKind.ZERO for each in section.rounds for bye in each.byes)
    complete = players > 2 and len(set(meetings)) == pairs and len(meetings) % pairs == 0
    return complete and not had_bye and section.planned_rounds in (None, len(section.rounds))


def _as_round_robin(section: Section) -> Section:
    """In an odd field the one player without a game is resting."""
    rounds = []
    for each in section.rounds:
        idle = {entry.id for entry in section.entries} - {
            side for game in each.games for side in (game.white, game.black)
        }
        resting = len(idle) == 1 and all(bye.kind is ByeKind.ZERO for bye in each.byes)
        rounds.append(replace(each, byes=(Bye(idle.pop(), ByeKind.REST),)) if resting else each)
    return replace(with_cycles_shown(section), system=PairingSystem.BERGER, planned_rounds=None, rounds=tuple(rounds))
