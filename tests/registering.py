"""Made-up events at registration, and the desk as its script sees it."""

import datetime
import json
import re
from dataclasses import replace

from tdtool.tournament import roster
from tdtool.tournament.entry_rules import EntryRules
from tdtool.tournament.model import Event, PairingSystem, Section
from tdtool.tournament.roster import RowEdit

FIRST_DAY, LAST_DAY = datetime.date(2026, 5, 1), datetime.date(2026, 5, 3)


def weekend(systems=("elo",), **sections):
    """Empty sections of five rounds with these entry rules, by name."""
    swiss = {"system": PairingSystem.USCHESS, "planned_rounds": 5, "rating_systems": systems}
    parts = (
        Section(number, name, entry_rules=EntryRules(**rules), **swiss)
        for number, (name, rules) in enumerate((sections or {"Open": {}}).items(), start=1)
    )
    return Event("Weekend", start=FIRST_DAY, end=LAST_DAY, sections=tuple(parts))


def enter(event, section_id, name, **texts):
    return roster.edit_roster(event, section_id, [RowEdit(None, {"name": name, **texts})])


def with_rules(event, section_id=1, **rules):
    return event.with_section(replace(event.section(section_id), entry_rules=EntryRules(**rules)))


def embedded(response):
    """The data that a page hands to its script."""
    return json.loads(re.search(r'type="application/json">(.*?)</script>', response.text, re.DOTALL)[1])


def walk_in(desk, section_id, name, more=None, **texts):
    return desk.post_json("check-in/walk-in", section=section_id, texts={"name": name, **texts}, **(more or {})).json


def row_of(view, entry_id):
    return next(row for row in view["rows"] if row["id"] == entry_id)


def history(desk):
    """The latest change first."""
    return [change.summary for change in desk.store.history(desk.id)]
