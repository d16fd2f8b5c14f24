"""The Teams tab: who plays for which team. Here too is what the other pages do differently for teams."""

from contextlib import suppress

from flask import flash, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from tdtool.actions import teams
from tdtool.errors import BadInput, Conflict
from tdtool.standings.team_tiebreaks import USUAL
from tdtool.tournament import team_roster
from tdtool.tournament.numbering import in_ranking_order
from tdtool.tournament.team_tiebreaks import CAN_BE_CUT, NAMES, parse_team_tiebreak
from tdtool.tournament.teams import Team
from tdtool.web import team_rounds
from tdtool.web.context import go, here, page, sent, store, ticket
from tdtool.web.failures import status_of
from tdtool.web.kind import Kind
from tdtool.web.name_order import in_name_order
from tdtool.web.team_context import OneTeam, back, entries_sent, team_blueprint

blueprint = team_blueprint("teams")
KIND = Kind(
    "teams",
    tabs={"Teams": "teams.show", "Standings": "team_tables.standings", "Crosstable": "team_tables.crosstable"},
    final="team_tables.standings",
    pair_values=team_rounds.pair_values,
    round_values=team_rounds.round_values,
)
SPARE_PLACES = 2  # empty lines for reserves in a team's form


class Edited(BaseModel):
    team: int | None = None
    name: str = ""
    by_rating: bool = False


class FromClubs(BaseModel):
    several: bool = False


class Renumbering(BaseModel):
    by_lot: bool = False


@blueprint.app_template_global()
def team_tiebreak_choices(chosen: list[str]) -> list[tuple[str, str]]:
    """For the set-up form. A file may have brought a variant that is not otherwise offered."""
    variants = {kind: ["", "/C1", "/C2"] if kind in CAN_BE_CUT else [""] for kind in NAMES}
    codes = [*(kind + cut for kind, cuts in variants.items() for cut in cuts), "BH:GP", "BH:GP/C1"]
    for code in chosen:
        with suppress(BadInput):
            codes.append(parse_team_tiebreak(code).code)
    return [(code, f"{code}: {parse_team_tiebreak(code).name}") for code in dict.fromkeys(codes)]


@blueprint.app_template_global()
def usual_team_tiebreaks() -> dict[str, str]:
    return {system: ", ".join(codes) for system, codes in USUAL.items()}


@blueprint.get("/teams")
def show() -> str:
    section, asked = here().section, request.args.get("team", type=int)
    chosen = next((team for team in section.teams if team.id == asked), None)
    return _page(chosen, chosen.name if chosen else "", list(chosen.members) if chosen else [])


@blueprint.post("/teams")
def save() -> ResponseReturnValue:
    at, edited, change = here(), sent(Edited), ticket()
    members = [entry for entry in entries_sent("member") if entry is not None]
    if edited.by_rating:
        members = [each.id for each in in_ranking_order(at.event, [at.section.entry(entry) for entry in members])]
    try:
        teams.save(store(), change, at.section.id, edited.team, edited.name, members)
    except (BadInput, Conflict) as error:
        chosen = next((team for team in at.section.teams if team.id == edited.team), None)
        return _page(chosen, edited.name, members, error=error), status_of(error)
    flash(f"Saved {edited.name}.", "good")
    if edited.team is None:
        return go("teams.show", adding="yes")
    order = [team.id for team in team_roster.teams_by_number(at.section)]
    following = order[order.index(edited.team) + 1 :] if "onward" in request.form else [edited.team]
    return go("teams.show", team=next(iter(following), None))


@blueprint.post("/teams/from-clubs")
def from_clubs() -> ResponseReturnValue:
    teams.from_clubs(store(), ticket(), here().section.id, several=sent(FromClubs).several)
    return go("teams.show")


@blueprint.post("/teams/remove")
def remove() -> ResponseReturnValue:
    teams.remove(store(), ticket(), here().section.id, sent(OneTeam).team)
    return go("teams.show")


@blueprint.post("/teams/renumber")
def renumber() -> ResponseReturnValue:
    teams.renumber(store(), ticket(), here().section.id, by_lot=sent(Renumbering).by_lot)
    return back()


def _page(chosen: Team | None, name: str, members: list[int], **values: object) -> str:
    section, people = here().section, here().event.people_by_entry()
    places = max(len(members), section.rules.teams.boards) + SPARE_PLACES
    outside = team_roster.in_no_team(section)
    return page(
        "teams/teams.html",
        teams=team_roster.teams_by_number(section),
        ratings=team_roster.average_ratings(section),
        people=people,
        entries={entry.id: entry for entry in in_name_order(here().event, section.entries)},
        team_of={entry: team for team in section.teams for entry in team.members},
        outside=outside,
        with_club=any(people[entry.id].club for entry in outside),
        chosen=chosen,
        name=name,
        places=[*members, *[None] * (places - len(members))],
        **values,
    )
