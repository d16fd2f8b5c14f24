"""Changes to the rounds: adding one, taking one back, and results."""

from dataclasses import replace

from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.tournament.evenings import after_pairing, before_unpairing
from tdtool.tournament.model import Bye, Event, Round, Section
from tdtool.tournament.notation import count_of
from tdtool.tournament.results import REQUESTED_BYES, ByeKind, Result
from tdtool.tournament.roster import check_attendance, with_bye_request
from tdtool.tournament.sections import latest_entries
from tdtool.tournament.setup import with_first_colour


def add_round(event: Event, section_id: int, paired: Round) -> Event:
    section = event.section(section_id)
    if paired.number != section.next_round:
        raise Conflict(f"Round {paired.number} cannot be added: the next round is {section.next_round}.")
    if paired.record and not section.decisions.first_colour:
        section = with_first_colour(section, paired.record.first_colour)
    # The round takes over the byes that were requested for it.
    entries = tuple(
        with_bye_request(entry, paired.number, None) if paired.number in entry.requested_byes else entry
        for entry in section.entries
    )
    return event.with_section(after_pairing(replace(section, entries=entries, rounds=(*section.rounds, paired))))


def unpair(event: Event, section_id: int, round_number: int) -> Event:
    """Take back the latest round. It must hold no played game, so that no result is lost."""
    section = event.section(section_id)
    games = section.round(round_number).games
    if round_number != len(section.rounds):
        raise Conflict(f"Round {round_number} cannot be unpaired while round {len(section.rounds)} is paired.")
    if played := sum(game.result is not None and game.result.played for game in games):
        clear = "Clear it" if played == 1 else "Clear them"
        raise Conflict(f"Round {round_number} has {count_of(played, 'result')}. {clear} before unpairing the round.")
    if any(game.rating_only for game in games):
        raise Conflict(f"Round {round_number} has an extra game. Remove that before unpairing it.")
    return event.with_section(_taken_back(event, section))


def _taken_back(event: Event, section: Section) -> Section:
    round_number = len(section.rounds)
    fielded = {entry for match in section.rounds[-1].matches for entry in match.players}  # they asked for no bye
    byes = (bye for bye in section.rounds[-1].byes if bye.entry not in fielded)
    requests = {bye.entry: bye.kind for bye in byes if bye.kind in REQUESTED_BYES}
    entries = tuple(
        with_bye_request(entry, round_number, requests[entry.id]) if entry.id in requests else entry
        for entry in section.entries
    )
    # Whoever has moved or re-entered since must not be paired here again.
    latest = {entry.id for entry in latest_entries(event, section)}
    entries = tuple(
        entry
        if entry.id in latest or entry.is_withdrawn_in(round_number)
        else replace(entry, withdrawn_from=round_number)
        for entry in entries
    )
    return replace(before_unpairing(section), entries=entries, rounds=section.rounds[:-1])


def without_drafts(event: Event) -> Event:
    """The event as it was before each section's first unpublished round was paired."""
    for section in event.sections:
        first = next((each.number for each in section.rounds if not each.published), section.next_round)
        for _ in section.rounds[first - 1 :]:
            event = event.with_section(_taken_back(event, event.section(section.id)))
    return event


def set_result(event: Event, section_id: int, game_id: int, result: Result | None) -> Event:
    """Enter, correct or clear a result. Later rounds stay as they were paired (C.04.2, 4.3)."""
    section = event.section(section_id)
    each, board = find_board(section, game_id)
    games = list(each.games)
    game = games[board - 1]
    standing_in = None if result else game.pairing_result
    games[board - 1] = replace(
        game, result=result, pairing_result=standing_in, checked=game.checked and result == game.result
    )
    # A game that has been played shows that its round is no draft any more.
    published = each.published or bool(result and result.played)
    return event.with_section(section.with_round(replace(each, games=tuple(games), published=published)))


def set_bye(event: Event, section_id: int, round_number: int, entry_id: int, kind: ByeKind | None) -> Event:
    """Give a bye to a player who is left out of a round, or with no `kind` take it back."""
    section = event.section(section_id)
    entry = section.entry(entry_id)
    if kind is not None and kind not in REQUESTED_BYES:
        raise BadInput("Only the pairing gives the odd player's bye.")
    if round_number >= section.next_round:
        changed = with_bye_request(entry, round_number, kind)
        check_attendance(section, entry, changed)
        return event.with_section(section.with_entry(changed))
    each = section.round(round_number)
    if any(entry_id in (game.white, game.black) for game in each.games if game.counts):
        raise Conflict(f"{event.person(entry.person).name} has a game in round {round_number}.")
    byes = tuple(bye for bye in each.byes if bye.entry != entry_id) + ((Bye(entry_id, kind),) if kind else ())
    return event.with_section(section.with_round(replace(each, byes=byes)))


def find_board(section: Section, game_id: int) -> tuple[Round, int]:
    for each in reversed(section.rounds):
        for board, game in enumerate(each.games, start=1):
            if game.id == game_id:
                return each, board
    raise NotFound("That game is not in the pairings any more. Reload the page.")
