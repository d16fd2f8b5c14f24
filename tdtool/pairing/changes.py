"""The director's changes to a round that is paired. Each is worked out whole, so that it can be shown before saving."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from tdtool.errors import BadInput, Conflict
from tdtool.pairing.articles import Rule, broken
from tdtool.pairing.by_hand import proposal
from tdtool.pairing.explanation import as_it_stands
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Field
from tdtool.pairing.rearranging import Board, Plan, at_table, rearranged, with_colours_given, with_colours_swapped
from tdtool.pairing.rounds import warnings_after_change
from tdtool.pairing.waiting import forfeited
from tdtool.tournament.model import Event, Game, PairingSystem, Round, Section, players_in
from tdtool.tournament.notation import BYE_NAMES, NO_OPPONENT, joined, result_text
from tdtool.tournament.pairing_record import BY_HAND, PairingRecord, Reason, Topic, mention
from tdtool.tournament.results import REQUESTED_BYES, ByeKind, Outcome
from tdtool.tournament.roster import with_bye_request
from tdtool.tournament.sections import latest_entries
from tdtool.tournament.tables import pinned


class Move(StrEnum):
    SWAP = "swap"
    PAIR = "pair"
    COLOURS = "colours"
    WHITE = "white"  # says who has White where that is not known
    BREAK = "break"
    BYE = "bye"
    TABLE = "table"


@dataclass(frozen=True, slots=True)
class Request:
    move: Move
    players: tuple[int, ...]  # for a change to a board, one or both of its players
    bye: ByeKind = ByeKind.PAIRING
    table: int | None = None


@dataclass(frozen=True, slots=True)
class Changed:
    """Its texts name players through `mention`."""

    event: Event
    text: str
    broken: list[Reason]  # rules that the round did not break before
    results: list[str]  # what becomes of results that were entered


def why_opponents_stand(system: PairingSystem) -> str | None:
    if system.of_teams:
        return (
            "In a team event the matches and line-ups settle who meets whom. Change players under Line-ups; "
            "to change a match, unpair the round and pair it by hand."
        )
    if system.knocks_out:
        return f"In a {system.noun} the draw settles who meets whom, so opponents and byes cannot be changed."
    return None


def change_pairing(event: Event, section_id: int, number: int, request: Request) -> Changed:
    section = event.section(section_id)
    before = section.round(number)
    players = tuple(section.entry(entry).id for entry in dict.fromkeys(request.players))
    request = replace(request, players=players)
    if request.move in (Move.COLOURS, Move.WHITE, Move.TABLE) or (
        request.move is Move.SWAP and _are_opponents(before, players)
    ):
        shown, text, results = _on_one_board(event, section, before, request)
    elif cause := why_opponents_stand(section.system):
        raise BadInput(cause)
    else:
        lead, plan = _plan(event, section, before, request)
        shown = rearranged(event, section, before, plan)
        text = f"{lead}: {_outcome(before, shown, players)}"
        kept = {game.id for game in shown.games}
        results = [loss for game in before.games if game.id not in kept and (loss := _lost(game))]
        dropped = (bye for bye in before.byes if bye.opponent_unknown and bye not in shown.byes)
        results += [f"The result of {mention(bye.entry)} against an {NO_OPPONENT} is lost." for bye in dropped]
        section = _with_attendance(event, section, before, shown, players)
    if shown == before:
        raise BadInput("That would change nothing.")
    section = section.with_round(shown)
    warnings = _warnings(event.with_section(section), section, shown)
    known = set(_warnings(event, event.section(section_id), before))
    shown = _recorded(before, shown, text, warnings, own_tables=request.move is Move.TABLE)
    new = [each for each in warnings if each not in known]
    if request.move is Move.WHITE:  # the pairing is as it was
        new = [each for each in new if each.topic is Topic.COLOUR]
    else:
        shown = replace(shown, revision=shown.revision + shown.published)
    return Changed(event.with_section(section.with_round(shown)), text, new, results)


def _are_opponents(shown: Round, players: Sequence[int]) -> bool:
    return any({game.white, game.black} == set(players) for game in shown.first_games)


def _board(event: Event, shown: Round, players: Sequence[int]) -> Game:
    boards = [game for game in shown.first_games if set(players) <= {game.white, game.black}]
    if players and boards:
        return boards[0]
    if len(players) == 1:
        raise BadInput(f"{event.people_by_entry()[players[0]].name} has no game in round {shown.number}.")
    raise BadInput("Choose one board, by either of its players.")


def _on_one_board(event: Event, section: Section, before: Round, request: Request) -> tuple[Round, str, list[str]]:
    game = _board(event, before, request.players)
    white, black = mention(game.white), mention(game.black)
    if request.move is Move.TABLE:
        if request.table is None:
            raise BadInput("Type the number of the table.")
        shown, displaced = at_table(event, section, before, game, request.table)
        trade = displaced and f", in exchange with {mention(displaced.white)} – {mention(displaced.black)}"
        return shown, f"Moved {white} – {black} to table {request.table}{trade or ''}", []
    if request.move is Move.WHITE:
        if game.colours_known or len(request.players) != 1:
            raise BadInput("Choose the one player who has White, on a board whose colours are not known.")
        own, other = (white, black) if request.players[0] == game.white else (black, white)
        return with_colours_given(before, game, request.players[0]), f"Set colours: {own} has White against {other}", []
    if not game.colours_known:
        raise BadInput("The colours of that board are not known. Choose one of its players, and then Has White.")
    shown = with_colours_swapped(before, game)
    turned = (new for old, new in zip(before.games, shown.games, strict=True) if new != old and new.result)
    results = [f"Each player keeps their score, so the result reads {_game_text(each)}." for each in turned]
    return shown, f"Swapped colours: {black} has White against {white}", results


def _plan(event: Event, section: Section, shown: Round, request: Request) -> tuple[str, Plan]:
    players = request.players
    odd_bye = ByeKind.REST if section.system.is_round_robin else ByeKind.PAIRING
    if request.move is Move.BREAK:
        game = _board(event, shown, players)
        return "Broke up a board", Plan(without_game={game.white: None, game.black: None})
    if request.move is Move.BYE:
        if len(players) != 1:
            raise BadInput("Choose one player for the bye.")
        return "Gave a bye", Plan(without_game={players[0]: request.bye if request.bye in REQUESTED_BYES else odd_bye})
    if len(players) < 2 or (request.move is Move.SWAP and len(players) > 2):
        raise BadInput("Choose two players.")
    if request.move is Move.SWAP:
        return f"Swapped {joined([mention(each) for each in players])}", _swap(shown, *players, odd_bye=odd_bye)
    if _are_opponents(shown, players):
        game = _board(event, shown, players)
        if game.result is None or game.result.played:
            raise BadInput("Those two are paired with each other already.")
        return "Playing after all", Plan([Board(game.white, game.black, players, game.colours_known)])
    field = field_before(event, section, shown.number)
    chosen = proposal(_with_present(field, set(players)))
    # The odd one out keeps a game or a forfeit win that they have.
    spare = chosen.bye is not None and as_it_stands(shown).board_of(chosen.bye) is None
    byes = {chosen.bye: odd_bye} if chosen.bye is not None and spare else {}
    return "Paired by hand", Plan([Board(*pair, hosts=pair) for pair in chosen.pairs], byes)


def _swap(shown: Round, first: int, second: int, *, odd_bye: ByeKind) -> Plan:
    """Each takes the other's place. A bye that was asked for is nobody else's to take."""
    now, boards, without_game = as_it_stands(shown), [], {}
    for comer, leaver in ((first, second), (second, first)):
        if board := now.board_of(leaver):
            white, black = (comer if entry == leaver else entry for entry in board)
            hosts = tuple(entry for entry in board if entry != leaver)
            boards.append(Board(white, black, hosts, leaver not in _without_colours(shown)))
        else:
            without_game[comer] = odd_bye if leaver in shown.left_over else None
    if not boards and not any(without_game.values()):
        raise BadInput("Neither of the two has a game or the odd player's bye, so there is nothing to swap.")
    return Plan(boards, without_game)


def _without_colours(shown: Round) -> set[int]:
    return players_in(game for game in shown.first_games if not game.colours_known)


def _with_present(field: Field, present: set[int]) -> Field:
    return replace(field, competitors=tuple(replace(each, present=each.entry in present) for each in field.competitors))


def _outcome(before: Round, shown: Round, players: Sequence[int]) -> str:
    """The new boards, then what the others who were affected have."""
    old, new = ({game.id for game in each.games} for each in (before, shown))
    firsts = {game.id for game in shown.first_games} - old
    made = [game for game in pinned(shown) if game.id in firsts]
    parts = [f"{mention(game.white)} – {mention(game.black)} at table {game.table}" for game in made]
    parted = (side for game in before.games if game.id not in new for side in (game.white, game.black))
    had, byes = ({bye.entry: bye.kind for bye in each.byes if not bye.opponent_unknown} for each in (before, shown))
    now = as_it_stands(shown)
    for entry in dict.fromkeys([*players, *parted]):
        if had.get(entry) in REQUESTED_BYES and entry not in byes:
            parts.append(f"{mention(entry)} gives up a {BYE_NAMES[had[entry]]}")
        if not now.board_of(entry):
            kind = byes.get(entry)
            what = "no game" if not kind else "the bye" if kind is ByeKind.PAIRING else f"a {BYE_NAMES[kind]}"
            parts.append(f"{mention(entry)} has {what}")
    return "; ".join(parts)


def _game_text(game: Game) -> str:
    return f"{mention(game.white)} {result_text(game.result or game.pairing_result)} {mention(game.black)}"


def _lost(game: Game) -> str | None:
    if not (game.result or game.pairing_result):
        return None
    what = "temporary result" if not game.result else "result" if game.result.played else "forfeit"
    return f"The {what} {_game_text(game)} is lost."


def _with_attendance(event: Event, section: Section, before: Round, shown: Round, players: Sequence[int]) -> Section:
    """Whoever had withdrawn and is given a game is back. Whoever is given a bye has no request left."""
    number, old, new = shown.number, as_it_stands(before), as_it_stands(shown)
    absent = forfeited([game for game in before.games if game.counts], Outcome.FORFEIT_LOSS)
    for entry in map(section.entry, players):
        seated = new.board_of(entry.id) and (not old.board_of(entry.id) or entry.id in absent)
        if seated and entry.is_withdrawn_in(number):
            name = event.person(entry.person).name
            if entry.expelled:
                raise Conflict(f"{name} is expelled. Take that back under Standings, Ties and penalties.")
            if entry not in latest_entries(event, section):
                raise Conflict(f"{name} has moved or re-entered, and has given up that entry.")
            entry = replace(entry, withdrawn_from=None if number == len(section.rounds) else number + 1)
        if seated or not new.board_of(entry.id):
            section = section.with_entry(with_bye_request(entry, number, None))
    return section


def _warnings(event: Event, section: Section, shown: Round) -> list[Reason]:
    """The rules that the round breaks as it stands."""
    if why_opponents_stand(section.system):
        return [each for record in shown.records for each in record.warnings]
    system, own, now = section.system, section.numbers(), as_it_stands(shown)
    now = replace(now, pairs=tuple(pair for pair in now.pairs if own.keys() >= set(pair)))
    excused = {bye.entry for bye in shown.byes} | {e.id for e in section.entries if e.is_withdrawn_in(shown.number)}
    due = {each.entry for record in shown.records for each in record.inputs if each.present} - excused
    seated = {*shown.left_over, *(entry for pair in now.pairs for entry in pair)}
    field = _with_present(field_before(event, section, shown.number), due | seated)
    by_engine = {pair for record in shown.records if record.engine != BY_HAND for pair in record.pairs}
    found, blank = warnings_after_change(system, field, now, by_engine), _without_colours(shown)
    found = [each for each in found if each.topic is not Topic.COLOUR or blank.isdisjoint(each.about)]
    if system.is_swiss and not shown.merged_records and len(shown.left_over) > 1:
        text = f"{joined([mention(each) for each in shown.left_over])} each have the odd player's bye."
        found.append(broken(system, Rule.ONE_BYE, text, *shown.left_over))
    return [*found, *_beyond_the_round(section, field, [pair for pair in now.pairs if pair not in by_engine])]


def _beyond_the_round(section: Section, field: Field, pairs: Sequence[tuple[int, int]]) -> Iterator[Reason]:
    """What these boards mean for a table, for later rounds, and for a season's bans."""
    records, apart = section.round(field.round).records, field.kept_apart()
    later = {
        frozenset((game.white, game.black)): each.number
        for each in section.rounds[field.round :]
        for game in each.first_games
        if not game.result or game.result.played
    }
    for pair in pairs:
        white, black = map(mention, pair)
        if section.system.is_round_robin and any(record.engine != BY_HAND for record in records):
            text = f"{white} against {black} is not in the table for this round, so later rounds cannot all follow it."
            yield Reason(Topic.OPPONENT, text, "" if section.rules.quads else "C.05, annex 1", pair)
        elif section.system.is_swiss and (again := later.get(frozenset(pair))):
            yield broken(section.system, Rule.REMATCH, f"{white} and {black} also meet in round {again}.", *pair)
        elif section.system is PairingSystem.CLUB_NIGHT and pair in apart:
            yield broken(section.system, Rule.BAN, f"{white} is to be kept apart from {black}.", *pair)


def _recorded(before: Round, shown: Round, text: str, warnings: list[Reason], *, own_tables: bool) -> Round:
    """The engine's answer stays in the record, for the reasons of the other boards. A file's round has no record."""
    if not shown.records:
        return shown
    first, *others = shown.records
    if first.system is None and not first.pairs:  # format 1 left the pairing to the round
        first = replace(first, pairs=as_it_stands(before).pairs, bye=before.odd_player)
    record: PairingRecord = replace(
        first,
        manual_changes=(*first.manual_changes, text),
        warnings=tuple(warnings),
        own_tables=first.own_tables or own_tables,
    )
    merged = tuple(replace(each, warnings=()) for each in others)
    return replace(shown, record=record, merged_records=merged)
