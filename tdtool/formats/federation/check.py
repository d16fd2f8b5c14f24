"""A check under way: what is looked at, and the ways of saying where a finding is put right."""

from collections.abc import Iterator
from functools import cached_property

from tdtool.formats.federation.finding import Finding, Page, Weight
from tdtool.formats.federation.reported import Filing, Placed, rounds_in
from tdtool.tournament.evenings import is_season
from tdtool.tournament.model import Entry, Person, Section
from tdtool.tournament.time_control import TimeControl, read_time_control, time_controls_of


class Check:
    def __init__(self, filing: Filing) -> None:
        self.filing, self.event, self.people = filing, filing.event, filing.event.people_by_entry()
        self.found: list[Finding] = []

    @cached_property
    def sections(self) -> list[Section]:
        """The rated ones; for a period, only those that played in it."""
        period = self.filing.period
        return [each for each in self.filing.sections if period is None or rounds_in(self.event, each, period)]

    @cached_property
    def players(self) -> list[tuple[Section, Entry, Person]]:
        """Those in the report, and those who will be once their section has been played."""
        listed = {entry.id for part in self.filing.parts for entry in part.section.entries}
        found = []
        for section in self.filing.sections:
            to_come = self.filing.period is None and not (section.fully_paired or is_season(section))
            own = (each for each in section.by_number() if each.id in listed or (to_come and not each.withdrawn_from))
            found += [(section, entry, self.people[entry.id]) for entry in own]
        return found

    @cached_property
    def games(self) -> list[Placed]:
        return [
            Placed(section, each.number, game)
            for section in self.sections
            for each in rounds_in(self.event, section, self.filing.period)
            for game in each.games
            if not game.rating_only
        ] + [each for each in self.filing.extras if each.game.rating_only]

    def time_controls(self) -> Iterator[tuple[Section, TimeControl]]:
        """Those that can be read, a merged schedule's too."""
        for section in self.sections:
            controls = map(read_time_control, time_controls_of(self.event, section))
            yield from ((section, control) for control in controls if control)

    def of_event(self, weight: Weight, text: str, label: str, field: str) -> None:
        self.found.append(Finding(self.filing.federation, weight, text, Page.DETAILS, label, field=field))

    def of_section(self, weight: Weight, text: str, section: Section, page: Page, field: str = "") -> None:
        self.found.append(Finding(self.filing.federation, weight, text, page, section.name, section.id, field))

    def of_clock(self, weight: Weight, text: str, section: Section) -> None:
        field = f"time_control-{section.id}" if section.time_control else "time_control"
        self.of_section(weight, text, section, Page.DETAILS, field)

    def of_player(
        self, weight: Weight, text: str, section: Section, entry: Entry, field: str, page: Page = Page.ROSTER
    ) -> None:
        name = self.people[entry.id].name
        self.found.append(Finding(self.filing.federation, weight, text, page, name, section.id, field, entry.id))

    def of_round(self, weight: Weight, text: str, section: Section, number: int, page: Page = Page.ROUND) -> None:
        label = self._round_name(section, number)
        self.found.append(Finding(self.filing.federation, weight, text, page, label, section.id, round=number))

    def of_game(self, weight: Weight, text: str, placed: Placed) -> None:
        section, number, game = placed.section, placed.round, placed.game
        label = f"{self._round_name(section, number)}: {self.people[game.white].name} – {self.people[game.black].name}"
        self.found.append(
            Finding(self.filing.federation, weight, text, Page.ROUND, label, section.id, round=number, game=game.id)
        )

    def _round_name(self, section: Section, number: int) -> str:
        return f"{section.name} round {number}" if len(self.event.sections) > 1 else f"Round {number}"
