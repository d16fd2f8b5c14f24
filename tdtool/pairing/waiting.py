"""Those who are without an opponent once a round is paired, and those who did not come."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from tdtool.pairing.field import present_in
from tdtool.tournament.cards import cards
from tdtool.tournament.evenings import is_season
from tdtool.tournament.extra_games import extra_games
from tdtool.tournament.model import Entry, Event, Game, Round, Section, players_in
from tdtool.tournament.pairing_record import mention
from tdtool.tournament.results import ByeKind, Colour, Outcome
from tdtool.tournament.unknowns import only_holds_games


class Cause(StrEnum):
    LATE = "entered after the pairing"
    CAME = "has come after all"
    UNPAIRED = "has no game"
    LEFT_WAITING = "won by forfeit"
    BYE = "has the bye"


@dataclass(frozen=True, slots=True)
class Waiting:
    entry: int
    cause: Cause


def forfeited(games: Collection[Game], outcome: Outcome) -> set[int]:
    """Those for whom every one of their games ended so."""
    sides = [
        (entry, game.result and game.result.of(colour))
        for game in games
        for entry, colour in ((game.white, Colour.WHITE), (game.black, Colour.BLACK))
    ]
    return {entry for entry, each in sides if each is outcome} - {entry for entry, each in sides if each is not outcome}


def waiting_in(event: Event, section: Section, shown: Round, came: Collection[int] = ()) -> list[Waiting]:
    """Who could be given a game without any board moving. `came` are present, whatever the round says of them."""
    games = [game for game in shown.games if game.counts]
    playing = players_in(games)
    winners, losers = forfeited(games, Outcome.FORFEIT_WIN), forfeited(games, Outcome.FORFEIT_LOSS)
    extras = (each.game for each in extra_games(event, section) if each.round == shown.number)
    busy = players_in(extras)
    byes = {bye.entry: bye.kind for bye in shown.byes}
    due = {each.entry: each.present for record in shown.records for each in record.inputs}
    by_hand = " ".join(text for record in shown.records for text in record.manual_changes)
    open_field = not section.system.has_fixed_field

    def cause(entry: Entry) -> Cause | None:
        if entry.id in came and (entry.id not in playing or entry.id in losers):
            return Cause.CAME
        if entry.id in busy or entry.expelled or entry.is_withdrawn_in(shown.number + (entry.id in playing)):
            return None
        if entry.id in playing:
            return Cause.LEFT_WAITING if entry.id in winners and open_field else None
        if byes.get(entry.id) is ByeKind.PAIRING:
            return Cause.BYE
        seen_to = mention(entry.id) in by_hand
        # Most of a season's members stay at home, and a house player waits to be asked.
        if (is_season(section) or entry.house) and not (seen_to or due.get(entry.id)):
            return None
        if due and entry.id not in due and not seen_to:
            return Cause.LATE
        return None if entry.id in byes else Cause.UNPAIRED

    found = [Waiting(entry.id, why) for entry in section.by_number() if (why := cause(entry))]
    return sorted(found, key=lambda each: list(Cause).index(each.cause))


def gone_from_a_board(section: Section, shown: Round) -> list[int]:
    """Those who have withdrawn and have a game without a result. They may yet be playing it."""
    playing = players_in(shown.unfinished)
    last = shown.number + (shown.number == len(section.rounds))
    return [each.id for each in section.entries if each.id in playing and each.is_withdrawn_in(last)]


def no_shows(section: Section) -> set[int]:
    """Those due in the next round who forfeited the last one, or sat it out for no points."""
    if not section.rounds or only_holds_games(section, section.rounds[-1]):
        return set()
    lines, last = {entry: card[-1] for entry, card in cards(section).items()}, section.rounds[-1]
    entered = {each.entry for record in last.records for each in record.inputs} or lines.keys()
    # A house player is left out on purpose, and an entry made since that round was paired has missed nothing.
    excused = {
        each.id
        for each in section.entries
        if (each.house or each.replaces or each.id not in entered) and lines[each.id].opponent is None
    }
    return {
        entry
        for entry in present_in(section, section.next_round) - excused
        if lines[entry].absent or lines[entry].outcome in (Outcome.FORFEIT_LOSS, ByeKind.ZERO)
    }


def absentees(section: Section) -> list[int]:
    """The players of a Swiss who were expected in its last round, did not come, and would be paired again.

    A file does not say who was expected, nor who has withdrawn, so after an import it is all who missed that round.
    """
    if not (section.rounds and section.system.is_swiss) or section.system.of_teams:
        return []
    if not section.rounds[-1].records:
        return sorted(no_shows(section))
    history = cards(section)
    expected = {each.entry for record in section.rounds[-1].records for each in record.inputs if each.present}
    return sorted(each for each in no_shows(section) if each in expected or history[each][-1].opponent is not None)


def not_checked_in(section: Section) -> list[Entry]:
    """Where check-in is in use: those due in the next round of whom nothing shows that they are in the hall."""
    if not any(entry.checked_in for entry in section.entries):
        return []
    history = cards(section)
    due = (entry for entry in section.by_number() if entry.is_due_in(section.next_round) and not entry.house)
    return [each for each in due if not each.checked_in and not any(line.played for line in history[each.id])]
