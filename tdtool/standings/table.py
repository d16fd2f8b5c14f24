"""The standings: points, then each tie-break in turn on whoever is still tied (handbook C.07, article 4)."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tdtool.standings import unknowns
from tdtool.standings.knockout import progress, progress_rule
from tdtool.standings.leavers import early_leavers, likely_leavers, without_games_against
from tdtool.standings.scores import Edition, Scores, edition_on
from tdtool.standings.season import season_merit, season_rule
from tdtool.standings.tiebreaks import TieBreak, tiebreaks_of
from tdtool.standings.values import Value
from tdtool.tournament.cards import cards
from tdtool.tournament.entry_notes import entry_notes, penalty_text
from tdtool.tournament.model import Entry, Event, Person, Section
from tdtool.tournament.notation import count_of, joined, spoken
from tdtool.tournament.results import as_whole_numbers
from tdtool.tournament.unknowns import after_games

Groups = list[list[int]]  # entries that are level, best group first

PLAY_OFF, LOTS, EXPELLED, LEFT = "play-off", "by lot", "expelled", "left early"
BUCHHOLZ = ("BH", "FB", "AOB")


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int  # 0 for someone who is not ranked
    last_rank: int  # more than `rank` when the place is shared
    entry: Entry
    person: Person
    points: Fraction
    values: tuple[Value, ...]
    note: str | None = None  # for a house player, a re-entry, a penalty and the like
    decided: str | None = None  # PLAY_OFF or LOTS, where the director settled the place

    @property
    def place(self) -> str:
        return str(self.rank or "") if self.rank == self.last_rank else f"{self.rank}–{self.last_rank}"


@dataclass(frozen=True, slots=True)
class Standings:
    round: int
    tiebreaks: Sequence[TieBreak]  # those that were applied, one for each of a row's values
    edition: Edition
    rows: list[Standing]
    unfinished: int  # games of these rounds without a result
    warnings: list[str]
    rule: str  # what ranks the players, where their points do not
    unranked: list[Standing]  # who was expelled, or left a round robin early
    leavers: set[int]  # the latter, against whom no game counts
    levels: Groups  # who is level before any play-off or tie-break
    scores: Scores = field(compare=False, repr=False)

    @property
    def heading(self) -> str:
        if self.round == 0:
            return "before round 1"
        if not self.scores.section.rounds_known:
            return after_games(self.scores.section.rounds[: self.round])
        return f"{'during' if self.unfinished else 'after'} round {self.round}"

    @property
    def legend(self) -> str:
        sentences = [self.rule]
        for each in self.tiebreaks:
            sentences.append(
                f"{each.code}: {each.name}" + " (place among the tied; 0 if it decides nothing)" * (each.kind == "DE")
            )
        if sources := {self.edition.name if each.is_fide else "US Chess's rule 34E": None for each in self.tiebreaks}:
            sentences.append(f"Unplayed games count by {' and '.join(sources)}")
        if leavers := [spoken(row.person.name) for row in self.unranked if row.entry.id in self.leavers]:
            sentences.append(f"Games against {joined(leavers)}, who left with under half played, do not count")
        return " ".join(f"{sentence}." for sentence in sentences if sentence)


def standings(
    event: Event, section: Section, through: int | None = None, tiebreaks: Sequence[TieBreak] | None = None
) -> Standings:
    """The standings after a round; by default the last one with a result."""
    through = section.rounds_begun if through is None else through
    asked = tiebreaks_of(section) if tiebreaks is None else tiebreaks
    unrated = 0 if section.ranking.unrated_as else sum(entry.rating is None for entry in section.entries)
    barred = [each for own in unknowns.unusable(section, through, asked).values() for each in own]
    applied = [each for each in asked if not (unrated and each.method.needs_ratings) and each not in barred]
    history, leavers = unknowns.without_held_absences(section, cards(section, through)), early_leavers(section)
    scores = Scores(section, without_games_against(history, leavers) if leavers else history, edition_on(event.start))
    points, notes = {entry: scores.total(entry) for entry in history}, defaultdict[int, list[str]](list)
    for entry_id, note in entry_notes(event).items():
        notes[entry_id].append(note)
    for penalty in section.decisions.penalties:
        if penalty.round <= max(through, 1):
            points[penalty.entry] -= penalty.points
            notes[penalty.entry].append(penalty_text(penalty))
    entries = {entry.id: entry for entry in section.by_number()}
    out = [entry.id for entry in entries.values() if entry.expelled or entry.id in leavers]
    ranked = [entry for entry in entries if entry not in out]
    merit = progress(section, through) if section.system.knocks_out else season_merit(section, through)
    # A house player wins nothing, and so comes last.
    levels = _split([ranked], {entry: -entries[entry].house for entry in ranked})
    levels = _split(levels, as_whole_numbers(merit or points))
    # A play-off or a drawing of lots settles the latest standings, not those of the rounds before.
    decisions, latest, decided = section.decisions, through >= section.rounds_begun, dict[int, str]()
    groups, settled = _as_decided(levels, decisions.play_offs if latest else ())
    decided |= dict.fromkeys(settled, PLAY_OFF)
    columns = []
    for tiebreak in applied:
        columns.append(column := tiebreak.values(scores, groups))
        sign = -1 if tiebreak.lower_first else 1
        keys = {entry: sign * (-math.inf if value.missing else value.scaled) for entry, value in column.items()}
        groups = _split(groups, keys)
    groups, settled = _as_decided(groups, decisions.lots if latest else ())
    decided |= dict.fromkeys(settled, LOTS)
    people, rows = event.people_by_entry(), list[Standing]()

    def row(entry: int, first: int, last: int, values: tuple[Value, ...], *more: str | None) -> Standing:
        note = "; ".join(filter(None, [*notes.get(entry, ()), *more])) or None
        return Standing(first, last, entries[entry], people[entry], points[entry], values, note, decided.get(entry))

    for group in groups:
        first, last = len(rows) + 1, len(rows) + len(group)
        rows += [row(each, first, last, tuple([c[each] for c in columns]), decided.get(each)) for each in group]
    unranked = [row(each, 0, 0, (), EXPELLED * entries[each].expelled, LEFT * (each in leavers)) for each in out]
    unfinished = sum(len(each.unfinished) for each in section.rounds[:through])
    warnings = [*_warnings(scores, asked, unrated, people), *unknowns.warnings(section, through, asked, applied)]
    rule = progress_rule(section, through) if section.system.knocks_out else season_rule(section)
    return Standings(
        through, applied, scores.edition, rows, unfinished, warnings, rule, unranked, leavers, levels, scores
    )


def _warnings(scores: Scores, asked: Sequence[TieBreak], unrated: int, people: Mapping[int, Person]) -> Iterator[str]:
    section = scores.section
    if unrated and (dropped := [each.code for each in asked if each.method.needs_ratings]):
        yield (
            f"{joined(dropped)} cannot be used with {count_of(unrated, 'unrated player')} in the field, "
            "unless they are given a rating for tie-breaks."
        )
    barred = section.system.is_round_robin and scores.edition.forfeits_set_apart
    if barred and (codes := [each.code for each in asked if each.kind in BUCHHOLZ]):
        yield f"FIDE does not allow {joined(codes)} in a round robin (C.07, article 8)."
    for entry in likely_leavers(section, scores.cards):
        yield f"{spoken(people[entry].name)} has forfeited most games, and is ranked until withdrawn."


def _split(groups: Groups, keys: Mapping[int, float]) -> Groups:
    """Highest first. Those who stay level keep their order."""
    split = []
    for group in groups:
        if len(group) == 1:
            split.append(group)
            continue
        level = defaultdict(list)
        for entry in group:
            level[keys[entry]].append(entry)
        split += [level[key] for key in sorted(level, reverse=True)]
    return split


def _as_decided(groups: Groups, orders: Sequence[Sequence[int]]) -> tuple[Groups, list[int]]:
    """A play-off or a drawing of lots settles a tie, as long as all of the tied took part. Also, whom it placed."""
    split, settled = [], []
    for group in groups:
        order = next((order for order in orders if len(group) > 1 and set(group) <= set(order)), None)
        split += [[entry] for entry in sorted(group, key=order.index)] if order else [group]
        settled += group if order else []
    return split, settled
