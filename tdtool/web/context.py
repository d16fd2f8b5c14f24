"""What the director's pages share: the store, the tournament in the address, and the ticket of a change."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from flask import Blueprint, current_app, flash, g, redirect, render_template, request, url_for
from pydantic import BaseModel, Field, ValidationError
from werkzeug import Response

from tdtool.actions.club import is_outdated
from tdtool.actions.library import Library
from tdtool.actions.matches import Matches
from tdtool.actions.reviews import Reviewer
from tdtool.actions.second_opinions import SecondOpinions
from tdtool.errors import BadInput
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.store.journal import Change
from tdtool.store.journal import new_key as new_key
from tdtool.tournament.model import Event, PairingSystem, Section
from tdtool.web.kind import Kind

Form = TypeVar("Form", bound=BaseModel)


class Stamp(BaseModel):
    key: str = Field(min_length=8, max_length=100)
    version: int = Field(0, ge=0, lt=2**62)


@dataclass(frozen=True, slots=True)
class Here:
    """The section that the address names."""

    stored: Stored
    section: Section

    @property
    def event(self) -> Event:
        return self.stored.event

    @property
    def kind(self) -> Kind:
        kinds: dict[PairingSystem, Kind] = current_app.extensions["kinds"]
        return kinds.get(self.section.system, Kind())

    def url(self, endpoint: str, **values: Any) -> str:
        return url_for(endpoint, event_id=self.stored.id, section_id=self.section.id, **values)

    def numbered_url(self, endpoint: str, **values: Any) -> Callable[[int], str]:
        """For a route that ends in a number and is linked from every row: routing once is much the quicker."""
        path, mark, query = self.url(endpoint, number=0, **values).partition("?")
        return lambda number: f"{path.removesuffix('0')}{number}{mark}{query}"

    def next_step(self) -> str:
        """The page that the director most likely wants."""
        section = self.section
        if not section.rounds and len(section.entries) < 2:
            return self.url("players.grid")
        if own := self.kind.tabs.get("Rounds"):
            return self.url(own)
        if open_round := next((each for each in section.rounds if each.undecided), None):
            return self.url("rounds.results", number=open_round.number)
        return self.url(self.kind.final if section.fully_paired else "pairing.summary")


def store() -> EventStore:
    events: EventStore = current_app.extensions["events"]
    return events


def data_folder() -> Path:
    folder: Path = current_app.extensions["data_folder"]
    return folder


def reviewer() -> Reviewer:
    found: Reviewer = current_app.extensions["reviewer"]
    return found


def game_library() -> Library:
    found: Library = current_app.extensions["library"]
    return found


def matches() -> Matches:
    found: Matches = current_app.extensions["matches"]
    return found


def second_opinions() -> SecondOpinions:
    found: SecondOpinions = current_app.extensions["second opinions"]
    return found


def here() -> Here:
    found: Here = g.here
    return found


def section_blueprint(name: str) -> Blueprint:
    """A blueprint whose routes are about one section, which `here()` then gives."""
    blueprint = Blueprint(name, __name__, url_prefix="/t/<event_id>/<int:section_id>")

    @blueprint.before_request
    def find_section() -> Response | None:
        assert request.view_args
        stored = store().load(request.view_args.pop("event_id"))
        section_id = request.view_args.pop("section_id")
        if request.method == "GET" and all(each.id != section_id for each in stored.event.sections):
            flash("That section is not in the tournament any more. These are its sections now.")
            return redirect(first_section(stored).url("sections.show"))
        g.here = Here(stored, stored.event.section(section_id))
        return None

    return blueprint


def first_section(stored: Stored) -> Here:
    return Here(stored, stored.event.sections[0])


def page(template: str | list[Any], **values: Any) -> str:
    """Render a page of the section in the address."""
    at = here()
    frame = {"here": at, "event": at.event, "section": at.section, **_offers(at.stored)}
    return render_template(template, club_outdated=is_outdated(store(), at.stored, at.section), **frame, **values)


def undo_offers(next_to_undo: Change | None, latest: list[Change]) -> dict[str, Change | None]:
    return {"undo": next_to_undo, "redo": latest[0] if latest and latest[0].takes_back else None}


def offers_as_json(offers: dict[str, Change | None]) -> dict[str, object]:
    return {name: each and {"change": each.id, "summary": each.summary, "by": each.by} for name, each in offers.items()}


def go(endpoint: str, **values: Any) -> Response:
    return redirect(here().url(endpoint, **values), 303)


def sent(model: type[Form]) -> Form:
    """The request's JSON or form, validated. An empty form field counts as not sent."""
    fields = request.get_json() if request.is_json else {key: text for key, text in request.form.items() if text}
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadInput(f"{' '.join(map(str, first['loc'])).capitalize()}: {first['msg']}.") from error


def request_key() -> str:
    key = sent(Stamp).key
    return key if request.is_json else form_key(key)


def form_key(key: str) -> str:
    """A form's key is made when its page is, so what was filled in, and where it went, are part of it."""
    filled_in = repr((request.path, sorted(request.form.items(multi=True))))
    return f"{key}-{hashlib.sha256(filled_in.encode()).hexdigest()[:16]}"


def ticket() -> Ticket:
    return Ticket(here().stored.id, sent(Stamp).version, request_key())


def saved(stored: Stored, **more: object) -> dict[str, object]:
    """The answer to a script's change. From the versions around it, the page tells whether it missed another."""
    return {
        "saved": store().versions_around(request_key()),
        **offers_as_json(_offers(stored)),
        "club_outdated": is_outdated(store(), stored, stored.event.section(here().section.id)),
        **more,
    }


def _offers(stored: Stored) -> dict[str, Change | None]:
    return undo_offers(store().next_to_undo(stored.id), store().history(stored.id, 1))
