"""A result from a deputy's phone. It only ever fills a blank; whatever disagrees is put before the director."""

import datetime
import secrets
from dataclasses import dataclass

from tdtool.actions.results import enter_result
from tdtool.errors import Conflict, NotFound
from tdtool.store.events import EventStore, Stored, Ticket
from tdtool.store.hall import Clash, Deputy, HallFile, HallNotes
from tdtool.tournament.in_play import Placed, rounds_in_play
from tdtool.tournament.model import Event
from tdtool.tournament.notation import result_text, spoken
from tdtool.tournament.play import without_drafts
from tdtool.tournament.results import Result
from tdtool.tournament.tables import tables_of

CLASH = "clash"


@dataclass(frozen=True, slots=True)
class Slip:
    """It names the players that the deputy saw, because a changed pairing can give a game's id to others."""

    game: int
    white: int
    black: int
    result: Result


@dataclass(frozen=True, slots=True)
class OpenClash:
    id: str
    text: str
    result: Result  # the deputy's
    board: Placed | None  # None: those two are not paired any more


def find_game(event: Event, game_id: int) -> Placed | None:
    for section in event.sections:
        for each in reversed(section.rounds):
            for place, game in enumerate(each.games):
                if game.id == game_id:
                    return Placed(section, each, tables_of(each)[place], game)
    return None


def hand_in(store: EventStore, file: HallFile, deputy: Deputy, key: str, slip: Slip) -> None:
    """Returns only if the game now has this result. With the code `CLASH`, it is kept for the director."""
    while True:
        stored = store.load(deputy.event)
        board = _board_for(without_drafts(stored.event), slip)
        if board and _agree(board.game.result, slip.result):
            return
        if board is None or board.game.result:
            raise _kept_as_clash(file, stored, deputy, slip, board)
        if all(each.number != board.round.number for each in rounds_in_play(board.section)):
            raise Conflict(f"Round {board.round.number} is not being played yet.")
        try:
            ticket = Ticket(stored.id, stored.version, key, by=deputy.name)
            after = find_game(enter_result(store, ticket, board.section.id, slip.game, slip.result).event, slip.game)
        except Conflict as refusal:
            if refusal.code == "stale":  # the game changed in this very moment
                continue
            raise
        if not (after and _agree(after.game.result, slip.result)):  # a key counts once
            raise Conflict("This result had arrived before, and the director has taken it back. Ask the director.")
        return


def open_clashes(file: HallFile, stored: Stored) -> list[OpenClash]:
    """A clash is settled once the game has the deputy's result, or the director has dismissed it."""
    found = []
    for clash in (each for each in file.notes.clashes if each.event == stored.id):
        board = _board_for(stored.event, clash)
        if not (board and _agree(board.game.result, clash.result)):
            found.append(OpenClash(clash.id, _told(stored.event, clash, board), clash.result, board))
    return found


def dismiss(file: HallFile, clash_id: str) -> None:
    file.change(lambda notes: {"clashes": [each for each in notes.clashes if each.id != clash_id]})


def _board_for(event: Event, sent: Slip | Clash) -> Placed | None:
    board = find_game(event, sent.game)
    return board if board and (board.game.white, board.game.black) == (sent.white, sent.black) else None


def _agree(entered: Result | None, sent: Result) -> bool:
    """Whether a game is rated is the director's affair."""
    return entered is not None and (entered.white, entered.black) == (sent.white, sent.black)


def _kept_as_clash(file: HallFile, stored: Stored, deputy: Deputy, slip: Slip, board: Placed | None) -> Conflict:
    if not {slip.white, slip.black} <= stored.event.entries().keys():
        raise NotFound("These players are not in the tournament any more. Tell the director.")
    clash = Clash(
        id=secrets.token_hex(6),
        event=stored.id,
        deputy=deputy.name,
        at=datetime.datetime.now().astimezone(),
        game=slip.game,
        white=slip.white,
        black=slip.black,
        result=slip.result,
    )

    def add(notes: HallNotes) -> dict[str, object]:
        own = (clash.event, clash.deputy, clash.game)
        return {"clashes": [*(each for each in notes.clashes if (each.event, each.deputy, each.game) != own), clash]}

    file.change(add)
    cause = (
        f"Table {board.table} already has the result {result_text(board.game.result)}, which stays."
        if board
        else "The pairing of this table has changed."
    )
    return Conflict(f"{cause} Your {result_text(slip.result)} is shown to the director, who decides.", code=CLASH)


def _told(event: Event, clash: Clash, board: Placed | None) -> str:
    people = event.people_by_entry()
    white, black = (spoken(people[side].name) if side in people else "?" for side in (clash.white, clash.black))
    sent = f"{clash.deputy} sent {result_text(clash.result)} for {white} – {black} at {clash.at:%H:%M}"
    if board is None:
        return f"{sent}, but that pairing has been changed."
    place = f"{board.section.name}, round" if len(event.sections) > 1 else "Round"
    entered = result_text(board.game.result) or "no result"
    return f"{place} {board.round.number}, table {board.table}: {sent}, but the game has {entered}."
