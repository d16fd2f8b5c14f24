"""Help: the manual's own pages, with no internet."""

from functools import cache
from typing import TYPE_CHECKING

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from tdtool.errors import NotFound
from tdtool.shipped import shipped_folder

if TYPE_CHECKING:
    from tdtool.formats.manual import ManualPage

blueprint = Blueprint("help", __name__, url_prefix="/help")
MOST_FOUND = 30
PICTURES = {".png": "image/png", ".svg": "image/svg+xml"}
# For a page of the manual, the screens whose Help link leads to it.
SCREENS = {
    "backups": "backups",
    "club": "club_list club_excel club_member club_ledger club_event club_roster",
    "club-night": "club_night",
    "engine": "engine",
    "events": "new_event settings by_hand",
    "extension": "extension",
    "forecasts": "forecasts",
    "hall": "hall_switch",
    "importing": "imports roster_import",
    "insights": "insights",
    "knockouts": "knockout",
    "library": "game_library",
    "lists": "lists",
    "live": "live",
    "matches": "match_archive match_page",
    "norms": "norms",
    "openings": "openings",
    "pairings": "pairing drafts changing second_opinion",
    "prints": "prints",
    "prizes": "prizes",
    "ratings": "ratings calculator",
    "registration": "check_in attendance entry_rules problems",
    "reports": "federation",
    "results": "rounds slips corrections history",
    "review": "review review_game",
    "seating": "keeping_apart",
    "sections": "sections splitting moving extra_games",
    "teams": "teams team_rounds team_tables",
    "tiebreaks": "tables rank_decisions",
    "tournament": "players overview search",
    "tournament-chances": "chances",
    "tournament-games": "tournament_games",
    "why": "why checklist",
}


@blueprint.get("/")
def index() -> ResponseReturnValue:
    from tdtool.formats.manual import CONTENTS, search

    about = request.args.get("about")
    if topic := next((name for name, screens in SCREENS.items() if about in screens.split()), None):
        return redirect(url_for(".show", topic=topic))
    if typed := request.args.get("q", "").strip()[:100]:
        found = search(map(_page, _files()), typed)
        return render_template("help_search.html", typed=typed, found=found[:MOST_FOUND], count=len(found))
    return show(CONTENTS)


@blueprint.get("/<topic>")
def show(topic: str) -> str:
    if topic not in _files():
        raise NotFound("The manual has no such page.")
    return render_template("help.html", page=_page(topic))


@blueprint.get("/images/<picture>")
def picture(picture: str) -> ResponseReturnValue:
    for path in (shipped_folder("docs") / "images").iterdir():
        if path.name == picture and path.suffix in PICTURES:
            return send_file(path, PICTURES[path.suffix])
    raise NotFound("The manual has no such picture.")


@cache
def _files() -> list[str]:
    return sorted(path.stem for path in shipped_folder("docs").glob("*.md"))


@cache
def _page(topic: str) -> "ManualPage":
    from tdtool.formats.manual import read_page  # Markdown takes as long to load as ten screens

    return read_page(topic, (shipped_folder("docs") / f"{topic}.md").read_text(encoding="utf-8"))
