"""What the engine chose along the way, in sentences to be stored with the round."""

from collections.abc import Iterator

from tdtool.pairing.bit_matching.bits import set_of
from tdtool.pairing.uschess.draft import Draft
from tdtool.pairing.uschess.faults import Fault
from tdtool.pairing.uschess.groups import Stage, Swap
from tdtool.pairing.uschess.players import Board, Seat, drop_order
from tdtool.pairing.uschess.switches import Switch
from tdtool.pairing.uschess.wording import (
    MOST_NAMED,
    PURPOSES,
    against_limit,
    bar_between,
    name,
    names,
    obstacle_between,
    rated,
    reason,
    sentence,
)
from tdtool.tournament.pairing_record import Reason, Topic


def decisions_of(draft: Draft) -> Iterator[Reason]:
    yield from _bye(draft)
    from_above: list[tuple[Swap, Fault]] = []
    for stage in draft.stages:
        # Who was first in line is told before who took their place.
        yield from _opponents(draft, stage)
        yield from (_swap(draft, swap, fault) for swap, fault in from_above if swap.against)
        yield from _drops(draft, stage)
        yield from (_swap(draft, swap, fault) for swap, fault in stage.swaps if not swap.against)
        from_above = stage.swaps
        if moved := stage.paired.rearranged:
            text = (
                "Exchanging opponents between two boards at a time did not remove every repeated game, meeting of "
                "team-mates or third colour in a row, so this group was rearranged as a whole. No rating limit applies."
            )
            yield reason(Topic.OPPONENT, text, "29C2", moved)
        yield from (_switch(draft, switch, fault) for switch, fault in stage.paired.switches)
    for board in draft.boards:
        yield from _concessions(draft, board)


def _bye(draft: Draft) -> Iterator[Reason]:
    if not (bye := draft.bye):
        return
    if bye.needed:
        text = (
            f"{names(bye.needed)} came first for the bye, but had to play: "
            "otherwise the rest could not be paired without a repeated or forbidden game."
        )
        yield reason(Topic.BYE, text, "27A1", [bye.player, *bye.needed[:MOST_NAMED]])
    if draft.bye_moved:
        usual, fault = draft.bye_moved
        size = against_limit(draft.scale, fault, bye.player.rating - usual.rating, unrated=not usual.rating)
        text = f"The bye went to {rated(bye.player)} rather than {rated(usual)} to {PURPOSES[fault][0]}. {size}"
        yield reason(Topic.BYE, text, "28L2a", [bye.player, usual])


def _opponents(draft: Draft, stage: Stage) -> Iterator[Reason]:
    """For each from above, whom they would meet if colours did not matter, and why nobody higher."""
    options, members = draft.scale.options, draft.drops.groups[stage.usual.group]
    taken: dict[Seat, Seat] = {}
    for dropped, opponent in stage.usual_boards:
        higher = options.among(members & (1 << opponent.rank) - 1)
        causes = [_not_higher(draft, dropped, each, taken.get(each)) for each in higher[:MOST_NAMED]]
        causes += ["so it is with the others in between"] * (len(higher) > MOST_NAMED)
        text = f"{rated(opponent)} was first in line to meet {name(dropped)}, as the highest ranked "
        text += f"who could: {'; '.join(causes)}." if causes else "to be paired in the lower group."
        yield reason(Topic.FLOAT, text, "29D1", [dropped, opponent])
        taken[opponent] = dropped
    for each in options.among(draft.drops.leaving(stage.split) & ~members)[:MOST_NAMED]:
        group = options.among(members)
        if options.allowed[each.rank] & members:
            cause = "its possible opponents were needed for other games"
        else:
            cause = "; ".join(obstacle_between(draft.field, each.player, one.player)[0] for one in group[:MOST_NAMED])
            cause += "; so it is with the others" * (len(group) > MOST_NAMED)
        yield reason(Topic.FLOAT, f"{name(each)} passed through the group of {names(group)}: {cause}.", "29D2", [each])


def _not_higher(draft: Draft, dropped: Seat, higher: Seat, taken_by: Seat | None) -> str:
    if not draft.scale.options.may_meet(dropped, higher):
        return obstacle_between(draft.field, dropped.player, higher.player)[0]
    if taken_by:
        return f"{name(taken_by)} had first claim to {name(higher)}"
    return f"{name(higher)} was needed to pair the others"


def _drops(draft: Draft, stage: Stage) -> Iterator[Reason]:
    options, usual = draft.scale.options, stage.usual
    leaving = options.among(draft.drops.leaving(usual) & draft.drops.groups[usual.group])
    if len(leaving) > 1:
        text = f"{names(leaving)} had to leave their group: {_why_several(draft, stage, leaving)}."
        yield reason(Topic.FLOAT, text, "29D2", leaving)
    elif leaving and not usual.staying:
        text = f"{name(leaving[0])} had nobody left to play in their own group."
        yield reason(Topic.FLOAT, text, "29D1", leaving)
    elif leaving:
        yield from _odd_player(draft, stage, leaving[0])


def _why_several(draft: Draft, stage: Stage, leaving: list[Seat]) -> str:
    options, (one, other) = draft.scale.options, leaving[:2]
    ranks = stage.usual.staying | set_of(each.rank for each in leaving)
    if options.left_over(ranks).bit_count() < len(leaving) or options.may_meet(one, other):
        return "with more games inside it, the players below could not all be paired"
    clause = obstacle_between(draft.field, one.player, other.player)[0]
    return clause if ranks.bit_count() == 2 else f"{clause}, and no switch inside the group would do"


def _odd_player(draft: Draft, stage: Stage, odd: Seat) -> Iterator[Reason]:
    staying = draft.scale.options.among(stage.usual.staying)
    passed = [each for each in reversed(staying) if drop_order(each) < drop_order(odd)]
    start = f"The group of {rated(odd)} had an odd number of players left to pair"
    if passed:
        causes = [_not_dropped(draft, stage, odd, each) for each in passed[:MOST_NAMED]]
        causes += ["so it is with the others in between"] * (len(passed) > MOST_NAMED)
        text = f"{start}. The lowest rated usually moves down, but {'; '.join(causes)}."
    elif not odd.rating:
        text = f"{start}. All of them are unrated, so the last in order was first in line to move down."
    else:
        unrated = [each for each in staying if not each.rating]
        text = f"{start}. As the lowest rated of them, {name(odd)} was first in line to move down."
        text += f" An unrated player is not chosen, which leaves out {names(unrated)}." if unrated else ""
    yield reason(Topic.FLOAT, text, "29D1", [odd, *passed[:MOST_NAMED]])


def _not_dropped(draft: Draft, stage: Stage, odd: Seat, passed: Seat) -> str:
    options, usual, both = draft.scale.options, stage.usual, 1 << odd.rank | 1 << passed.rank
    for ranks in (usual.staying ^ both, usual.rest ^ both):
        if not options.pairable(ranks):
            stuck = options.among(options.left_over(ranks))
            if ranks.bit_count() == 2:
                clause = obstacle_between(draft.field, stuck[0].player, stuck[1].player)[0]
                return f"moving {rated(passed)} down would leave two who cannot meet ({clause})"
            return f"moving {rated(passed)} down would leave someone without an opponent, such as {name(stuck[0])}"
    if not options.allowed[passed.rank] & draft.drops.groups[usual.group + 1]:
        return f"{rated(passed)} has no possible opponent in the next group"
    return f"moving {rated(passed)} down would break up the groups below"


def _swap(draft: Draft, swap: Swap, fault: Fault) -> Reason:
    purpose, size = PURPOSES[fault][0], against_limit(draft.scale, fault, swap.size, unrated=swap.unrated)
    what = (
        f"{name(swap.against)} was given {rated(swap.instead)}" if swap.against else f"{rated(swap.instead)} moved down"
    )
    if swap.against and swap.size < abs(swap.usual.rating - swap.instead.rating):
        what = f"{name(swap.against)} changed places with another who moved down, and so met {rated(swap.instead)}"
    about = [each for each in (swap.usual, swap.instead, swap.against) if each]
    text = f"{what} in place of {rated(swap.usual)}, to {purpose}. {size}"
    return reason(Topic.FLOAT, text, f"29D1b, {_rule(draft, fault, unrated=swap.unrated)}", about)


def _switch(draft: Draft, switch: Switch, fault: Fault) -> Reason:
    before, after = (" and ".join(f"{name(a)} against {name(b)}" for a, b in each) for each in switch[:2])
    purpose, rule = f"to {PURPOSES[fault][0]}", _rule(draft, fault, unrated=switch.unrated)
    if fault in (Fault.BARRED, Fault.TEAM_MATES):
        clause, rule = obstacle_between(draft.field, switch.before[0][0].player, switch.before[0][1].player)
        purpose, rule = f"because {clause}", f"{rule}, 29C2"
    elif draft.scale.rules.top_down and fault is not Fault.THREE_RUNNING:
        purpose, rule = "to give both on the higher board the colour that they are due", f"{rule}, 29E6b"
    across = ", across the halves," if switch.interchange else ""
    size = against_limit(draft.scale, fault, switch.size, unrated=switch.unrated)
    text = f"The games {before} were switched{across} to {after}, {purpose}. {size}"
    return reason(Topic.OPPONENT, text, rule, [each for board in switch.before for each in board])


def _rule(draft: Draft, fault: Fault, *, unrated: bool) -> str:
    if draft.scale.digit[fault] & draft.scale.unlimited:
        return PURPOSES[fault][1]
    return "29E5g" if unrated else "29E5h" if draft.scale.rules.no_limits else PURPOSES[fault][1]


def _concessions(draft: Draft, board: Board) -> Iterator[Reason]:
    one, other = board[0].player, board[1].player
    if one.meetings[other.entry] and (bar := bar_between(draft.field, one, other)):
        text = (
            f"{sentence(bar[0])} This round cannot be paired without a repeat; "
            "it has as few as possible, with second meetings before any third."
        )
        yield reason(Topic.OPPONENT, text, "27A1", board)
