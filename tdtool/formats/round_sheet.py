"""A round's pairings and results as a table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache

from tdtool.formats.club_night_reports import as_on_the_night
from tdtool.formats.report import NAME, NO, NOTE, POINTS, RATING, Cell, Column, Report, tidied
from tdtool.formats.team_matches import TEAM_BYE_NAMES
from tdtool.formats.team_reports import with_teams
from tdtool.tournament import notation
from tdtool.tournament.cards import cards, score
from tdtool.tournament.entry_notes import entry_notes
from tdtool.tournament.evenings import is_season
from tdtool.tournament.model import Bye, Entry, Event, Game, PairingSystem, Round, Section, players_in
from tdtool.tournament.results import ZERO, ByeKind, Colour, Outcome
from tdtool.tournament.sections import sections_by_entry
from tdtool.tournament.tables import tables_of
from tdtool.tournament.ties import play_off_name
from tdtool.tournament.unknowns import (
    NO_COLOURS,
    lacks_colours,
    missing_opponents,
    only_holds_games,
    round_name,
    totals_legend,
)

NOT_PAIRED, EXTRA_GAME, KNOCKOUT_BYE = "not paired", "extra game", "bye"
COLOURS = ("White", "Black")
FORFEITS = {Outcome.FORFEIT_WIN: "you win by forfeit", Outcome.FORFEIT_LOSS: "you lose by forfeit"}


def round_report(event: Event, section: Section, shown: Round, *, public: bool = False) -> Report:
    """A row for each game in board order, then one for each player in `without_game`.

    Unless it is `public`, their rows have only the words that a workbook is read back by.
    """
    before = {entry: score(card, section.scoring) for entry, card in cards(section, shown.number - 1).items()}
    return _report(event, section, shown, before, public)


def round_reports(event: Event, section: Section, *, public: bool = False) -> Iterator[Report]:
    """Each round's `round_report`, with the points carried on from one to the next."""
    before = {entry.id: ZERO for entry in section.entries}
    for shown in section.rounds:
        yield _report(event, section, shown, before, public)
        for entry, card in cards(replace(section, rounds=(shown,))).items():
            for line in card:
                before[entry] += line.points(section.scoring)


def _report(event: Event, section: Section, shown: Round, before: Mapping[int, Fraction], public: bool) -> Report:
    people, entries, result_text = event.people_by_entry(), event.entries(), cache(notation.result_text)
    held, headings = only_holds_games(section, shown), side_names(shown)

    def side(entry: int) -> list[Cell]:
        return [entries[entry].number, people[entry].name, entries[entry].rating, None if held else before.get(entry)]

    notes, sections = entry_notes(event), sections_by_entry(event)

    def note(game: Game) -> Cell:
        sides = (game.white, game.black)
        if game.rating_only:
            return ", with ".join([EXTRA_GAME, *dict.fromkeys(sections[e].name for e in sides if e not in before)])
        if game.play_off:
            return play_off_name(game)
        own = (f"No. {entries[e].number}: {notes[e]}" for e in sides if e in notes)
        return "; ".join(filter(None, [colour_note(headings, game), *own])) or None

    rows: list[list[Cell]] = [
        [table, *side(game.white), result_text(game.result), *side(game.black), note(game)]
        for table, game in zip(tables_of(shown), shown.games, strict=True)
    ]
    for entry, bye in without_game(section, shown):
        points = notation.points_text(section.scoring.points(bye.kind if bye else ByeKind.ZERO) * section.rules.games)
        why = notation.bye_name(bye) if bye else NOT_PAIRED
        why = KNOCKOUT_BYE if section.system is PairingSystem.KNOCKOUT else why
        if public:
            points, why = points if bye else "", why_no_game(section, shown, entries[entry], bye)
        rows.append([None, *side(entry), points, None, why, None, None, notes.get(entry)])
    white, black = (replace(NAME, heading=each) for each in headings)
    so_far = replace(POINTS, strong=False, hint="Points before this round")
    result = Column("Result", "center", strong=True)
    columns = [Column("Board"), NO, white, RATING, so_far, result, NO, black, RATING, so_far, NOTE]
    heading = f"{round_name(section, shown)}: {'pairings' if shown.unfinished else 'results'}"
    legend = f"{'Pts: before this round. ' * (not held)}+/−: forfeit.{colour_legend(shown)}"
    legend += "" if shown.games else totals_legend(section)
    report = Report("round", f"Round {shown.number}", heading, columns, rows, legend, shown.number)
    report = with_teams(report, section, shown) if section.system.of_teams else report
    return tidied(
        as_on_the_night(report, section, shown) if is_season(section) else report, optional=("Note", *["Pts"] * held)
    )


def side_names(shown: Round) -> tuple[str, str]:
    """The headings of a round's two columns of players."""
    blank = not any(game.colours_known for game in shown.games) and (shown.games or missing_opponents([shown]))
    return ("Player", "Opponent") if blank else COLOURS


def colour_note(headings: tuple[str, str], game: Game) -> str:
    """For a game that stands under White and Black because others do."""
    return NO_COLOURS if lacks_colours(game) and headings == COLOURS else ""


def colour_legend(shown: Round) -> str:
    return " Colours are not known; a result gives the first-named player's score first." * any(
        map(lacks_colours, shown.games)
    )


def without_game(section: Section, shown: Round) -> list[tuple[int, Bye | None]]:
    """Each entry that has no game in a round, with its bye if it has one. The odd player comes first."""
    byes = {bye.entry: bye for bye in shown.byes}
    playing = players_in(game for game in shown.games if game.counts)
    order = [*ByeKind, None]
    found = [(entry.id, byes.get(entry.id)) for entry in section.by_number() if entry.id not in playing]
    # Someone who has re-entered must not read on the wall that they are not paired.
    staying = {entry.person for entry in section.entries if not entry.is_withdrawn_in(shown.number)}
    given_up = {each.id for each in section.entries if each.is_withdrawn_in(shown.number) and each.person in staying}
    found = [(entry, bye) for entry, bye in found if bye or entry not in given_up]
    if section.system is PairingSystem.KNOCKOUT:  # the others are out
        found = [(entry, bye) for entry, bye in found if bye and bye.kind is ByeKind.PAIRING]
    if is_season(section):  # most members stay at home, which a file may give as a zero-point bye
        found = [(entry, bye) for entry, bye in found if bye and (bye.kind is not ByeKind.ZERO or bye.opponent_unknown)]
    if only_holds_games(section, shown):
        found = [(entry, bye) for entry, bye in found if bye and bye.kind is not ByeKind.REST]
    return sorted(found, key=lambda each: order.index(each[1].kind if each[1] else None))


def why_no_game(section: Section, shown: Round, entry: Entry, bye: Bye | None) -> str:
    """As a player is told it."""
    if section.system is PairingSystem.KNOCKOUT:
        return KNOCKOUT_BYE if bye and bye.kind is ByeKind.PAIRING else "out"
    if only_holds_games(section, shown) and (not bye or bye.kind is ByeKind.REST):
        return "no game in this list"
    if bye and bye.kind is ByeKind.FULL and any(entry.id in match.players for match in shown.matches):
        return "wins by forfeit"
    if bye:
        return notation.bye_name(bye)
    team = next((each for each in section.teams if entry.id in each.members), None)
    if any(each and each.is_withdrawn_in(shown.number) for each in (entry, team)):
        return "withdrawn"
    if not section.system.of_teams:
        return NOT_PAIRED
    alone = (match.bye for match in shown.matches if team and match.teams == (team.id,))
    return next((TEAM_BYE_NAMES[kind] for kind in alone), "not playing")


def game_kind(game: Game) -> str:
    """Empty for a game of the pairing."""
    return EXTRA_GAME if game.rating_only else play_off_name(game) or ""


def seat_note(game: Game, colour: Colour) -> str:
    """What a player must know besides the table: nobody should sit and wait for a game that is forfeited."""
    forfeit = FORFEITS.get(game.result.of(colour)) if game.result else None
    return ", ".join(filter(None, [game_kind(game), forfeit]))
