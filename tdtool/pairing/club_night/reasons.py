"""Why a club night's board, its colours or its bye are as they are."""

from collections.abc import Iterator

from tdtool.pairing.club_night import wording
from tdtool.pairing.club_night.colours import Ground, allot, fewest_over_limit, over_limit
from tdtool.pairing.club_night.room import Player, Room
from tdtool.pairing.club_night.wording import both, when
from tdtool.pairing.colours import last_difference
from tdtool.pairing.interface import Pairing
from tdtool.tournament.notation import count_of
from tdtool.tournament.pairing_record import Reason, Topic, mention
from tdtool.tournament.results import Colour

MOST_NAMED = 4


def concessions(room: Room, pairing: Pairing) -> Iterator[Reason]:
    """The rematches and colours that could not be avoided, which the director is told of."""
    for board in pairing.pairs:
        if board[0] not in room.challenges and (met := room.recent_meeting(*board)):
            text = (
                f"{both(*board)} met {when(room, met)} and meet again. With the bye, the colour limits and any "
                "challenges and bans kept, no pairing had fewer rematches, or as many from longer ago."
            )
            yield Reason(Topic.OPPONENT, text, wording.rematch_setting(room), board)
        for player, colour in over_limit(room, *board):
            text = f"{mention(player.entry)} has {wording.excess(player, colour)}. " + (
                "In this challenge one of the two had to."
                if board[0] in room.challenges
                else "With the bye and any challenges and bans kept, no pairing did that to fewer players."
            )
            yield Reason(Topic.COLOUR, text, wording.COLOURS, board)


def came_late(room: Room, board: tuple[int, int]) -> bool:
    return any(entry not in room.position for entry in board)


def explain(room: Room, pairing: Pairing, entry: int) -> list[Reason]:
    if (board := pairing.board_of(entry)) is None:
        return list(_bye(room, entry))
    if came_late(room, board):
        text = f"The director added the game of {both(*board)} after the round was paired. No other board moved."
        return [Reason(Topic.OPPONENT, text)]
    other = board[1] if entry == board[0] else board[0]
    stood = f"{wording.standing(room, entry)}, and {wording.standing(room, other)}."
    conceded = [each for each in pairing.decisions if entry in each.about]
    return [
        Reason(Topic.GROUP, stood, wording.order_setting(room)),
        *_opponent(room, pairing, entry, other),
        *(each for each in conceded if each.topic is Topic.OPPONENT),
        _colours(room, board),
        *(each for each in conceded if each.topic is Topic.COLOUR),
    ]


def _opponent(room: Room, pairing: Pairing, entry: int, other: int) -> Iterator[Reason]:
    if challenge := room.challenges.get(entry):
        text = f"{wording.challenge_text(challenge)}, and the director accepted that before pairing the others."
        yield Reason(Topic.OPPONENT, text, wording.CHALLENGES)
        return
    gap, setting = room.gap(entry, other), wording.order_setting(room)
    nearer = [each for each in room.position if each != entry and room.gap(entry, each) < gap]
    apart = f"They were {wording.gap_text(room, entry, other)} apart" if gap else "They were level"
    if not nearer:
        yield Reason(Topic.OPPONENT, f"{apart}, and nobody present was nearer to {mention(entry)}.", setting)
        return
    text = (
        f"{apart}, and {count_of(len(nearer), 'player')} present {'was' if len(nearer) == 1 else 'were'} nearer to "
        f"{mention(entry)}. All boards are chosen together, to keep the gaps as small as the other rules allow."
    )
    yield Reason(Topic.OPPONENT, text, setting)
    for each in sorted(nearer, key=lambda each: room.gap(entry, each))[:MOST_NAMED]:
        yield _passed_over(room, pairing, entry, other, each)


def _passed_over(room: Room, pairing: Pairing, entry: int, other: int, nearer: int) -> Reason:
    who, board = mention(nearer), pairing.board_of(nearer)
    if challenge := room.challenges.get(nearer):
        return Reason(Topic.OPPONENT, f"{who} was taken: {wording.challenge_text(challenge)}.", wording.CHALLENGES)
    if (entry, nearer) in room.apart:
        return Reason(Topic.OPPONENT, f"{who} is kept apart from {mention(entry)}.", wording.BANS)
    if met := room.recent_meeting(entry, nearer):
        text = f"{who} met {mention(entry)} only recently, {when(room, met)}."
        return Reason(Topic.OPPONENT, text, wording.rematch_setting(room))
    if board is None or came_late(room, board):
        return Reason(Topic.OPPONENT, f"{who} was given the bye.", wording.BYES)
    if fewest_over_limit(room, entry, nearer):
        text = f"Against {who}, one of the two would have had a colour too often."
        return Reason(Topic.OPPONENT, text, wording.COLOURS)
    partner = board[1] if nearer == board[0] else board[0]
    text = f"{who} plays {mention(partner)}, {wording.gap_text(room, *board)} away."
    if met := room.recent_meeting(other, partner):
        text += f" Changing opponents would leave {both(other, partner)}, who met {when(room, met)}."
        return Reason(Topic.OPPONENT, text, wording.rematch_setting(room))
    return Reason(Topic.OPPONENT, text)


def _colours(room: Room, board: tuple[int, int]) -> Reason:
    allotted = allot(room, *sorted(board, key=room.position.__getitem__))
    white, black = room.players[allotted.white], room.players[allotted.black]
    who, other = mention(white.entry), mention(black.entry)
    level = "Their colours so far did not decide it"
    match allotted.ground:
        case Ground.LIMIT:
            player, colour = over_limit(room, black.entry, white.entry)[0]
            text = f"{who} has White. Otherwise {mention(player.entry)} would have {wording.excess(player, colour)}."
        case Ground.BALANCE:
            text = f"{who} has White, to even out the colours. {_count(white)}; {_count(black)}."
        case Ground.REMATCH:
            text = f"{other} had White when they met {when(room, white.meetings[black.entry].round)}, so now {who} has."
        case Ground.ALTERNATION:
            text = f"{who} has White, so that colours alternate: {_last_colours(white, black)}."
        case Ground.CHALLENGER:
            text = f"{level}, so the challenger, {who}, has White."
        case Ground.LOWER:
            text = f"{level}, so White goes to the lower of the two, {who}."
    if room.field.rules.games == 2:
        text += " Only the first game of each round is counted here."
    return Reason(Topic.COLOUR, text, wording.COLOURS)


def _count(player: Player) -> str:
    whites, blacks = (count_of(player.colours.count(colour), colour.title()) for colour in Colour)
    neither = "no game whose colours are known" if player.tally.games else "no game"
    return f"{mention(player.entry)} had had {f'{whites} and {blacks}' if player.colours else neither}"


def _last_colours(white: Player, black: Player) -> str:
    who, other = mention(white.entry), mention(black.entry)
    if ago := last_difference(white.colours, black.colours):
        return f"{'last time' if ago == 1 else f'{ago} games ago'} {who} had Black and {other} had White"
    return f"last time {who} had Black" if white.colours else f"last time {other} had White"


def _bye(room: Room, entry: int) -> Iterator[Reason]:
    def say(text: str) -> Reason:
        return Reason(Topic.BYE, text, wording.BYES)

    if entry not in room.position:
        text = f"{mention(entry)} came after the round was paired, and the director gave them the bye."
        yield Reason(Topic.BYE, text)
        return
    own, who = room.players[entry], mention(entry)
    others = [room.players[each] for each in room.position if each != entry]
    yield say(f"{len(room.position)} players had come, so one has no game. {who} {wording.byes_had(room, entry)}.")
    if sooner := [each for each in others if _turn(each) < _turn(own)]:
        for each in sooner[:MOST_NAMED]:
            cause = (
                "was in a challenge"
                if each.entry in room.challenges
                else "was needed, to keep to a ban or to the colour limits"
            )
            yield say(
                f"It was the turn of {mention(each.entry)}, who {wording.byes_had(room, each.entry)} but {cause}."
            )
        return
    level = [each for each in others if len(each.tally.byes) == len(own.tally.byes)]
    if not level:
        yield say("Everyone else present had had more byes.")
        return
    yield say("Nobody present had had fewer.")
    if not own.first_timer and (spared := [each for each in level if each.first_timer]):
        names = " and ".join(mention(each.entry) for each in spared[:MOST_NAMED])
        yield say(f"It was the first evening for {names}, and a first-timer is spared the bye.")
    if any(_turn(each)[:2] == _turn(own)[:2] and _turn(each) > _turn(own) for each in level):
        yield say("Of those with as many byes, it goes to the one whose last was longest ago.")
    if equal := sum(_turn(each) == _turn(own) and each.entry not in room.challenges for each in level):
        yield say(
            f"It was as much the turn of {count_of(equal, 'other player')}. It then goes to whoever leaves the best "
            "boards for the rest, and if that is equal, to a lower player."
        )


def _turn(player: Player) -> tuple[int, bool, int]:
    return len(player.tally.byes), player.first_timer, max(player.tally.byes, default=0)
