"""The app factory."""

from pathlib import Path

from flask import Flask

from tdtool.actions.backup_keeper import BackupKeeper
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
from tdtool.store.events import FILE_NAME, EventStore
from tdtool.tournament import unknowns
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
    drafts,
    engine_page,
    entry_rules,
    extension_page,
    extra_games,
    federation,
    forecasts,
    game_library,
    hall_switch,
    help,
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
    new_event,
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
    running,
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
from tdtool.web.frame import framed_app

SCREENS = (
    *(home, running, help, new_event),
    *(imports, players, pairing, rounds, tables, ratings, norms, history, settings, backups),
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


def create_app(data_folder: Path, events: EventStore | None = None) -> Flask:
    """`events` is the folder's store, if it is open already."""
    app = framed_app(data_folder)
    app.extensions["events"] = events = events or EventStore(data_folder / FILE_NAME)
    app.extensions["backup keeper"] = BackupKeeper(events, data_folder)
    app.extensions["kinds"], app.extensions["pairings"] = KINDS, UnderWay()
    app.jinja_env.globals.update(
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
    )
    app.extensions["reviewer"] = Reviewer(data_folder)
    app.extensions["reviewer"].resume()
    app.extensions["library"] = Library(data_folder, app.extensions["reviewer"])
    app.extensions["matches"] = Matches(data_folder, events)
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


def close_app(app: Flask) -> None:
    """Take the last backup, and end the child processes."""
    for name in ("backup keeper", "library", "reviewer", "second opinions", "simulations", "matches"):
        app.extensions[name].close()
