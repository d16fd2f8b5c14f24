"""The game library: its files and accounts, adding to it, and opening one of its games."""

from dataclasses import asdict

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from tdtool.actions.library_fetch import Fetch, SiteKey
from tdtool.errors import BadInput
from tdtool.outside.sites.asking import checked_contact, checked_user
from tdtool.review.library.heading import SITES
from tdtool.tournament.notation import many
from tdtool.tournament.values import tidy
from tdtool.web.context import game_library, sent

ID = "int(max=4294967295)"

blueprint = Blueprint("game_library", __name__, url_prefix="/review/library")


class NewFile(BaseModel):
    name: str = Field(min_length=1, max_length=300)
    size: int = Field(ge=0)


class Account(BaseModel):
    site: SiteKey
    user: str = ""
    most: int | None = Field(None, ge=1, le=1_000_000)
    contact: str = ""


@blueprint.get("")
def show() -> str:
    return _page()


@blueprint.get("/intake")
def progress() -> ResponseReturnValue:
    return asdict(game_library().intake.progress)


@blueprint.post("/intake")
def begin_upload() -> ResponseReturnValue:
    file = sent(NewFile)
    return asdict(game_library().intake.begin_upload(tidy(file.name), file.size))


@blueprint.post("/intake/<upload_id>/part")
def receive(upload_id: str) -> ResponseReturnValue:
    return asdict(
        game_library().intake.receive(upload_id, request.args.get("offset", -1, type=int), request.get_data())
    )


@blueprint.post("/intake/stop")
def stop() -> ResponseReturnValue:
    game_library().intake.stop()
    return progress()


@blueprint.post("/fetch")
def fetch() -> ResponseReturnValue:
    try:
        account = sent(Account)
        wanted = Fetch(account.site, checked_user(account.user), account.most)
        game_library().intake.fetch(wanted, checked_contact(account.contact))
    except BadInput as error:
        return _page(refusal=str(error)), 422
    return redirect(url_for(".show"), 303)


@blueprint.post(f"/sources/<{ID}:source>/remove")
def remove(source: int) -> ResponseReturnValue:
    game_library().intake.check_idle()
    flash(f"{many(game_library().store().remove(source), 'game')} left the library.", "good")
    return redirect(url_for(".show"), 303)


@blueprint.post(f"/games/<{ID}:game_id>/review")
def open_game(game_id: int) -> ResponseReturnValue:
    review_id, ply = game_library().open_review(game_id), request.form.get("ply", type=int)
    return redirect(url_for("review_game.show", review_id=review_id, _anchor=str(ply) if ply else None), 303)


def _page(refusal: str = "") -> str:
    library = game_library()
    # In this order, an import that ends between the two looks is not missed.
    progress, outcomes = asdict(library.intake.progress), library.intake.take_outcomes()
    return render_template(
        "library.html",
        taking_in=library.take_in_reviews(),
        sources=library.store().sources(),
        games=library.store().count(),
        progress=progress,
        outcomes=outcomes,
        sites=SITES,
        form=request.form,
        refusal=refusal,
    )
