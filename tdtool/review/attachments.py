"""The games that a tournament holds, and which of them are on a board as the tournament is now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tdtool.review.board_matching import BoardFinder
from tdtool.review.boards import Place, Seat
from tdtool.review.game import Game
from tdtool.review.player_names import Written


@dataclass(frozen=True, slots=True)
class Attachment:
    """`players` are the game's White and Black as the roster had them then: an entry's id can go to someone else."""

    seat: Seat
    swapped: bool
    players: tuple[Written, Written]


@dataclass(frozen=True, slots=True)
class HeldGame:
    """`game` has the players and tags but no moves. `number` is its place in the file."""

    id: int
    digest: str
    filename: str
    number: int
    game: Game
    attachment: Attachment | None
    review: str | None


def attachment_at(place: Place) -> Attachment:
    white, black = (Written(person.name, person.fide_id) for person in place.people)
    return Attachment(place.board.seat, place.swapped, (white, black))


def places_now(finder: BoardFinder, held: Sequence[HeldGame]) -> dict[int, Place]:
    """By a game's id, its place, if that still has the same two people. Of two on one board the later stays.

    Nothing is written when the tournament changes, so undoing the change brings a game back to its board.
    """
    boards, taken = {board.seat: board for board in finder.boards}, {}
    for each in held:
        if each.attachment and (board := boards.get(each.attachment.seat)):
            place = Place(board, each.attachment.swapped)
            if _has_same_people(finder, each.game, each.attachment, place):
                taken[board.seat] = each.id, place
    return dict(taken.values())


def _has_same_people(finder: BoardFinder, game: Game, then: Attachment, place: Place) -> bool:
    """After a change of name, only if the game would attach here afresh, under its own names or the roster's old."""
    now = attachment_at(place).players
    if all(
        old == new or (old.name == new.name and not old.fide_id) for old, new in zip(then.players, now, strict=True)
    ):
        return True
    white, black = then.players
    tags = {"Round": str(then.seat.round), "WhiteFideId": white.fide_id or "", "BlackFideId": black.fide_id or ""}
    as_listed = replace(game, white=white.name, black=black.name, tags=tags)
    return any(finder.find(each).certain == place for each in (as_listed, game))
