"""Who can win a prize at all, and who meets a prize's conditions."""

import datetime
from collections.abc import Sequence

from tdtool.tournament.model import Entry, Event, Person, Section
from tdtool.tournament.notation import count_of, date_text, listing, spoken
from tdtool.tournament.prize_fund import Conditions
from tdtool.tournament.roster import ever_paired
from tdtool.tournament.sections import latest_entries
from tdtool.tournament.values import fold


def has_left(section: Section, withdrawn_from: int | None) -> bool:
    """Whether a withdrawal costs a round. In a knockout or a match the place reached stands."""
    last = section.total_rounds or len(section.rounds)
    return withdrawn_from is not None and withdrawn_from <= last and not section.system.knocks_out


def out_of_the_running(event: Event, section: Section) -> dict[int, str]:
    """By entry, why its score counts for no prize and no club. A withdrawn player's counts for the club."""
    latest, paired, out = {entry.id for entry in latest_entries(event, section)}, ever_paired(event), {}
    for entry in section.entries:
        if entry.expelled:
            out[entry.id] = "was expelled"
        elif entry.house:
            out[entry.id] = "is a house player"
        elif entry.id not in latest and has_left(section, entry.withdrawn_from):
            out[entry.id] = "gave up this entry"
        elif entry.id not in paired:
            out[entry.id] = "was never paired"
    return out


def without_prize(event: Event, section: Section) -> dict[int, str]:
    """By entry, why it wins nothing."""
    out = {}
    for entry in section.entries:
        if entry.prize_terms and entry.prize_terms.excluded:
            out[entry.id] = "is left out by the director"
        elif has_left(section, entry.withdrawn_from) and not section.prizes.withdrawn_win:
            out[entry.id] = "withdrew"  # 32C1
    return out | out_of_the_running(event, section)


def age_day(event: Event, section: Section) -> datetime.date:
    return section.prizes.age_day or event.start or datetime.date.today()


def qualifies(conditions: Conditions, entry: Entry, person: Person, day: datetime.date) -> bool:
    """An unrated player is in no rating class (33F). A year of birth counts in the player's favour."""
    if (conditions.rating or conditions.unrated) and not (
        entry.rating in (conditions.rating or ()) if entry.rating else conditions.unrated
    ):
        return False
    return (
        (not conditions.women or person.sex == "w")
        and (not conditions.grade or person.grade in conditions.grade)
        and (not conditions.club or fold(person.club or "") == fold(conditions.club))
        and (not conditions.age or any(age in conditions.age for age in person.ages_on(day)))
    )


def age_in_doubt(conditions: Conditions, person: Person, day: datetime.date) -> str | None:
    if conditions.age and len({age in conditions.age for age in person.ages_on(day)}) > 1:
        return f"Only the year of birth of {spoken(person.name)} is known. Check their age on {date_text(day)}."
    return None


def missing_details(asked: Sequence[Conditions], people: Sequence[Person]) -> list[str]:
    """Warnings about those who are passed over for want of a detail."""
    needs = (
        ("birth date", "an age", any(each.age for each in asked), [each for each in people if not each.born]),
        ("grade", "a grade", any(each.grade for each in asked), [each for each in people if each.grade is None]),
        ("sex", "a women's", any(each.women for each in asked), [each for each in people if not each.sex]),
    )
    return [
        f"No {detail} is entered for {count_of(len(lacking), 'player')}, who cannot win {sort} prize: "
        f"{listing((each.name for each in lacking), 4)}."
        for detail, sort, needed, lacking in needs
        if needed and lacking
    ]
