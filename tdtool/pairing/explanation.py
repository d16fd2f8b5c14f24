"""Why a round was paired as it was. The engine gives the reasons; here is what it is asked, and when it need not be."""

from dataclasses import dataclass, replace

from tdtool.errors import BadInput, NoLegalPairing, NotFound
from tdtool.pairing.after_import import why_not_retraced
from tdtool.pairing.field import field_before
from tdtool.pairing.interface import Engine, Field, Pairing
from tdtool.pairing.records import recorded_field, recorded_pairing
from tdtool.tournament.model import Event, PairingSystem, Round, Section
from tdtool.tournament.pairing_record import BY_HAND, PairingRecord, Reason, Topic, mention


@dataclass(frozen=True, slots=True)
class Paired:
    """A round as its engine saw it and answered it."""

    system: PairingSystem
    field: Field
    pairing: Pairing
    record: PairingRecord | None  # None for a round from a file, which was paired again to find its reasons

    @property
    def by_hand(self) -> bool:
        return self.record is not None and self.record.engine == BY_HAND


def competitor_names(event: Event, section: Section) -> dict[int, str]:
    if section.system.of_teams:
        return {team.id: team.name for team in section.teams}
    return event.names_by_entry()


def as_recorded(event: Event, section: Section, number: int, entry: int | None = None) -> Paired | None:
    """From the round's record; where schedules were merged, from the one that has `entry`."""
    shown = section.round(number)
    if not shown.record and not shown.merged_records:
        return None
    having = (each for each in shown.records if any(player.entry == entry for player in each.inputs))
    record = next(having, shown.records[0])
    if record.system is None:
        record = _completed(record, field_before(event, section, number), shown)
    field = recorded_field(record, number, competitor_names(event, section))
    return Paired(record.system or section.system, field, recorded_pairing(record), record)


def paired_again(event: Event, section: Section, number: int, engine: Engine) -> Paired:
    field, refusal = (
        field_before(event, section, number),
        f"Round {number} came from a file, and tdtool cannot retrace it",
    )
    if cause := why_not_retraced(section, number):
        raise NotFound(f"{refusal}: {cause}.")
    try:
        return Paired(section.system, field, engine.pair(field), None)
    except (BadInput, NoLegalPairing) as error:
        raise NotFound(f"{refusal}. {error}") from error


def was_played(section: Section, number: int, pairing: Pairing, entry: int) -> bool:
    """Whether the round has this competitor's board, or no game for them, as `pairing` does."""
    shown, board = section.round(number), pairing.board_of(entry)
    if section.system.of_teams:
        played = [(match.white, match.black) for match in shown.matches if match.black is not None]
    else:
        played = [(game.white, game.black) for game in shown.first_games]
        played += [(game.black, game.white) for game in shown.first_games if not game.colours_known]
    return board in played if board else not any(entry in pair for pair in played)


def _completed(record: PairingRecord, today: Field, shown: Round) -> PairingRecord:
    """A record of format 1 has the scores and histories. Its pairing is the round's, until that is changed."""
    now = today.by_entry()
    inputs = (
        replace(each, virtual_points=now[each.entry].virtual_points, rating=now[each.entry].rating)
        if each.entry in now
        else each
        for each in record.inputs
    )
    return replace(
        record,
        inputs=tuple(inputs),
        scoring=today.scoring,
        rounds=today.rounds,
        forbidden=today.forbidden,
        pairs=record.pairs or tuple((game.white, game.black) for game in shown.games if game.counts),
        bye=record.bye if record.pairs else shown.odd_player,
    )


def why(paired: Paired, engine: Engine, entry: int) -> list[Reason]:
    """The reasons for a competitor's board or bye."""
    if not _is_in(paired, entry):
        return [_not_in(paired, entry)]
    reasons, board = engine.explain(paired.field, paired.pairing, entry), paired.pairing.board_of(entry)
    if board and paired.field.rules.games == 2:
        reasons.append(Reason(Topic.COLOUR, f"They play two games, and {mention(board[1])} has White in the second."))
    warnings = paired.record.warnings if paired.record and paired.by_hand else ()
    return [*reasons, *(each for each in warnings if set(each.about) & set(board or [entry]))]


def why_not(paired: Paired, engine: Engine, first: int, second: int) -> list[Reason]:
    """Of two different competitors."""
    if absent := [entry for entry in (first, second) if not _is_in(paired, entry)]:
        return [_not_in(paired, entry) for entry in absent]
    if second in (paired.pairing.board_of(first) or ()):
        return [Reason(Topic.OPPONENT, f"{mention(first)} and {mention(second)} are paired with each other.")]
    return engine.why_not(paired.field, paired.pairing, first, second)


def changes_to(section: Section, number: int) -> list[str]:
    """What the director did after the pairing. In a team event that never alters a match."""
    records = () if section.system.of_teams else section.round(number).records
    return [text for record in records for text in record.manual_changes]


def as_it_stands(shown: Round) -> Pairing:
    """Of a round of players."""
    pairs = tuple((game.white, game.black) for game in shown.first_games)
    return Pairing(pairs, shown.odd_player, tuple(shown.left_over[1:]))


def why_changed(section: Section, number: int, first: Pairing, entry: int) -> list[Reason]:
    """For a player whom the director has taken from their place in the `first` pairing. For others, nothing."""
    shown = section.round(number)
    now = as_it_stands(shown)
    own = [text for text in changes_to(section, number) if mention(entry) in text]
    if not own or _place(now, entry) == _place(first, entry):
        return []
    board = now.board_of(entry)
    topic, warnings = Topic.OPPONENT if board else Topic.BYE, (one for each in shown.records for one in each.warnings)
    return [
        Reason(topic, f"The director changed this by hand. As the round was first paired, {_place(first, entry)}."),
        *(Reason(topic, f"{text}.") for text in own),
        *(each for each in warnings if set(each.about) & set(board or [entry])),
    ]


def why_not_after_change(paired: Paired, shown: Round, first: int, second: int) -> list[Reason]:
    """Where a change by hand brought the two together or parted them. Otherwise the engine has the answer."""
    both = f"{mention(first)} and {mention(second)}"
    if second in (as_it_stands(shown).board_of(first) or ()):
        return [Reason(Topic.OPPONENT, f"{both} are paired with each other.")]
    if second in (paired.pairing.board_of(first) or ()):
        return [Reason(Topic.OPPONENT, f"{both} were paired with each other until the director changed it.")]
    return []


def _place(pairing: Pairing, entry: int) -> str:
    if board := pairing.board_of(entry):
        return f"{mention(board[0])} had White against {mention(board[1])}"
    return f"{mention(entry)} had {'the bye' if entry in (pairing.bye, *pairing.idle) else 'no game'}"


def _is_in(paired: Paired, entry: int) -> bool:
    pairing = paired.pairing
    due = any(each.entry == entry for each in paired.field.present())
    return due or pairing.board_of(entry) is not None or entry in (pairing.bye, *pairing.idle)


def _not_in(paired: Paired, entry: int) -> Reason:
    if entry not in paired.field.by_entry():
        cause = "was not in this section when the round was paired"
    elif paired.system.of_teams:
        cause = "had asked for a bye or withdrawn"
    elif paired.system is PairingSystem.KNOCKOUT:
        cause = "had been knocked out"
    elif paired.system is PairingSystem.CLUB_NIGHT:
        cause = "was not marked as present"
    else:
        cause = "was not to be paired: they had asked for a bye or withdrawn, or are a house player who was not needed"
    return Reason(Topic.BYE, f"{mention(entry)} {cause}.")
