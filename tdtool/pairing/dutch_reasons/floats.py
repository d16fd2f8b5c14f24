"""Why two players of different scores meet: why one moved down, why that one, and why to this opponent."""

from collections.abc import Iterator

from tdtool.pairing.dutch_criteria import Bracket
from tdtool.pairing.dutch_engine.bracket import best_of_all
from tdtool.pairing.dutch_reasons.alternatives import Alternatives
from tdtool.pairing.dutch_reasons.objections import bars, may_meet, objection
from tdtool.pairing.dutch_reasons.phrases import MOST_ASKED, article, group, in_turn, name, names, one_of
from tdtool.pairing.dutch_reasons.verdicts import meeting, moving_down
from tdtool.pairing.dutch_terms import Player
from tdtool.tournament.notation import count_of, count_of_points, joined, ordinal
from tdtool.tournament.pairing_record import Reason, Topic


def across_groups(paired: Alternatives, higher: Player, lower: Player) -> Iterator[Reason]:
    for level in range(paired.levels[higher.score], paired.levels[lower.score]):
        yield from _leaving(paired, level, higher)
    yield from _moving_up(paired, higher, lower)


def _leaving(paired: Alternatives, level: int, player: Player) -> Iterator[Reason]:
    bracket = paired.brackets[level]
    resident = player.score == bracket.score
    others = [each for each in (bracket.players if resident else bracket.residents) if each is not player]
    if not others:
        yield Reason(
            Topic.FLOAT, f"{name(player)} is alone on {count_of_points(player.score)}, so moves down.", article("1.4")
        )
    elif not any(may_meet(paired, player, each) for each in others):
        way = "down" if resident else "further down"
        text = f"{name(player)} has no possible opponent in {group(bracket)}, so moves {way}."
        yield Reason(Topic.FLOAT, text, article("1.4"))
        yield from (bar.reason(Topic.FLOAT) for bar in bars(paired, player, others))
    elif resident:
        yield _how_many(paired, level)
        yield from _passed_over(paired, level, player)
    else:
        opening = f"{name(player)} moves on past {group(bracket)} too. With a game there, "
        yield objection(paired, {player.entry: {each.entry for each in others}}, level).reason(Topic.FLOAT, opening)


def _how_many(paired: Alternatives, level: int) -> Reason:
    bracket = paired.brackets[level]
    members, leaving = bracket.players, len(bracket.downfloaters)
    arrived = [each for each in members if each.score != bracket.score]
    size = f"There are {len(members)} players to pair in {group(bracket)}"
    size += f", counting {names(paired, arrived)} from above" if arrived else ""
    if leaving == 1:
        return Reason(Topic.FLOAT, f"{size}. That is an odd number, so one must move down.", article("1.4"))
    any_bye = paired.remaining(level, {}, None)
    if any_bye.fewest_downfloaters == leaving:
        text = f"They can make only {count_of(len(bracket.pairs), 'game')}, since {_bars_within(paired, bracket)}"
        return Reason(Topic.FLOAT, f"{size}. {text}, so {leaving} move down.", article("2.4.1", "C6"))
    if sum(mate >= len(members) for mate in best_of_all(any_bye).mates[: len(members)]) < leaving:
        cause, cited = "the bye would go to a player with more points", article("2.3.1", "C5")
    else:
        cause, cited = "the remaining players could not all be paired", article("2.2.1", "C4")
    return Reason(Topic.FLOAT, f"{size}. {leaving} of them move down, because with fewer {cause}.", cited)


def _bars_within(paired: Alternatives, bracket: Bracket) -> str:
    words = {article("2.1.1", "C1"): "have played each other", article("2.1.3", "C3"): "must have the same colour"}
    members, residents = bracket.players, bracket.residents
    found = (bar for one in residents for bar in bars(paired, one, (each for each in members if each is not one)))
    causes = sorted({f"some {words.get(bar.article, 'are kept apart')}" for bar in found})
    return joined(causes + ["those from above cannot meet each other"] * (len(members) > len(residents) + 1))


def _passed_over(paired: Alternatives, level: int, player: Player) -> Iterator[Reason]:
    bracket = paired.brackets[level]
    stayed = [each for each in bracket.residents[::-1] if each.rank > player.rank and each not in bracket.downfloaters]
    rule = "The lowest-ranked moves down, unless the rules prefer another"
    if not stayed:
        last = "the lowest" if player is bracket.residents[-1] else "among the lowest"
        yield Reason(Topic.FLOAT, f"{rule}. {name(player)} is {last} in the group.", article("3.3"))
        return
    verb = "ranks" if len(stayed) == 1 else "rank"
    text = f"{rule}. Here it is {name(player)}, though {names(paired, stayed)} {verb} lower."
    yield Reason(Topic.FLOAT, text, article("3.8"))
    for each in stayed[:MOST_ASKED]:
        against = objection(paired, moving_down(paired, each, level), level)
        yield against.reason(Topic.FLOAT, f"If {name(each)} moved down, then ")
    if stayed[MOST_ASKED:]:
        against = objection(paired, {player.entry: {each.entry for each in bracket.players}}, level)
        yield against.reason(Topic.FLOAT, f"If {name(player)} stayed and any other went, then ")


def _moving_up(paired: Alternatives, higher: Player, lower: Player) -> Iterator[Reason]:
    level = paired.levels[lower.score]
    bracket = paired.brackets[level]
    above = [each for each in bracket.residents if each.rank < lower.rank]
    if len(bracket.residents) == 1:
        text = f"{name(lower)} is the only player on {count_of_points(lower.score)}, so they meet."
    else:
        text = (
            "A player who moves down meets the highest-ranked of the new group, unless the rules prefer another. "
            f"{name(lower)} ranks {ordinal(len(above) + 1)} in {group(bracket)}."
        )
    yield Reason(Topic.OPPONENT, text, article("3.3"))
    taken = {theirs: first for first, theirs in bracket.moved_down_pairs if first.rank < higher.rank}
    for each in (each for each in above if each in taken):
        text = f"{name(each)} meets {name(taken[each])}, who also moved down and ranks above {name(higher)}."
        yield Reason(Topic.OPPONENT, text, article("4.2"))
    free = [each for each in above if each not in taken]
    yield from (bar.reason(Topic.OPPONENT) for bar in bars(paired, higher, free))
    for some in in_turn([each for each in free if may_meet(paired, higher, each)]):
        demand = meeting(higher, some[0]) if len(some) == 1 else {higher.entry: {each.entry for each in some}}
        against = objection(paired, demand, level)
        yield against.reason(Topic.OPPONENT, f"If {name(higher)} met {one_of(paired, some)}, then ")
