"""What has to be true of a tournament, stated here without the help of tdtool's own checks."""

from collections import Counter, defaultdict
from fractions import Fraction

from tdtool.pairing.drafts import stale_reasons
from tdtool.rating.systems import rate_section
from tdtool.standings.prizes.prize_list import prize_list
from tdtool.standings.table import standings
from tdtool.standings.teams import team_standings
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.pairing_record import BY_HAND
from tdtool.tournament.publishing import for_the_public
from tdtool.tournament.results import ByeKind, Outcome
from tests.trust.director.deeds import seats_of

SWISS_OF_PLAYERS = (PairingSystem.DUTCH, PairingSystem.USCHESS)


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def check_consistent(event):
    entries = [entry for section in event.sections for entry in section.entries]
    for parts in (event.people, event.sections, entries, [seat.game for seat in seats_of(event)]):
        assert not repeated(each.id for each in parts), "an id is used twice"
    assert not repeated(section.name for section in event.sections), "two sections have one name"
    assert {entry.person for entry in entries} == {person.id for person in event.people}, "people and entries differ"
    people = {entry.id: entry.person for entry in entries}
    for entry in entries:
        assert entry.replaces is None or people.get(entry.replaces) == entry.person, "a re-entry of somebody else"
    for section in event.sections:
        _check_section(event, section)
        for each in section.rounds:
            _check_round(section, each, people)


def _check_section(event, section):
    assert not repeated(entry.number for entry in section.entries), "two players have one number"
    assert not repeated(team.number for team in section.teams), "two teams have one number"
    assert [each.number for each in section.rounds] == list(range(1, len(section.rounds) + 1)), "a round is missing"
    published = [each.published for each in section.rounds]
    assert published == sorted(published, reverse=True), "a published round follows a draft"
    assert len(section.rounds) <= (section.planned_rounds or 99), "more rounds than planned"
    others = {each.id for each in event.sections if each is not section and not each.merge}
    assert not section.merge or section.merge.into in others, "a schedule has no section to merge into"
    decided, evening = section.decisions, section.evening
    groups = [*decided.lots, *decided.play_offs, *(each.entries for each in section.forbidden_pairs)]
    groups += [*evening.challenges, evening.present, *(team.members for team in section.teams)]
    named = {each.entry for each in (*decided.penalties, *decided.prizes_paid, *decided.ladder_moves)}
    assert named.union(*groups) <= {entry.id for entry in section.entries}, "a decision names a stranger"
    assert not repeated(entry for team in section.teams for entry in team.members), "a player is in two teams"
    for entry in section.entries:
        assert not entry.expelled or entry.is_withdrawn_in(len(section.rounds) + 1), "an expelled player plays on"
        assert all(number > sum(published) for number in entry.requested_byes), "a request for a published round"


def _check_round(section, shown, people):
    own, opponents, boards = {entry.id for entry in section.entries}, defaultdict(list), set()
    for place, game in enumerate(shown.games, start=1):
        assert {game.white, game.black} <= (people.keys() if game.rating_only else own), "a game names a stranger"
        assert people[game.white] != people[game.black], "somebody plays against themselves"
        assert not (game.result and game.pairing_result), "a temporary result beside the real one"
        assert game.result or not (game.checked or game.rating_result), "a missing result is checked or corrected"
        if game.counts:
            assert shown.published or not (game.result and game.result.played), "a draft has a played game"
            opponents[game.white].append(game.black)
            opponents[game.black].append(game.white)
            boards.add((game.table or place, frozenset((game.white, game.black))))
    for others in opponents.values():
        assert others == others[:1] * section.rules.games, "somebody is seated twice, or lacks a second game"
    byes = [bye.entry for bye in shown.byes]
    assert set(byes) <= own, "a stranger has a bye"
    assert not repeated([*opponents, *byes]), "a game and a bye, or two byes"
    assert not repeated(table for table, _ in boards), "two games at one table"
    assert not repeated(team for match in shown.matches for team in match.teams), "a team has two matches"
    if section.system.of_teams:
        lined_up = {frozenset(board) for match in shown.matches for board in match.boards if None not in board}
        assert lined_up == {players for _, players in boards}, "the games are not those of the line-ups"


def check_new_pairings(before, after):
    """For rounds that an engine has just paired. The director may break these rules by hand."""
    for section in after.sections:
        for each in section.rounds:
            if each not in before.section(section.id).rounds and not each.published:
                _check_pairing(section, each)


def _check_pairing(section, shown):
    entries, number = {entry.id: entry for entry in section.entries}, shown.number
    pairs = {frozenset((game.white, game.black)) for game in shown.games if game.counts}
    earlier = [game for each in section.rounds[: number - 1] for game in each.games if game.counts]
    met = {frozenset((game.white, game.black)) for game in earlier if not game.result or game.result.played}
    seated = [*(entry for pair in pairs for entry in pair), *(b.entry for b in shown.byes if b.kind is ByeKind.PAIRING)]
    # US Chess's rules allow a rematch as the last resort, and tdtool then has to say so.
    if section.system is PairingSystem.DUTCH or (section.system is PairingSystem.USCHESS and not shown.record.warnings):
        assert not pairs & met, "a Swiss repeats a game"
        bans = [group.entries for group in section.forbidden_pairs if group.holds_in(number)]
        assert not any(pair <= set(ban) for pair in pairs for ban in bans), "a Swiss breaks a ban"
    if section.system in (*SWISS_OF_PLAYERS, PairingSystem.CLUB_NIGHT):
        assert not any(entries[entry].is_withdrawn_in(number) for entry in seated), "a withdrawn player is paired"
        assert not repeated(entries[entry].person for entry in seated), "a person is paired twice"
    if section.system in SWISS_OF_PLAYERS:
        due = {entry.id for entry in section.entries if not (entry.house or entry.is_withdrawn_in(number))}
        assert due <= {*seated, *(bye.entry for bye in shown.byes)}, "a player is left out"
    by_the_table = all(_is_the_engines(each) for each in section.rounds[:number])
    if by_the_table and (section.system.is_round_robin or section.system is PairingSystem.KNOCKOUT):
        meetings = Counter(pair for each in section.rounds[:number] for pair in _meetings(each))
        assert max(meetings.values(), default=0) <= section.rules.cycles, "two meet more often than the table says"


def _is_the_engines(shown):
    return shown.record and not shown.record.manual_changes and shown.record.engine != BY_HAND


def _meetings(shown):
    if shown.matches:
        return {frozenset(match.teams) for match in shown.matches if match.black is not None}
    return {frozenset((game.white, game.black)) for game in shown.games if game.counts}


def tally(section, through, leavers=()):
    """Each entry's points from games and byes. Games against those who left a round robin early do not count."""
    scoring, points = section.scoring, {entry.id: Fraction(0) for entry in section.entries}
    worth = defaultdict(Fraction, {Outcome.DRAW: scoring.draw, ByeKind.HALF: scoring.draw})
    worth |= dict.fromkeys((Outcome.WIN, Outcome.FORFEIT_WIN, ByeKind.FULL), scoring.win)
    worth[ByeKind.PAIRING] = scoring.pairing_bye
    for each in section.rounds[:through]:
        for game in each.games:
            if game.result and game.counts:
                sides = (game.white, game.black, game.result.white), (game.black, game.white, game.result.black)
                for entry, opponent, outcome in sides:
                    points[entry] += worth[outcome] if entry in leavers or opponent not in leavers else 0
        for bye in each.byes:
            points[bye.entry] += worth[bye.kind] * section.rules.games
    return points


def check_derived(event, section):
    """Whatever the pages work out from a section can be worked out, and adds up."""
    table = standings(event, section)
    begun = [each.number for each in section.rounds if any(g.result and not g.rating_only for g in each.games)]
    through = max(begun, default=0)
    points = tally(section, through, table.leavers)
    for penalty in section.decisions.penalties:
        points[penalty.entry] -= penalty.points * (penalty.round <= max(through, 1))
    assert sorted((row.entry.id, row.points) for row in (*table.rows, *table.unranked)) == sorted(points.items())
    if section.system.of_teams:
        assert sorted(row.team.id for row in team_standings(event, section).rows) == [t.id for t in section.teams]
    for system in section.rating_systems:
        rate_section(event, section, system)
    stale_reasons(event, section)
    wins = prize_list(event, section, table=table).wins
    if not any(entry.prize_terms and entry.prize_terms.amount for entry in section.entries):
        assert sum(win.cents or 0 for win in wins) <= section.prizes.announced, "the prizes exceed the fund"


def check_public(event):
    assert all(each.published for section in for_the_public(event).sections for each in section.rounds)
