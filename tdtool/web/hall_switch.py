"""The Hall tab: the switch, the address and its poster, deputies and their clashes, and the web site."""

import datetime

import segno
from flask import Response, current_app, flash, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from pydantic import Field

from tdtool.actions import deputy_results
from tdtool.actions.results import enter_result
from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.outside.networks import networks
from tdtool.store.hall import FIRST_PORT, LAST_PORT
from tdtool.tournament.values import parse_whole
from tdtool.web.context import Stamp, go, here, page, section_blueprint, sent, store, ticket
from tdtool.web.failures import status_of
from tdtool.web.hall.pages import PROJECTOR_VIEWS
from tdtool.web.hall.site import site_zip
from tdtool.web.hall.switch import Opening, Switch
from tdtool.web.tables import as_download, file_name

blueprint = section_blueprint("hall_switch")


class Wanted(Stamp):
    address: str = Field(max_length=40)
    port: str = ""


class Named(Stamp):
    name: str = ""


class Settled(Stamp):
    clash: str
    take: bool = False


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    parts = state.app.extensions
    parts["hall"] = switch = Switch(parts["events"], parts["data_folder"], parts["hall interlock"])
    state.app.before_request(switch.director.claim)
    state.app.teardown_request(lambda _: switch.director.release())


@blueprint.app_template_global()
def clashes(event_id: str) -> list[str]:
    """A sentence for each result of a deputy's that waits for the director."""
    return [each.text for each in deputy_results.open_clashes(_switch().file, store().load(event_id))]


@blueprint.after_app_request
def _close_with_its_tournament(response: Response) -> Response:
    """A deleted tournament has no Hall tab on which to switch it off."""
    if request.method == "POST" and (opening := _switch().opening):
        try:
            store().load(opening.event_id)
        except NotFound:
            _switch().off()
    return response


@blueprint.get("/hall")
def show() -> str:
    return _page()


@blueprint.post("/hall/on")
def switch_on() -> ResponseReturnValue:
    wanted, before = sent(Wanted), _switch().file.notes
    try:
        port = parse_whole(wanted.port, "a port", FIRST_PORT, LAST_PORT) or before.port
        opening = _switch().on(here().stored.id, wanted.address, port)
    except (BadInput, Conflict) as error:
        return _page(str(error)), status_of(error)
    if opening.port != port:
        flash(f"Port {port} is in use by another program, so the hall has port {opening.port}.", "warning")
    if before.address and (before.address, before.port) != (opening.address, opening.port):
        flash(f"The address was {before.address}:{before.port} last time. Posters from then do not work.", "warning")
    return go("hall_switch.show")


@blueprint.post("/hall/off")
def switch_off() -> ResponseReturnValue:
    sent(Stamp)
    _switch().off()
    flash("The hall's pages are off.", "good")
    return go("hall_switch.show")


@blueprint.get("/hall/poster")
def poster() -> ResponseReturnValue:
    if opening := _opening():
        return page("hall_poster.html", opening=opening, qr_code=_qr_code)
    flash("Switch the hall's pages on first: the poster needs their address.")
    return go("hall_switch.show")


@blueprint.post("/hall/deputies")
def appoint() -> ResponseReturnValue:
    named = sent(Named)
    try:
        deputy = _switch().deputies.appoint(here().stored.id, named.name)
    except BadInput as error:
        return _page(str(error)), status_of(error)
    return go("hall_switch.show", named=deputy.name, _anchor="deputies")


@blueprint.post("/hall/revoke")
def revoke() -> ResponseReturnValue:
    name = sent(Named).name
    _switch().deputies.revoke(here().stored.id, name)
    flash(f"{name} can no longer enter results. Those already entered stay.", "good")
    return go("hall_switch.show")


@blueprint.post("/hall/clash")
def settle() -> ResponseReturnValue:
    settled = sent(Settled)
    for clash in deputy_results.open_clashes(_switch().file, here().stored):
        if clash.id == settled.clash:
            if settled.take and clash.board:
                enter_result(store(), ticket(), clash.board.section.id, clash.board.game.id, clash.result)
            deputy_results.dismiss(_switch().file, clash.id)
    return go("hall_switch.show")


@blueprint.get("/hall/clashes")
def clash_list() -> str:
    """The part of the tab that redraws itself."""
    return page(
        "hall_clashes.html", open_clashes=deputy_results.open_clashes(_switch().file, here().stored), on=_opening()
    )


@blueprint.get("/hall/site.zip")
def site() -> Response:
    name = f"{file_name(here().event.name) or 'tournament'} web site"
    return as_download(site_zip(here().stored, datetime.datetime.now()), name, "zip")


def _switch() -> Switch:
    switch: Switch = current_app.extensions["hall"]
    return switch


def _opening() -> Opening | None:
    opening = _switch().opening
    return opening if opening and opening.event_id == here().stored.id else None


def _page(error: str | None = None) -> str:
    switch, stored, found = _switch(), here().stored, networks()
    notes, elsewhere = switch.file.notes, None if _opening() else switch.opening
    usual = next((each for each in found if each.address == notes.address), found[0])
    return page(
        "hall_switch.html",
        on=_opening(),
        elsewhere=elsewhere and store().load(elsewhere.event_id).event.name,
        error=error or switch.interlock.refusal("hall"),
        networks=found,
        form={"address": usual.address, "port": notes.port} | request.form.to_dict(),
        deputies=switch.deputies.of(stored.id),
        open_clashes=deputy_results.open_clashes(switch.file, stored),
        views=PROJECTOR_VIEWS,
        qr_code=_qr_code,
    )


def _qr_code(url: str) -> Markup:
    """Black on white in the dark theme too, or a camera would not read it."""
    code = segno.make_qr(url, error="m")
    return Markup(
        code.svg_inline(omitsize=True, light="#fff", svgclass="qr-code", lineclass=None, title=f"QR code of {url}")
    )
