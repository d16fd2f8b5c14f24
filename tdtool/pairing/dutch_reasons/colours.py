"""Why a board has these colours."""

from collections.abc import Iterator

from tdtool.pairing.colours import last_difference
from tdtool.pairing.dutch_criteria import denied_preferences
from tdtool.pairing.dutch_reasons.alternatives import Alternatives
from tdtool.pairing.dutch_reasons.phrases import DISAGREEMENT, article, group, name, times
from tdtool.pairing.dutch_terms import ColourRule, Player, Strength, allocate
from tdtool.pairing.interface import Field
from tdtool.tournament.notation import count_of, ordinal
from tdtool.tournament.pairing_record import Reason, Topic
from tdtool.tournament.results import Colour


def the_colours(field: Field, paired: Alternatives, white: Player, black: Player) -> Iterator[Reason]:
    higher, lower = sorted((white, black), key=lambda each: each.rank)
    colour, rule = allocate(higher, lower)
    cards = (paired.competitors[each.entry].card for each in (white, black))
    if any(line.played and line.colour is None for card in cards for line in card):
        yield Reason(Topic.COLOUR, "Games whose colours are not known do not count for colours.")
    if rule is not ColourRule.LOT:
        if field.rules.games == 2:
            yield Reason(Topic.COLOUR, "Of each earlier round, only the first game counts for colours.")
        yield from (Reason(Topic.COLOUR, _due(field, each), article("1.7")) for each in (white, black))
    one, other = higher.profile, lower.profile
    if one.preference is other.preference and one.strength is other.strength is Strength.ABSOLUTE:
        text = (
            "Two who both need one colour may meet only in the last round, and only if one of them has more than half "
            f"of the points possible, as {name(higher)} has."
        )
        yield Reason(Topic.COLOUR, text, article("2.1.3", "C3"))
    yield Reason(Topic.COLOUR, _decision(field, higher, lower, colour, rule), article(rule))
    if one.preference and one.preference is other.preference:
        bracket = paired.brackets[paired.levels[lower.score]]
        text = (
            f"In the games of {group(bracket)}, {count_of(len(denied_preferences(bracket)), 'player')} must go without "
            "the colour due. That is the fewest that the more important rules allow."
        )
        yield Reason(Topic.COLOUR, text, article("2.4.7", "C12"))
    if (colour is Colour.WHITE) != (higher is white):
        yield Reason(Topic.COLOUR, f"The round has the colours the other way round; {DISAGREEMENT}.", article(rule))


def _due(field: Field, player: Player) -> str:
    profile = player.profile
    if not profile.preference:
        lack = "has no colour on record" if _has_played(field, player) else "has not played a game yet"
        return f"{name(player)} {lack}, so is due neither colour."
    due, had, gap = profile.preference.title(), profile.preference.other.title(), abs(profile.colour_difference)
    history = f"{name(player)} has had {', '.join(colour.title() for colour in profile.colours)}"
    if profile.strength is Strength.MILD:
        return f"{history}. That is level, so {due} is due only for a change: a mild claim."
    if profile.strength is Strength.STRONG:
        return f"{history}, so is due {due} to even that out: a strong claim."
    cause = f"{had} {times(gap)} more than {due}" if gap > 1 else f"{had} in the last two games"
    return f"{history}. After {cause}, the claim to {due} is of the strongest kind."


def _decision(field: Field, higher: Player, lower: Player, colour: Colour, rule: ColourRule) -> str:
    if rule is ColourRule.LOT:
        return _by_lot(field, higher, lower, colour)
    one, other = higher.profile, lower.profile
    winner = higher if one.preference is colour else lower
    assert winner.profile.preference
    due = winner.profile.preference.title()
    if rule is ColourRule.BOTH_PREFERENCES:
        return (
            "Both get the colour they are due."
            if one.preference and other.preference
            else f"So {name(winner)} gets {due}."
        )
    if rule is ColourRule.STRONGER_PREFERENCE:
        claim = "colours are further out of balance" if one.strength is other.strength else "claim is the stronger"
        return f"Only one can have {due}. It goes to {name(winner)}, whose {claim}."
    if rule is ColourRule.LAST_DIFFERENCE:
        back = last_difference(one.colours, other.colours)
        when = "in their latest games" if back == 1 else f"{back} games ago"
        return (
            f"Their claims to {due} are equal. Their colours last differed {when}, when {name(winner)} had "
            f"{winner.profile.preference.other.title()}, so now it is the other way round."
        )
    ahead = "has more points" if higher.score > lower.score else "comes first by pairing number"
    same = "the same" if len(one.colours) == len(other.colours) else "the same as far back as both go"
    return f"Their claims are equal and their colours have been {same}. So {due} goes to {name(higher)}, who {ahead}."


def _has_played(field: Field, player: Player) -> bool:
    return player.profile.unplayed < field.round - 1


def _by_lot(field: Field, higher: Player, lower: Player, colour: Colour) -> str:
    first, cause = field.first_colour, "Neither has played a game, so the colour drawn before round 1 decides"
    if _has_played(field, higher) or _has_played(field, lower):
        cause = "Neither has a colour on record, so the section's first colour decides"
    skipping = ", not counting those who have yet to be paired" * (field.places()[higher.entry] != higher.number)
    return (
        f"{cause}: the higher-ranked of a pair gets "
        f"{first.title()} in an odd place and {first.other.title()} in an even one. {name(higher)} is "
        f"{ordinal(higher.number)} of all by pairing number{skipping}, so has {colour.title()}."
    )
