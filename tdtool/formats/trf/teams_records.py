"""A TRF file's records about teams, and what they note of byes, line-ups and forfeits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from tdtool.errors import BadInput
from tdtool.formats.reading import located
from tdtool.formats.trf import layout
from tdtool.formats.trf.layout import columns
from tdtool.formats.trf.lines import Record, Records, lines_under
from tdtool.tournament.model import Section
from tdtool.tournament.results import ByeKind
from tdtool.tournament.values import parse_whole


@dataclass(frozen=True, slots=True)
class TeamRecords:
    by_code: Records

    def lines(self, *codes: str) -> list[Record]:
        return lines_under(self.by_code, *codes)

    @staticmethod
    def whole(text: str) -> int:
        return parse_whole(text, "a number", 0, 9999) or 0

    def teams(self, section: Section, texts: Iterable[str]) -> list[int]:
        named = [number for number in map(self.whole, texts) if number]
        if strangers := set(named) - {team.id for team in section.teams}:
            raise BadInput(f"there is no team {min(strangers)}.")
        return named


@dataclass(slots=True)
class Notes:
    """What records 240, 300, 320 and 330 say, by round and team."""

    boards_known: bool
    names_odd_teams: bool
    byes: dict[tuple[int, int], ByeKind] = field(default_factory=dict)
    line_ups: dict[tuple[int, int], list[int | None]] = field(default_factory=dict)
    opponents: dict[tuple[int, int], int] = field(default_factory=dict)  # a forfeited match's White team comes first
    forfeit_winners: set[tuple[int, int]] = field(default_factory=set)

    @classmethod
    def of(cls, section: Section, records: TeamRecords) -> Self:
        notes = cls(bool(records.lines("352")), bool(records.lines("320")))
        entries = {entry.number: entry.id for entry in section.entries}
        for where, line in records.lines("240", "320", "330", "300"):
            with located(where):
                notes._read(section, records, entries, line)
        return notes

    def _read(self, section: Section, records: TeamRecords, entries: Mapping[int, int], line: str) -> None:
        if line.startswith("240"):
            kind = layout.declared_bye(line)
            number = records.whole(line[columns(7, 9)]) or section.next_round
            self.byes |= {(number, team): kind for team in records.teams(section, line[10:].split())}
        elif line.startswith("320"):
            for number, start in enumerate(range(14, len(line), 4), start=1):
                self.byes |= {
                    (number, team): ByeKind.PAIRING for team in records.teams(section, [line[start : start + 3]])
                }
        else:
            shift = 3 * line.startswith("330")
            number = records.whole(line[4 + shift : 7 + shift])
            teams = records.teams(section, [line[start + shift : start + shift + 3] for start in (8, 12)])
            if len(set(teams)) != 2:
                raise BadInput("a match needs two teams.")
            self.opponents.setdefault((number, teams[0]), teams[1])
            if shift:
                self.forfeit_winners |= {
                    (number, team) for team, sign in zip(teams, line[4:6], strict=True) if sign == "+"
                }
            else:
                places = range(16, len(line), 5)
                self.line_ups[number, teams[0]] = [entries.get(records.whole(line[at : at + 4])) for at in places]
