"""The app factory."""

import secrets
from pathlib import Path

from flask import Flask

from tdtool import __version__
from tdtool.actions.cancelling import UnderWay
from tdtool.actions.library import Library
from tdtool.actions.matches import Matches
from tdtool.actions.reviews import Reviewer
from tdtool.actions.simulation import Simulations
from tdtool.forecast.event_odds import USUAL
from tdtool.forecast.game_model import PUBLISHED
from tdtool.forecast.played_match import score_text
from tdtool.pairing.length import too_many_rounds
from tdtool.rating.names import SYSTEMS
from tdtool.shipped import shipped_folder
from tdtool.store.events import FILE_NAME, EventStore
from tdtool.store.page_secret import page_secret
from tdtool.tournament import notation, unknowns
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.money import money_text
from tdtool.web import (
    api,
    attendance,
    backups,
    by_hand,
    calculator,
    chances,
    changing,
    check_in,
    checklist,
    club_event,
    club_excel,
    club_ledger,
    club_list,
    club_member,
    club_night,
    club_roster,
    corrections,
    csrf,
    drafts,
    engine_page,
    entry_rules,
    extension_page,
    extra_games,
    failures,
    federation,
    forecasts,
    game_library,
    guard,
    hall_switch,
    history,
    home,
    imports,
    insights,
    keeping_apart,
    knockout,
    lists,
    live_page,
    match_archive,
    match_page,
    moving,
    norms,
    openings,
    overview,
    pairing,
    pieces,
    players,
    prints,
    prizes,
    problems,
    rank_decisions,
    ratings,
    review_game,
    review_page,
    rounds,
    search,
    second_opinion,
    sections,
    settings,
    setup_form,
    slips,
    splitting,
    tables,
    team_rounds,
    team_tables,
    teams,
    tournament_games,
    why,
)
from tdtool.web.context import new_key
from tdtool.web.url_rule import LazyRule

MAX_REQUEST_BYTES = 30_000_000  # the largest file that we read, as base64
SCREENS = (
    *(home, imports, players, pairing, rounds, tables, ratings, norms, history, settings, backups),
    *(by_hand, drafts, second_opinion, changing, why, checklist, sections, splitting, moving, extra_games),
    *(overview, search, keeping_apart, check_in, attendance, entry_rules, problems, slips, corrections),
    *(rank_decisions, prizes, prints, hall_switch, federation),
    *(teams, team_rounds, team_tables, club_night, knockout),
    *(club_list, club_excel, club_member, club_ledger, club_event, club_roster, calculator),
    *(api, review_page, review_game, pieces, tournament_games, extension_page, game_library, insights, openings),
    *(forecasts, match_archive, match_page, chances),
)
KINDS = {
    PairingSystem.CLUB_NIGHT: club_night.KIND,
    PairingSystem.KNOCKOUT: knockout.KIND,
    PairingSystem.MATCH: knockout.MATCH_KIND,
    PairingSystem.TEAM_SWISS: teams.KIND,
    PairingSystem.TEAM_BERGER: teams.KIND,
}


def create_app(data_folder: Path) -> Flask:
    templates = shipped_folder("templates")
    app = Flask("tdtool", template_folder=templates, static_folder=templates / "static")
    app.url_rule_class = LazyRule
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        # The cookie carries nothing but the message for the next page.
        SECRET_KEY=secrets.token_hex(),
        SESSION_COOKIE_NAME="tdtool",
        SESSION_COOKIE_SAMESITE="Strict",
    )
    app.extensions["data_folder"] = data_folder
    app.extensions["events"] = EventStore(data_folder / FILE_NAME)
    app.extensions["kinds"], app.extensions["pairings"] = KINDS, UnderWay()
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        new_key=new_key,
        notation=notation,
        unknowns=unknowns,
        money=money_text,
        score_text=score_text,
        published_model=PUBLISHED,
        usual_odds=USUAL,
        rating_systems=SYSTEMS,
        tiebreak_choices=setup_form.TIEBREAK_CHOICES,
        tiebreak_slots=setup_form.TIEBREAK_SLOTS,
        usual_tiebreaks=setup_form.USUAL_TIEBREAKS,
        too_many_rounds=too_many_rounds,
        tdtool_version=__version__,
    )
    guard.install(app)
    csrf.install(app, page_secret(data_folder))
    failures.install(app)
    app.extensions["reviewer"] = Reviewer(data_folder)
    app.extensions["reviewer"].resume()
    app.extensions["library"] = Library(data_folder, app.extensions["reviewer"])
    app.extensions["matches"] = Matches(data_folder, app.extensions["events"])
    app.extensions["simulations"] = Simulations()
    second_opinion.install(app)
    lists.install(app, data_folder)
    engine_page.install(app, data_folder)
    live_page.install(app, data_folder)
    for screen in SCREENS:
        app.register_blueprint(screen.blueprint)
    app.register_blueprint(imports.roster_blueprint)
    app.register_blueprint(players.library_blueprint)
    return app
