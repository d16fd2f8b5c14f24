"""A match from a tournament's section of that kind."""

from tdtool.forecast.played_match import MatchGame, PlayedMatch, with_colours
from tdtool.forecast.terms import Terms
from tdtool.pairing.field import first_colour
from tdtool.tournament.evenings import dates_of
from tdtool.tournament.model import Event, Game, PairingSystem, Section
from tdtool.tournament.results import Colour
from tdtool.tournament.ties import State, match_of, points_in


def is_match(section: Section) -> bool:
    return section.system is PairingSystem.MATCH and len(section.entries) == 2 and bool(section.planned_rounds)


def section_match(event: Event, section: Section) -> tuple[PlayedMatch, dict[MatchGame, Game]]:
    """Also each finished game's board."""
    first, second = section.by_number()
    boards, numbers = dict[MatchGame, Game](), {False: 0, True: 0}
    for played, day in zip(section.rounds, dates_of(section), strict=False):
        for game in (each for each in played.games if not each.rating_only):
            numbers[game.play_off] += 1
            if game.result:
                points = float(points_in([game], first.id)), float(points_in([game], second.id))
                when, forfeit = int(f"{day:%Y%m%d}") if day else 0, not game.result.played
                boards[
                    MatchGame(numbers[game.play_off], game.white == first.id, points, when, forfeit, game.play_off)
                ] = game
    games, tie, people = [each for each in boards if not each.tiebreak], match_of(section), event.people_by_entry()
    terms = Terms(max(section.planned_rounds or 1, numbers[False]), whites=(first_colour(section) is not Colour.BLACK,))
    match = PlayedMatch(
        (people[first.id].name, people[second.id].name),
        (first.rating, second.rating),
        with_colours(terms, games),
        tuple(games),
        tuple(each for each in boards if each.tiebreak),
        event.title(section),
        event.place,
        event.start.year if event.start else 0,
        settled=tie.winner == first.id if tie and tie.winner and tie.state is not State.GAMES else None,
    )
    return match, boards
