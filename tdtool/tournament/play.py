"""Changes to the rounds: adding one, publishing it, taking it back, and results."""

from dataclasses import replace

from tdtool.errors import BadInput, Conflict, NotFound
from tdtool.tournament.evenings import after_pairing, before_unpairing
from tdtool.tournament.model import Bye, Event, Round, Section, players_in
from tdtool.tournament.notation import count_of
from tdtool.tournament.pairing_record import Topic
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
    if seen := section.decisions.recalled.count(paired.number):
        others = tuple(number for number in section.decisions.recalled if number != paired.number)
        section = replace(section, decisions=replace(section.decisions, recalled=others))
        paired = replace(paired, revision=seen)
    # The round takes over the byes that were requested for it.
    entries = tuple(
        with_bye_request(entry, paired.number, None) if paired.number in entry.requested_byes else entry
        for entry in section.entries
    )
    return event.with_section(after_pairing(replace(section, entries=entries, rounds=(*section.rounds, paired))))


def results_in(shown: Round) -> int:
    """How many of the pairing's games were played. A forfeit can be known beforehand."""
    played = sum(game.result is not None and game.result.played and not game.rating_only for game in shown.games)
    return played + sum(bye.opponent_unknown for bye in shown.byes)


def publish(event: Event, section_id: int, round_number: int) -> Event:
    """Earlier drafts are published with it, so that a section's drafts are always its last rounds."""
    section = event.section(section_id)
    for each in section.rounds[: section.round(round_number).number]:
        if not each.published:
            section = _settled(section, each)
    return event.with_section(section)


def _settled(section: Section, draft: Round) -> Section:
    """A bye that was asked for during the draft is given, unless the player has a game: nobody has both."""
    number, playing = draft.number, players_in(draft.first_games)
    playing |= {entry for match in draft.matches for entry in match.players}
    byes = {bye.entry: bye.kind for bye in draft.byes}
    for entry in section.entries:
        if number in entry.requested_byes:
            if entry.id not in playing and not entry.is_withdrawn_in(number):
                byes[entry.id] = entry.requested_byes[number]
            section = section.with_entry(with_bye_request(entry, number, None))
    return section.with_round(replace(draft, published=True, byes=tuple(Bye(*each) for each in byes.items())))


def with_played_rounds_published(event: Event) -> Event:
    for section in event.sections:
        for each in section.rounds:
            if not each.published and results_in(each):
                event = publish(event, section.id, each.number)
    return event


def back_to_draft(event: Event, section_id: int, round_number: int) -> Event:
    """The players have seen the round, so whatever is published next is a revision."""
    section = event.section(section_id)
    shown = section.round(round_number)
    if cause := why_not_back_to_draft(section, shown):
        raise Conflict(f"Round {round_number} cannot go back to a draft: {cause}.")
    return event.with_section(section.with_round(replace(shown, published=False, revision=shown.revision + 1)))


def why_not_back_to_draft(section: Section, shown: Round) -> str | None:
    later = section.rounds[shown.number :]
    if not shown.published:
        return "it is one already"
    if played := results_in(shown):
        return f"it has {count_of(played, 'result')}"
    if later and (later[0].published or not section.system.is_round_robin):
        return f"round {later[0].number} came after it"
    return None


def unpair(event: Event, section_id: int, round_number: int, losing: int = 0) -> Event:
    """Take back the latest round. It may hold no more played games than the director has agreed to lose."""
    section = event.section(section_id)
    shown = section.round(round_number)
    if round_number != len(section.rounds):
        raise Conflict(f"Round {round_number} cannot be unpaired while round {len(section.rounds)} is paired.")
    if (played := results_in(shown)) > losing:
        clear = "Clear it" if played == 1 else "Clear them"
        raise Conflict(f"Round {round_number} has {count_of(played, 'result')}. {clear} before unpairing the round.")
    if any(game.rating_only for game in shown.games):
        raise Conflict(f"Round {round_number} has an extra game. Remove that before unpairing it.")
    return event.with_section(_taken_back(event, section))


def recall(event: Event, section_id: int, round_number: int, losing: int = 0) -> Event:
    """Unpair a round, and remember if the players have seen it: its next pairing is then a revision."""
    shown = event.section(section_id).round(round_number)
    section = unpair(event, section_id, round_number, losing).section(section_id)
    recalled = (*section.decisions.recalled, *[round_number] * (shown.revision + shown.published))
    return event.with_section(replace(section, decisions=replace(section.decisions, recalled=recalled)))


def _taken_back(event: Event, section: Section) -> Section:
    round_number = len(section.rounds)
    fielded = {entry for match in section.rounds[-1].matches for entry in match.players}  # they asked for no bye
    byes = (bye for bye in section.rounds[-1].byes if bye.entry not in fielded and not bye.opponent_unknown)
    requests = {bye.entry: bye.kind for bye in byes if bye.kind in REQUESTED_BYES}
    entries = tuple(
        with_bye_request(entry, round_number, entry.requested_byes.get(round_number, requests[entry.id]))
        if entry.id in requests
        else entry
        for entry in section.entries
    )
    # Whoever has moved, re-entered or been expelled since must not be paired here again.
    latest = {entry.id for entry in latest_entries(event, section) if not entry.expelled}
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
        event = before_round(event, section.id, first)
    return event


def before_round(event: Event, section_id: int, round_number: int) -> Event:
    """The event as it is now, if this round and the later ones had not been paired."""
    for _ in event.section(section_id).rounds[round_number - 1 :]:
        event = event.with_section(_taken_back(event, event.section(section_id)))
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
    event = event.with_section(section.with_round(replace(each, games=tuple(games))))
    # A game that has been played shows that its round is no draft any more.
    return publish(event, section_id, each.number) if result and result.played and game.counts else event


def set_bye(event: Event, section_id: int, round_number: int, entry_id: int, kind: ByeKind | None) -> Event:
    """Give a bye to a player who is left out of a round, or with no `kind` take it back.

    For one who has a game in a draft it is a request, which waits for the round to be paired again.
    """
    section = event.section(section_id)
    entry = section.entry(entry_id)
    if kind is not None and kind not in REQUESTED_BYES:
        raise BadInput("Only the pairing gives the odd player's bye.")
    each = section.round(round_number) if round_number < section.next_round else None
    playing = each and any(entry_id in (game.white, game.black) for game in each.games if game.counts)
    if each is None or (playing and not each.published):
        changed = with_bye_request(entry, round_number, kind)
        check_attendance(section, entry, changed)
        return event.with_section(section.with_entry(changed))
    if playing:
        raise Conflict(f"{event.person(entry.person).name} has a game in round {round_number}.")
    byes = tuple(bye for bye in each.byes if bye.entry != entry_id) + ((Bye(entry_id, kind),) if kind else ())
    if each.record and kind and not section.system.of_teams:
        standing = (one for one in each.record.warnings if (one.topic, one.about) != (Topic.BYE, (entry_id,)))
        each = replace(each, record=replace(each.record, warnings=tuple(standing)))
    section = section.with_entry(with_bye_request(entry, round_number, None))
    return event.with_section(section.with_round(replace(each, byes=byes)))


def find_board(section: Section, game_id: int) -> tuple[Round, int]:
    for each in reversed(section.rounds):
        for board, game in enumerate(each.games, start=1):
            if game.id == game_id:
                return each, board
    raise NotFound("That game is not in the pairings any more. Reload the page.")
