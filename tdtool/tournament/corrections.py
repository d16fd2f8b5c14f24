"""Putting a result right: when that is late, what the rules advise, and the correction for rating only."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tdtool.errors import BadInput
from tdtool.tournament import play
from tdtool.tournament.in_play import Placed, locate, with_game
from tdtool.tournament.model import Event, Game, PairingSystem, Section
from tdtool.tournament.notation import CORRECTED
from tdtool.tournament.results import Result

FIDE_RULE = "FIDE C.04.2, 4.3"
LEGEND = f"{CORRECTED}: corrected for rating only; the standings keep the result shown."


@dataclass(frozen=True, slots=True)
class Advice:
    text: str
    rating_only: bool | None = None  # None where the rules leave it to the director
    against: str = ""  # for the history, if the director decides otherwise

    def overridden(self, *, rating_only: bool) -> str:
        return f", although {self.against}" if self.rating_only not in (None, rating_only) else ""


def is_late(placed: Placed) -> bool:
    """Whether the game has a result that a later round, or the final standings, may rest on."""
    section = placed.section
    finished = section.fully_paired and not any(each.unfinished for each in section.rounds)
    return placed.game.result is not None and (placed.round.number < len(section.rounds) or finished)


def advice_on(placed: Placed) -> Advice:
    section, following = placed.section, placed.round.number + 1
    if section.system is PairingSystem.USCHESS:
        return Advice("US Chess leaves it to the director whether the standings change too, or only the ratings (15I).")
    if not (section.system.is_swiss and placed.game.counts and following < section.next_round):
        return Advice("")
    after = section.round(following)
    if after.published and not after.unfinished:
        return Advice(
            f"Round {following} has ended, so the result is to be corrected for rating only ({FIDE_RULE}).",
            True,
            f"round {following} had ended, after which only ratings are corrected ({FIDE_RULE})",
        )
    return Advice(
        f"Round {following} has not ended, so the correction counts for the standings too ({FIDE_RULE}).",
        False,
        f"round {following} had not ended, so the standings were to be corrected too ({FIDE_RULE})",
    )


def with_result(event: Event, section_id: int, game_id: int, result: Result | None) -> Event:
    """For the standings and the ratings alike, so a different result ends a correction for rating."""
    game = locate(event.section(section_id), game_id).game
    if game.rating_result and result != game.result:
        event = with_game(event, section_id, replace(game, rating_result=None))
    return play.set_result(event, section_id, game_id, result)


def for_rating_only(event: Event, section_id: int, game_id: int, result: Result | None) -> Event:
    """The standings' own result takes the correction back."""
    game = locate(event.section(section_id), game_id).game
    if not (game.result and game.counts):
        raise BadInput("Only a result that counts in the standings can be corrected for rating only.")
    if result is None:
        raise BadInput("A correction for rating only needs a result. To leave the game out, make it unrated.")
    return with_game(event, section_id, replace(game, rating_result=None if result == game.result else result))


def is_corrected(game: Game) -> bool:
    return game.result is not None and game.rating_result not in (None, game.result)


def with_marks(section: Section, cells: Mapping[int, list[str]]) -> tuple[dict[int, list[str]], str]:
    """Each entry's crosstable cells with the corrected games marked, and the words for the legend, if any are."""
    marked, legend = dict(cells), ""
    for shown in section.rounds:
        for game in (game for game in shown.games if game.rating_result and game.counts and is_corrected(game)):
            for entry in {game.white, game.black} & marked.keys():
                own = [each for each in shown.games if each.counts and entry in (each.white, each.black)]
                marked[entry] = row = list(marked[entry])
                parts = row[shown.number - 1].split(" & ")
                parts[own.index(game)] += CORRECTED
                row[shown.number - 1], legend = " & ".join(parts), f" {LEGEND}"
    return marked, legend
