"""The ladder. It starts in the order of the pairing numbers, and follows from the games and the director's moves."""

from collections import defaultdict
from dataclasses import replace

from tdtool.errors import BadInput
from tdtool.tournament.club_night import Climb, ClubNightRules, Draw, LadderMove
from tdtool.tournament.evenings import check_season
from tdtool.tournament.model import Event, Game, Round, Section
from tdtool.tournament.roster import number_as_drawn
from tdtool.tournament.ties import points_in


def ladder(section: Section, through: int | None = None) -> list[int]:
    """The entries from the top, after a round; by default as they stand, which at a season's end is the final order.

    A newcomer has the last pairing number, and so joins at the foot.
    """
    rungs, moves = [entry.id for entry in section.by_number()], section.decisions.ladder_moves
    last = section.rounds_begun if through is None else min(through, section.rounds_begun)
    for number in range(last + 1):
        if number:
            _play(rungs, section.round(number), section.rules.club_night)
        # A move stays in force if the results before it are cleared.
        for move in moves:
            if move.entry in rungs and min(move.after_round, section.rounds_begun) == number:
                _put(rungs, move.entry, move.place - 1)
    return rungs


def places_of(rungs: list[int]) -> dict[int, int]:
    return {entry: place for place, entry in enumerate(rungs, start=1)}


def move(event: Event, section_id: int, entry_id: int, place: int) -> Event:
    """Before round 1 this sets the pairing numbers; later it is a stored decision."""
    section = check_season(event.section(section_id))
    rungs, decisions = ladder(section), section.decisions
    if not 1 <= place <= len(rungs):
        raise BadInput(f"The ladder has places 1 to {len(rungs)}.")
    if rungs[place - 1] == section.entry(entry_id).id:
        return event
    if section.rounds:
        moves = (*decisions.ladder_moves, LadderMove(entry_id, place, section.rounds_begun))
        return event.with_section(replace(section, decisions=replace(decisions, ladder_moves=moves)))
    _put(rungs, entry_id, place - 1)
    afresh = replace(section, decisions=replace(decisions, ladder_moves=()))
    return number_as_drawn(event.with_section(afresh), section_id, rungs)


def _play(rungs: list[int], played: Round, rules: ClubNightRules) -> None:
    """Two games against one opponent count together. A forfeit counts, unless neither player came."""
    places, meetings = places_of(rungs), defaultdict[tuple[int, ...], list[Game]](list)
    for game in played.games:
        if game.counts and game.white in places and game.black in places:
            meetings[tuple(sorted((game.white, game.black), key=places.__getitem__))].append(game)
    for (higher, lower), games in sorted(meetings.items(), key=lambda meeting: places[meeting[0][0]]):
        if any(game.result is None for game in games):
            continue
        held, gained = (points_in(games, entry) for entry in (higher, lower))
        above, below = rungs.index(higher), rungs.index(lower)
        if gained > held and rules.climb is Climb.SWAP:
            rungs[above], rungs[below] = lower, higher
        elif gained > held:
            _put(rungs, lower, above)
        elif gained == held > 0 and rules.draw is Draw.CLOSES_UP:
            _put(rungs, lower, above + 1)


def _put(rungs: list[int], entry: int, index: int) -> None:
    rungs.remove(entry)
    rungs.insert(index, entry)
