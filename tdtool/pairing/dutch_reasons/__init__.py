"""The reasons for a pairing by the Dutch system, from our own reading of the rules.

A cause is never guessed: the best pairing with the other choice is searched for, and set against the real one.
"""

from collections.abc import Iterator, Sequence

from tdtool.pairing.dutch_reasons.alternatives import Alternatives
from tdtool.pairing.dutch_reasons.byes import the_bye
from tdtool.pairing.dutch_reasons.colours import the_colours
from tdtool.pairing.dutch_reasons.floats import across_groups
from tdtool.pairing.dutch_reasons.objections import bars, objection
from tdtool.pairing.dutch_reasons.opponents import within_group
from tdtool.pairing.dutch_reasons.phrases import article, name
from tdtool.pairing.dutch_reasons.verdicts import meeting
from tdtool.pairing.dutch_terms import Player
from tdtool.pairing.interface import Field, Pairing
from tdtool.pairing.two_games import as_one_game_a_round
from tdtool.tournament.notation import count_of, count_of_points, joined, points_text
from tdtool.tournament.pairing_record import Reason, Topic


def explain(field: Field, pairing: Pairing, entry: int) -> list[Reason]:
    """`field` is as the round stored it, with both games of a double round."""
    paired = Alternatives(as_one_game_a_round(field), pairing)
    player, board = paired.by_entry[entry], pairing.board_of(entry)
    if not board:
        return [*_score_groups(field, paired, [player]), *the_bye(paired, player)]
    white, black = (paired.by_entry[each] for each in board)
    opponent = black if player is white else white
    if player.score == opponent.score:
        choice = within_group(paired, player, opponent)
    else:
        choice = across_groups(paired, *sorted((white, black), key=lambda each: each.rank))
    return [*_score_groups(field, paired, [player, opponent]), *choice, *the_colours(field, paired, white, black)]


def why_not(field: Field, pairing: Pairing, first: int, second: int) -> list[Reason]:
    """The last reason names the rule."""
    paired = Alternatives(as_one_game_a_round(field), pairing)
    one, other = paired.by_entry[first], paired.by_entry[second]
    if barred := bars(paired, one, [other]):
        return [bar.reason(Topic.OPPONENT) for bar in barred]
    against = objection(paired, meeting(one, other), paired.levels[max(one.score, other.score)], from_top=True)
    verdict = against.reason(Topic.OPPONENT, "If they met, then ")
    basis = " for pairing" * _is_accelerated(field)
    if one.score == other.score:
        text = f"Both have {count_of_points(one.score)}{basis}, and nothing forbids the game itself."
    else:
        scores = joined([f"{name(each)} has {count_of_points(each.score)}" for each in (one, other)])
        text = f"{scores}{basis}. Different scores meet only when someone has to move down."
    return [Reason(Topic.GROUP, text, article("1.3")), verdict]


def _is_accelerated(field: Field) -> bool:
    return any(each.virtual_points[-1] for each in field.present())


def _score_groups(field: Field, paired: Alternatives, players: Sequence[Player]) -> Iterator[Reason]:
    accelerated = _is_accelerated(field)
    first, basis = players[0], " for pairing" * accelerated

    def standing(player: Player) -> str:
        size = len(paired.brackets[paired.levels[player.score]].residents)
        company = (
            f"in a group of {count_of(size, 'player')}" if size > 1 else "a score shared with nobody in this round"
        )
        return f"{count_of_points(player.score)}{basis}, {company}"

    if len(players) == 2 and first.score == players[1].score:
        text = f"{name(first)} and {name(players[1])} both have {standing(first)}."
    else:
        text = " ".join(f"{name(each)} has {standing(each)}." for each in players)
    yield Reason(Topic.GROUP, text)
    text = "Equal scores meet where they can. Within a group, players rank by pairing number, with No. 1 highest."
    yield Reason(Topic.GROUP, text, article("1.2 and 1.3"))
    if accelerated:
        extra = {each.entry: each.virtual_points[-1] for each in field.competitors}
        parts = [
            f"{name(each)} has {points_text(each.score - extra[each.entry])} scored and "
            f"{points_text(extra[each.entry])} virtual"
            if extra[each.entry]
            else f"{name(each)} has none"
            for each in players
        ]
        rule = "The pairing is accelerated: some players get virtual points, which count for pairing only."
        yield Reason(Topic.GROUP, f"{rule} {'; '.join(parts)}.", "C.04.7")
