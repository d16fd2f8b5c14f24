"""Who may meet whom in a round, and whether a set of players can all be paired."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from tdtool.pairing.bit_matching.bits import set_of
from tdtool.pairing.interface import Field
from tdtool.pairing.uschess.blossom import Matching, downwards
from tdtool.pairing.uschess.players import Seat, plus_score
from tdtool.tournament.results import Colour


class Options:
    def __init__(self, seats: Sequence[Seat], allowed: Sequence[int]) -> None:
        self.seats, self.allowed, self.everyone = seats, allowed, (1 << len(seats)) - 1
        # Dirac: where each may meet at least half of a set, it can be paired off.
        self._roomy = 2 * (len(seats) - min((each.bit_count() for each in allowed), default=0))
        self._left_over: dict[int, int] = {}

    def among(self, ranks: int) -> list[Seat]:
        return [self.seats[rank] for rank in downwards(ranks)]

    def may_meet(self, one: Seat, other: Seat) -> bool:
        return bool(self.allowed[one.rank] >> other.rank & 1)

    def left_over(self, ranks: int) -> int:
        """The set of those who find no opponent when as many as possible are paired."""
        if ranks not in self._left_over:
            self._left_over[ranks] = Matching(self.allowed).fill(ranks)
        return self._left_over[ranks]

    def pairable(self, ranks: int) -> bool:
        size = ranks.bit_count()
        return size % 2 == 0 and (size >= self._roomy or not self.left_over(ranks))

    def could_sit_out(self) -> int:
        """In an odd field, the set of those without whom the others can be paired."""
        if len(self.seats) > self._roomy:
            return self.everyone
        matching = Matching(self.allowed)
        return matching.spare if matching.fill(self.everyone).bit_count() == 1 else 0

    def complete(self) -> bool:
        """Whether all can be paired, or all but one."""
        return bool(self.could_sit_out()) if len(self.seats) % 2 else self.pairable(self.everyone)


def without_bans(field: Field, seats: Sequence[Seat]) -> Options:
    """All but the pairs that the director has forbidden (28T)."""
    ranks, everyone = {each.player.entry: each.rank for each in seats}, (1 << len(seats)) - 1
    allowed = [everyone ^ 1 << each.rank for each in seats]
    for group in field.forbidden:
        banned = set_of({ranks[entry] for entry in group if entry in ranks})
        for rank in downwards(banned):
            allowed[rank] &= ~banned
    return Options(seats, allowed)


def without_repeats(field: Field, seats: Sequence[Seat], but: Collection[frozenset[int]] = ()) -> Options:
    """27A1 and 28S, on top of the bans. `but` are pairs of entries that have to meet again."""
    ranks, allowed = {each.player.entry: each.rank for each in seats}, list(without_bans(field, seats).allowed)
    for each in seats:
        met = (ranks[entry] for entry in each.player.meetings if entry in ranks)
        allowed[each.rank] &= ~set_of(met)
    for one, other in ([ranks[entry] for entry in pair] for pair in but if pair <= ranks.keys()):
        allowed[one] |= 1 << other
        allowed[other] |= 1 << one
    return Options(seats, allowed)


def teams_of(seats: Iterable[Seat]) -> dict[str, int]:
    teams: dict[str, int] = defaultdict(int)
    for each in seats:
        if each.player.team:
            teams[each.player.team] |= 1 << each.rank
    return teams


def with_announced_bars(field: Field, options: Options) -> Options:
    """Also bars the pairs for whose sake a score group is broken up: team-mates (28N), and those of 29E5f1.

    Where that would leave someone without an opponent, the highest-ranked of those concerned are let off.
    """
    circles, batch = _circles(field, options.seats), 1
    bound = {members: members for members in circles}  # those not let off
    while any(bound.values()):
        allowed = list(options.allowed)
        for members, exempt in circles.items():
            for rank in downwards(bound[members]):
                allowed[rank] &= ~bound[members] | (exempt if exempt >> rank & 1 else 0)
        barred = Options(options.seats, allowed)
        if barred.pairable(barred.everyone):
            return barred
        stuck = barred.left_over(barred.everyone)
        for members in [each for each in circles if bound[each] & stuck] or list(circles):
            games = max((members & stuck).bit_count() // 2, batch)
            bound[members] ^= set_of(islice(downwards(bound[members] & ~circles[members] or bound[members]), games))
        batch *= 2
    return options


def _circles(field: Field, seats: Sequence[Seat]) -> dict[int, int]:
    """Sets of players who are not to meet each other, each with those of it who may."""
    rules, circles = field.rules.uschess, {}
    if not (seats and (rules.has_teams or rules.never_three_running)):
        return {}
    leaders = set_of(each.rank for each in seats if field.last_round and each.group <= seats[1].group)
    if rules.never_three_running and field.rules.games == 1:
        for colour in Colour:
            members = set_of(each.rank for each in seats if each.player.claim.run and each.player.claim.due is colour)
            circles[members] = members & leaders
    for members in teams_of(seats).values():
        plus = (
            rank
            for rank in downwards(members)
            if plus_score(seats[rank].player, field.scoring) >= rules.team_mates_meet_from
        )
        circles[members] = (
            members & circles.get(members, members) & (leaders if rules.team_mates_never else set_of(plus))
        )
    return circles
