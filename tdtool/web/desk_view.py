"""What the check-in desk's script is told: every player, every section and the counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from flask import url_for

from tdtool.store.events import Stored
from tdtool.tournament.bye_rules import booked
from tdtool.tournament.check_in import Presence, desk_sections, presences
from tdtool.tournament.fees import fee_due, fee_owed
from tdtool.tournament.fields import FIELDS, field_value
from tdtool.tournament.listed import ID_FIELDS
from tdtool.tournament.model import ASSIGNED, Entry, Event, Person, Section
from tdtool.tournament.money import money_text
from tdtool.tournament.names import surname_order
from tdtool.tournament.problems import federations_of, problems
from tdtool.tournament.roster import ever_paired, is_open
from tdtool.tournament.sections import INDIVIDUAL_SWISS
from tdtool.tournament.spelling import spellings
from tdtool.web.context import request_key, saved, store

DETAILS = ("title", "fide_id", "uschess_id", "state", "federation", "club", "born", "grade", "expires")
ROUNDS_AHEAD = 3  # offered for byes while the number of rounds is not set


def desk_view(stored: Stored) -> dict[str, Any]:
    event, rows, sections = stored.event, list[dict[str, Any]](), list[dict[str, Any]]()
    people, paired, listed = event.people_by_entry(), ever_paired(event), problems(event)
    troubles = defaultdict(list)
    for each in listed:
        shown = {"text": each.text, "field": each.field, "right": each.right_section, "waiver": each.waiver}
        troubles[each.entry].append(shown)
    for section in desk_sections(event):
        byes, unplayed, found = booked(section), _rounds_without_game(section), presences(event, section)
        owed = 0
        for entry, presence in found:
            owes = fee_owed(section, entry, paired)
            owed += max(owes, 0)
            own = {"presence": presence, "byes": byes[entry.id], "missed": unplayed[entry.id]}
            rows.append(_row(section, people[entry.id], entry, owes) | own | {"problems": troubles[entry.id]})
        counts = Counter(presence for _, presence in found)
        paid = sum(entry.fee.paid for entry in section.entries)
        sections.append(_section(stored, section) | {"counts": counts, "paid": paid, "owed": owed})
    rows.sort(key=lambda row: surname_order(row["name"]))
    total: dict[str, Any] = {key: sum(each[key] for each in sections) for key in ("paid", "owed")}
    total["counts"] = sum((each["counts"] for each in sections), Counter())
    return {
        "version": stored.version,
        "rows": rows,
        "sections": [each | {"tally": _tally(each)} for each in sections],
        "tally": _tally(total),
        "problems": len(listed),
        "asks": _asked_of_walk_ins(event),
    }


def desk_answer(stored: Stored, entry_id: int, notes: Sequence[str] = ()) -> dict[str, object]:
    """After a change that concerned this player."""
    summary = store().history(stored.id, 1)[0].summary if store().versions_around(request_key()) else ""
    return saved(stored, **desk_view(stored), player=entry_id, summary=summary, notes=notes)


def _row(section: Section, person: Person, entry: Entry, owes: int) -> dict[str, Any]:
    return {
        "id": entry.id,
        "section": section.id,
        "name": person.name,
        "words": " ".join(spellings(person.name)),
        "rating": entry.rating,
        "assigned": entry.rating_source == ASSIGNED and (entry.assigned_from or True),
        **{key: value for key in DETAILS if (value := field_value((person, entry), key)) is not None},
        "due": money_text(fee_due(section, entry)),
        "paid": money_text(entry.fee.paid) if entry.fee.paid else "",
        "owes": money_text(owes) if owes > 0 else "",
        "refund": money_text(-owes) if owes < 0 else "",
    }


def _section(stored: Stored, section: Section) -> dict[str, Any]:
    place: dict[str, Any] = {"event_id": stored.id, "section_id": section.id}
    swiss, latest = section.system in INDIVIDUAL_SWISS, section.rounds[-1] if section.rounds else None
    return {
        "id": section.id,
        "name": section.name,
        "systems": section.rating_systems,
        "ids": [ID_FIELDS[each] for each in federations_of(section)],
        "fee": money_text(section.entry_rules.fee) if section.entry_rules.fee else "",
        "open": is_open(section),
        "teams": section.system.of_teams,
        "paired": len(section.rounds),
        "under_way": bool(latest and latest.unfinished),
        "rounds": (section.planned_rounds or len(section.rounds) + ROUNDS_AHEAD) if swiss else 0,
        "roster": url_for("players.grid", **place),
        "round": latest and url_for("rounds.results", number=latest.number, **place),
    }


def _rounds_without_game(section: Section) -> dict[int, list[int]]:
    """By entry, the paired rounds in which a bye can still be given."""
    found, everyone = defaultdict(list), section.numbers().keys()
    for each in section.rounds:
        playing = {side for game in each.games if game.counts for side in (game.white, game.black)}
        for entry in everyone - playing.union(each.left_over):
            found[entry].append(each.number)
    return found


def _tally(figures: dict[str, Any]) -> dict[str, object]:
    counts = figures["counts"]
    return {
        "present": counts[Presence.PRESENT] + counts[Presence.PLAYING],
        **{each.value: counts[each] for each in (Presence.ABSENT, Presence.EXCUSED, Presence.WITHDRAWN)},
        **{key: money_text(figures[key]) for key in ("paid", "owed") if figures["paid"] or figures["owed"]},
    }


def _asked_of_walk_ins(event: Event) -> dict[str, str]:
    """Labels by field, for what some section's limits go by."""
    rules = [section.entry_rules for section in event.sections]
    needed = {
        "born": any(each.under_age or each.lowest_age for each in rules),
        "grade": any(each.lowest_grade is not None or each.highest_grade is not None for each in rules),
    }
    return {key: FIELDS[key].label for key, is_needed in needed.items() if is_needed}
