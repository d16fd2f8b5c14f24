"""A team event's rounds: which teams play, and with whom on which board."""

from dataclasses import replace

from flask import request
from flask.typing import ResponseReturnValue
from pydantic import Field

from tdtool.actions import teams
from tdtool.errors import BadInput
from tdtool.formats.team_matches import matches_of
from tdtool.pairing.teams import teams_in
from tdtool.tournament import team_line_ups, team_roster
from tdtool.tournament.fields import MAX_ROUNDS
from tdtool.tournament.model import Round
from tdtool.tournament.notation import SIGNS
from tdtool.tournament.results import ByeKind, Outcome
from tdtool.tournament.team_cards import team_cards
from tdtool.tournament.team_line_ups import Played, ResultsAtStake
from tdtool.tournament.teams import TeamMatch
from tdtool.web.context import go, here, page, sent, store, ticket
from tdtool.web.team_context import OneTeam, back, entries_sent, team_blueprint

blueprint = team_blueprint("team_rounds")


class Withdrawal(OneTeam):
    round: int | None = Field(None, ge=1, le=MAX_ROUNDS)


class ByeRequest(OneTeam):
    round: int
    kind: ByeKind | None = None


class Ban(OneTeam):
    other: int
    last_round: int | None = None


class LineUps(OneTeam):
    other: int
    played: Played | None = None


def pair_values() -> dict[str, object]:
    section = here().section
    number, ordered = section.next_round, team_roster.teams_by_number(section)
    paired = teams_in(section, number)
    due = [team for team in ordered if team.id in paired and not team.is_withdrawn_in(number)]
    latest = {team: card[-1].match.outcome for team, card in team_cards(section).items() if card}
    available = {team.id: sum(map(bool, team_line_ups.usual_line_up(section, team, number))) for team in due}
    return {
        "teams": ordered,
        "team_names": {team.id: team.name for team in ordered},
        "teams_paired": len(paired),
        "short": [(team, available[team.id]) for team in due if available[team.id] < section.rules.teams.boards],
        "forfeited": [team for team in due if latest.get(team.id) is Outcome.FORFEIT_LOSS],
        "outside": team_roster.in_no_team(section),
        "teams_in_rating_order": ordered == team_roster.by_strength(section),
    }


def round_values(shown: Round) -> dict[str, object]:
    at = here()
    names = at.event.names_by_entry()
    return {
        "matches": matches_of(at.event, at.section, shown),
        "out_of_order": [
            text
            for match in (shown.matches if shown.record else ())  # a file's lists need not be in board order
            for text in team_line_ups.out_of_order(at.section, match, names)
        ],
        "sign_points": {sign: float(at.section.scoring.points(outcome)) for outcome, sign in SIGNS.items()},
    }


@blueprint.get("/rounds/<int:number>/line-ups")
def line_ups(number: int) -> ResponseReturnValue:
    section, team = here().section, request.args.get("team", type=int)
    matches = section.round(number).matches if number < section.next_round else ()
    match = next((each for each in matches if each.black is not None and team in each.teams), None)
    return _line_ups_page(number, match) if match else go("rounds.results", number=number)


@blueprint.post("/rounds/<int:number>/line-ups")
def set_line_ups(number: int) -> ResponseReturnValue:
    at, asked, change = here(), sent(LineUps), ticket()
    old = team_line_ups.find_match(at.section.round(number), asked.team)
    first, second = (
        (None,) * len(old.boards) if request.form.get("forfeit") in (side, "both") else tuple(entries_sent(side))
        for side in ("first", "second")
    )
    match = replace(old, white=asked.team, black=asked.other, white_line_up=first, black_line_up=second)
    try:
        stored = teams.set_line_ups(store(), change, at.section.id, number, match, asked.played)
    except ResultsAtStake as error:
        return _line_ups_page(number, match, at_stake=error)
    except BadInput as error:
        return _line_ups_page(number, match, error=error), 422
    games = team_line_ups.games_of(stored.event.section(at.section.id).round(number), match).values()
    return go("rounds.results", number=number, game=next((game.id for game in games if not game.result), None))


@blueprint.post("/teams/bye")
def bye() -> ResponseReturnValue:
    asked = sent(ByeRequest)
    teams.set_bye(store(), ticket(), here().section.id, asked.team, asked.round, asked.kind)
    return back()


@blueprint.post("/teams/withdraw")
def withdraw() -> ResponseReturnValue:
    asked, section = sent(Withdrawal), here().section
    teams.withdraw(store(), ticket(), section.id, asked.team, asked.round or section.next_round)
    return back()


@blueprint.post("/teams/reinstate")
def reinstate() -> ResponseReturnValue:
    teams.withdraw(store(), ticket(), here().section.id, sent(OneTeam).team, None)
    return back()


@blueprint.post("/teams/keep-apart")
def keep_apart() -> ResponseReturnValue:
    asked = sent(Ban)
    teams.keep_apart(store(), ticket(), here().section.id, (asked.team, asked.other), asked.last_round)
    return back()


@blueprint.post("/teams/let-meet")
def let_meet() -> ResponseReturnValue:
    asked = sent(Ban)
    teams.let_meet(store(), ticket(), here().section.id, (asked.team, asked.other))
    return back()


def _line_ups_page(number: int, match: TeamMatch, **values: object) -> str:
    at = here()
    shown = at.section.round(number)
    return page(
        "teams/line_ups.html",
        number=number,
        sides=[(team_roster.find_team(at.section, team), line_up) for team, line_up in match.sides],
        boards=next(each.boards for each in matches_of(at.event, at.section, shown) if each.team == match.white),
        people=at.event.people_by_entry(),
        entries=at.event.entries(),
        **values,
    )
