"""Whether a player is within a section's limits of rating, age and grade, and which section would be right."""

import datetime
import math
from collections.abc import Iterator
from dataclasses import dataclass

from tdtool.tournament.entry_rules import EntryRules
from tdtool.tournament.fields import Player, grade_text
from tdtool.tournament.model import Event, Person, Section
from tdtool.tournament.roster import is_open
from tdtool.tournament.sections import main_of, shares_players


@dataclass(frozen=True, slots=True)
class Breach:
    field: str  # the roster's column
    text: str
    certain: bool = True  # otherwise the roster lacks what would decide it


def first_day(event: Event) -> datetime.date:
    return event.start or datetime.date.today()


def breaches(rules: EntryRules, player: Player, day: datetime.date) -> list[Breach]:
    """`day` is the event's first."""
    person, entry = player
    return [*_rating(rules, entry.rating), *_age(rules, person, day), *_grade(rules, person.grade)]


def right_section(event: Event, section: Section, player: Player) -> Section | None:
    """The narrowest that the player is known to fit and can still join. One that is rated alike comes first,
    and of equals the one with players of the nearest rating.
    """

    def distance(other: Section) -> tuple[float, ...]:
        rules = other.entry_rules
        ceilings = (rules.under_rating, rules.under_age, rules.highest_grade)
        return (
            not set(other.rating_systems) & set(section.rating_systems),
            *(math.inf if each is None else each for each in ceilings),
            -(rules.lowest_rating or 0),
            (other.merge is None) != (section.merge is None),
            min((abs((each.rating or 0) - (player[1].rating or 0)) for each in other.entries), default=math.inf),
        )

    fitting = (
        other
        for other in event.sections
        if shares_players(section) and shares_players(other) and main_of(event, other) is not main_of(event, section)
        if is_open(other) and not other.fully_paired and not breaches(other.entry_rules, player, first_day(event))
    )
    return min(fitting, key=distance, default=None)


def _rating(rules: EntryRules, rating: int | None) -> Iterator[Breach]:
    if rating is None:
        if not rules.unrated:
            yield Breach("rating", "Unrated, and the section is for rated players")
    elif rules.under_rating and rating >= rules.under_rating:
        yield Breach("rating", f"Too strong: {rating} is not under {rules.under_rating}")
    elif rules.lowest_rating and rating < rules.lowest_rating:
        yield Breach("rating", f"Rated too low: the section starts at {rules.lowest_rating}")


def _age(rules: EntryRules, person: Person, day: datetime.date) -> Iterator[Breach]:
    if not (rules.under_age or rules.lowest_age):
        return
    if person.birth_year is None:
        yield Breach("born", "No birth date, which the age limit needs", certain=False)
        return
    # By the year, the player has the benefit: under 12 in 2026 is born in 2014 or later, and 50 is born in 1976.
    by_year = day.year - person.birth_year
    ages = person.ages_on(day) if rules.age_on_first_day else [by_year, by_year - 1]
    youngest, oldest = min(ages), max(ages)
    if rules.under_age and youngest >= rules.under_age:
        yield Breach("born", f"Too old: the section is for under {rules.under_age}")
    elif rules.lowest_age and oldest < rules.lowest_age:
        yield Breach("born", f"Too young: the section is for {rules.lowest_age} and over")
    elif rules.age_on_first_day and youngest < oldest and oldest in (rules.under_age, rules.lowest_age):
        yield Breach("born", "Only a year of birth, and the age limit needs the day", certain=False)


def _grade(rules: EntryRules, grade: int | None) -> Iterator[Breach]:
    if rules.lowest_grade is None and rules.highest_grade is None:
        return
    if grade is None:
        yield Breach("grade", "No school grade, which the grade limit needs", certain=False)
    elif rules.highest_grade is not None and grade > rules.highest_grade:
        yield Breach("grade", f"In grade {grade}: the section ends at grade {grade_text(rules.highest_grade)}")
    elif rules.lowest_grade and grade < rules.lowest_grade:
        yield Breach("grade", f"In grade {grade_text(grade)}: the section starts at grade {rules.lowest_grade}")
