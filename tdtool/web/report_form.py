"""The form of the details that the rating reports need."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from typing import TypeVar

from tdtool.actions.report_details import Particulars
from tdtool.formats.reading import located
from tdtool.tournament import values
from tdtool.tournament.model import Event, Section
from tdtool.tournament.report_details import MOST_GRAND_PRIX_POINTS, EventDetails, SectionDetails

Value = TypeVar("Value")
OF_THE_EVENT = ("name", "place", "federation", "start", "end", "arbiter", "time_control")


def form_of(event: Event) -> dict[str, str]:
    texts = {key: getattr(event, key) for key in OF_THE_EVENT} | asdict(event.details)
    texts |= {"deputies": "\n".join(event.deputies), "other_ids": ", ".join(event.details.other_ids)}
    for section in event.sections:
        own = {"time_control": section.time_control, **asdict(section.details)}
        texts |= {f"{key}-{section.id}": value for key, value in own.items()}
    return {key: str(value or "") for key, value in texts.items()}


def read_particulars(event: Event, sent: Mapping[str, str]) -> Particulars:
    """The page has only the fields of the federations that rate the event. The others stay as they are."""
    form = form_of(event) | dict(sent.items())
    text = partial(_text, form)
    with located("Deputy arbiters"):
        deputies = tuple(filter(None, map(values.parse_text, form["deputies"].splitlines())))
    details = EventDetails(
        affiliate=text("Affiliate ID", "affiliate").upper(),
        chief_id=text("Chief director's ID", "chief_id"),
        assistant_id=text("Assistant's ID", "assistant_id"),
        other_ids=tuple(dict.fromkeys(re.findall(r"[^\s,;]+", form["other_ids"]))),
        city=text("City", "city"),
        state=text("State", "state").upper(),
        zip_code=text("ZIP code", "zip_code"),
        arbiter_id=text("Chief arbiter's FIDE ID", "arbiter_id"),
    )
    return Particulars(
        name=_read(form, "Name", "name", values.parse_name),
        place=text("Place", "place"),
        federation=text("Federation", "federation"),
        start=_read(form, "First day", "start", values.parse_date),
        end=_read(form, "Last day", "end", values.parse_date),
        arbiter=text("Chief arbiter", "arbiter"),
        deputies=deputies,
        time_control=text("Time control", "time_control"),
        details=details,
        sections={section.id: _section(form, section) for section in event.sections},
    )


def _section(form: Mapping[str, str], section: Section) -> tuple[str, SectionDetails]:
    def text(label: str, key: str) -> str:
        return _text(form, label, f"{key}-{section.id}")

    with located(section.name):
        points = values.parse_whole(
            form[f"grand_prix_points-{section.id}"], "a number of Grand Prix points", 0, MOST_GRAND_PRIX_POINTS
        )
        directors = text("Chief director's ID", "chief_id"), text("Assistant's ID", "assistant_id")
        return text("Time control", "time_control"), SectionDetails(
            text("Level", "scholastic"), points or 0, *directors
        )


def _text(form: Mapping[str, str], label: str, key: str) -> str:
    return _read(form, label, key, values.parse_text) or ""


def _read(form: Mapping[str, str], label: str, key: str, parse: Callable[[str], Value]) -> Value:
    with located(label):
        return parse(form[key])
