"""Which team of a Swiss has White on board 1, and why (C.04.6, 1.7 and article 4)."""

from dataclasses import dataclass

from tdtool.pairing.colours import due_colour, last_difference
from tdtool.pairing.interface import Competitor, Field
from tdtool.pairing.teams.swiss import article, points_of
from tdtool.tournament.notation import count_of, listing
from tdtool.tournament.pairing_record import Reason, Topic, mention
from tdtool.tournament.results import Colour
from tdtool.tournament.teams import ColourType


@dataclass(frozen=True, slots=True)
class Preference:
    colour: Colour
    strong: bool  # all of type A are


def preference(field: Field, team: Competitor) -> Preference | None:
    kind, difference, latest = field.rules.teams.colour_type, team.colour_difference, team.colours[-2:]
    if kind is ColourType.NONE or not (lacking := due_colour(team.colours)):
        return None
    if abs(difference) > 1 or latest == [lacking.other] * 2:
        return Preference(lacking, strong=True)
    return Preference(lacking, strong=False) if kind is ColourType.B and (difference or not field.last_round) else None


def colour_reasons(field: Field, white: Competitor, black: Competitor) -> list[Reason]:
    team, colour, text, number = _decide(field, white, black)
    reasons = [Reason(Topic.COLOUR, on_the_boards(field, white.entry))]
    if (team is white) is not (colour is Colour.WHITE):
        return reasons  # the engine read the rules otherwise, so this was not its reason
    history = [Reason(Topic.COLOUR, f"On board 1, {_had(white)}. {_had(black)}.", article("1.6"))] * (number != "4.3.1")
    return [*history, Reason(Topic.COLOUR, text, article(number)), *reasons]


def on_the_boards(field: Field, white: int) -> str:
    rules = field.rules.teams
    boards = [board for board in range(1, rules.boards + 1) if rules.board_colours.on(board) is Colour.WHITE]
    if len(boards) == rules.boards:
        return f"{mention(white)} has White on every board."
    numbers = f"boards {listing(boards[:-1], rules.boards)} and {boards[-1]}" if len(boards) > 1 else "board 1"
    return f"{mention(white)} has White on {numbers}, and Black on the rest."


def _had(team: Competitor) -> str:
    if len(colours := team.colours) < 2:
        return f"{mention(team.entry)} has {f'had {colours[0].title()} once' if colours else 'not played'}"
    counts = " and ".join(count_of(colours.count(colour), colour.title()) for colour in Colour)
    return f"{mention(team.entry)} has had {counts}, lately {colours[-2].title()} then {colours[-1].title()}"


def _decide(field: Field, one: Competitor, other: Competitor) -> tuple[Competitor, Colour, str, str]:
    """A team, the colour that it gets, the reason and its article."""
    first, second, ahead = _first_team(field, one, other)
    leader = f"{mention(first.entry)}, which {ahead},"
    if not (first.colours or second.colours):
        place, drawn = field.places()[first.entry], field.first_colour
        colour, parity = (drawn, "odd") if place % 2 else (drawn.other, "even")
        text = (
            f"Neither team has played, and the first colour of the event is {drawn.title()}. "
            f"{leader} is No. {place}, an {parity} number, and so gets {colour.title()}."
        )
        return first, colour, text, "4.3.1"
    if by_wishes := _by_preferences(field, first, second):
        return by_wishes
    wish = preference(field, first)
    both = f"Both are due {wish.colour.title()}." if wish else "Neither team has a claim to a colour."
    if first.colour_difference != second.colour_difference:
        team = min(first, second, key=lambda each: each.colour_difference)
        text = f"{both} White goes to {mention(team.entry)}, whose colours so far lean more towards Black."
        return team, Colour.WHITE, text, "4.3.5"
    if back := last_difference(first.colours, second.colours):
        own = first.colours[-back]
        text = f"{both} When their colours last differed, {mention(first.entry)} had {own.title()}, so they swap."
        return first, own.other, text, "4.3.6"
    if wish:
        return first, wish.colour, f"{both} {leader} gets it.", "4.3.7"
    team, who, number = (first, leader, "4.3.8") if first.colours else (second, mention(second.entry), "4.3.9")
    last = team.colours[-1]
    return team, last.other, f"{both} {who} had {last.title()} last time and changes to {last.other.title()}.", number


def _by_preferences(field: Field, first: Competitor, second: Competitor) -> tuple[Competitor, Colour, str, str] | None:
    wishes = [(team, wish) for team in (first, second) if (wish := preference(field, team))]
    if not wishes:
        return None
    team, wish = max(wishes, key=lambda each: each[1].strong)
    who, colour = mention(team.entry), wish.colour.title()
    if len(wishes) == 1:
        return team, wish.colour, f"Only {who} has a claim to a colour: it is due {colour}, and gets it.", "4.3.2"
    if len({each.colour for _, each in wishes}) == 2:
        return team, wish.colour, f"{who} is due {colour} and its opponent the other colour. Both get theirs.", "4.3.3"
    if len({each.strong for _, each in wishes}) == 2:
        return team, wish.colour, f"Both are due {colour}, and {who} has the stronger claim.", "4.3.4"
    return None


def _first_team(field: Field, one: Competitor, other: Competitor) -> tuple[Competitor, Competitor, str]:
    """4.2: the two in order, and what puts the first ahead."""
    rules, places = field.rules.teams, field.places()
    for which in rules.scores_for_colours:
        if lead := points_of(field, one, which) - points_of(field, other, which):
            return (one, other, f"has more {which.unit}s") if lead > 0 else (other, one, f"has more {which.unit}s")
    first, second = sorted((one, other), key=lambda team: places[team.entry])
    return first, second, "is the higher seed"
