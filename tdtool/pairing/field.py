"""From a section to the field that an engine pairs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tdtool.errors import BadInput
from tdtool.pairing.acceleration import virtual_points
from tdtool.pairing.interface import Competitor, Field
from tdtool.pairing.knockout import playing_for_third, still_in
from tdtool.pairing.teams import team_field
from tdtool.tournament.apart_rules import Apart
from tdtool.tournament.cards import Card, Purpose, cards, score
from tdtool.tournament.evenings import is_season
from tdtool.tournament.keeping_apart import circles
from tdtool.tournament.model import Entry, Event, PairingSystem, Section, players_in
from tdtool.tournament.pairing_record import Wishes
from tdtool.tournament.results import ZERO, ByeKind, Colour
from tdtool.tournament.unknowns import only_holds_games


def field_before(event: Event, section: Section, round_number: int) -> Field:
    """The field for the next round, or for an earlier one that is to be paired again."""
    if round_number > section.next_round:
        raise BadInput(f"Round {round_number} cannot be paired before round {section.next_round}.")
    if round_number == section.next_round and section.fully_paired:
        raise BadInput(f"All {section.total_rounds} rounds are paired already.")
    field = Field(
        round_number,
        # With no number of rounds announced, the last one played is taken to be the last.
        round_number == (section.total_rounds or len(section.rounds)),
        first_colour(section) or Colour.WHITE,
        section.scoring,
        competitors=(),
        rules=section.rules,
        rounds=section.total_rounds,
        rounds_known=section.rounds_known,
    )
    if section.system.of_teams:
        return team_field(section, field)
    players = _players(event, section, round_number)
    if section.system is PairingSystem.KNOCKOUT:
        return replace(field, competitors=players, agreed=playing_for_third(section, round_number))
    forbidden, wishes = _bans_and_wishes(event, section, round_number, players)
    field = replace(
        field,
        competitors=players,
        forbidden=forbidden,
        wishes=wishes,
        agreed=section.evening.challenges if round_number == section.next_round else (),
    )
    if not is_season(section):
        return field
    from tdtool.pairing.club_night.season_field import with_season  # a Swiss starts faster without that engine

    return with_season(section, field)


def _bans_and_wishes(
    event: Event, section: Section, number: int, players: Sequence[Competitor]
) -> tuple[tuple[tuple[int, ...], ...], Wishes]:
    """Family and club codes have no first round, so for a round that was paired its record says what held."""
    named = [group.entries for group in section.forbidden_pairs if group.holds_in(number)]
    if number < section.next_round:
        record, known = section.round(number).record, section.numbers()
        if not (record and record.system):
            return tuple(named), Wishes()
        return tuple(tuple(entry for entry in group if entry in known) for group in record.forbidden), record.wishes
    coded = circles(event, section)
    apart = tuple(each.entries for each in coded if each.apart is Apart.PREFERRED)
    members, scoring = {entry for group in apart for entry in group}, section.scoring
    high = (number - 1) * section.rules.games * scoring.draw + section.apart.lapses_at * (scoring.win - scoring.draw)
    plus = tuple(each.entry for each in players if each.entry in members and score(each.card, scoring) >= high)
    exempt = tuple(
        entry.id for entry in section.entries if entry.exempt_from_bye and section.system.keeps_players_apart
    )
    return (*named, *(each.entries for each in coded if each.apart is Apart.ALWAYS)), Wishes(apart, plus, exempt)


def _players(event: Event, section: Section, round_number: int) -> tuple[Competitor, ...]:
    present, people = present_in(section, round_number), event.people_by_entry()
    history, accelerated = cards(section, round_number - 1, Purpose.PAIRING), accelerated_in(section)
    booked, former = _booked_byes(section, round_number), _former_opponents(section, history)
    players = []
    for entry in _as_numbered_in(section, round_number):
        card, virtual = history[entry.id], (*accelerated.get(entry.id, ()), *[ZERO] * round_number)[:round_number]
        players.append(
            Competitor(
                entry.id,
                people[entry.id].name,
                card,
                score(card, section.scoring) + virtual[-1],
                virtual,
                entry.id in present,
                entry.rating,
                people[entry.id].club,
                newcomer=not (entry.rating or entry.games_before),
                booked_bye=entry.id in booked,
                former_opponents=tuple(sorted(former.get(entry.id, ()))),
            )
        )
    return tuple(players)


def accelerated_in(section: Section) -> dict[int, tuple[Fraction, ...]]:
    """Each accelerated entry's virtual points, from round 1 on."""
    return virtual_points(section, lambda: present_in(section, 1))


def _booked_byes(section: Section, after: int) -> set[int]:
    later = (bye for each in section.rounds[after:] for bye in each.byes if not bye.opponent_unknown)
    taken = {bye.entry for bye in later if bye.kind is ByeKind.HALF}
    return taken | {
        entry.id
        for entry in section.entries
        for number, kind in entry.requested_byes.items()
        if number > after and kind is ByeKind.HALF
    }


def _former_opponents(section: Section, history: dict[int, Card]) -> dict[int, set[int]]:
    """US Chess 28S: a re-entry does not meet the opponents of its earlier entries, unless they re-entered too."""
    replaced = {entry.id: entry.replaces for entry in section.entries if entry.replaces in history}
    former: dict[int, set[int]] = defaultdict(set)
    for entry in replaced:
        earlier, seen = replaced.get(entry), {entry}
        while earlier is not None and earlier not in seen:
            seen.add(earlier)
            for line in history[earlier]:
                if line.played and line.opponent and line.opponent in history and line.opponent not in replaced:
                    former[entry].add(line.opponent)
                    former[line.opponent].add(entry)
            earlier = replaced.get(earlier)
    return former


def _as_numbered_in(section: Section, round_number: int) -> list[Entry]:
    """A corrected rating may have moved numbers since a round was paired. Its record has them as they were."""
    record = section.round(round_number).record if round_number < section.next_round else None
    then = {each.entry: each.number for each in record.inputs} if record else {}
    return sorted(section.entries, key=lambda entry: (entry.id not in then, then.get(entry.id, entry.number)))


def present_in(section: Section, round_number: int) -> set[int]:
    """Who is in a round's pairing: for a paired round those who were, else those who are due."""
    if round_number < section.next_round:
        paired = section.round(round_number)
        seated = players_in(game for game in paired.games if game.counts)
        return (seated | set(paired.left_over)) & section.numbers().keys()
    if section.system is PairingSystem.KNOCKOUT:
        return still_in(section)
    due = [
        entry
        for entry in section.by_number()
        if entry.is_due_in(round_number)
        and (section.system is not PairingSystem.CLUB_NIGHT or entry.id in section.evening.present)
    ]
    regular = [entry.id for entry in due if not entry.house]
    # 28M1: a house player is paired only to make the field even.
    return {*regular, *[entry.id for entry in due if entry.house][: len(regular) % 2]}


def first_colour(section: Section) -> Colour | None:
    """The colour drawn before round 1 (C.04.3, 5.1), or the one that most boards of round 1 imply (5.2.5)."""
    if section.decisions.first_colour or not section.rounds or only_holds_games(section, section.rounds[0]):
        return section.decisions.first_colour
    present = present_in(section, 1)
    ranked = section.by_number()
    if section.system is PairingSystem.USCHESS:  # 29A; a crosstable's rows may be in the order of the standings
        ranked.sort(key=lambda entry: -(entry.rating or 0))
    order = [entry.id for entry in ranked if entry.id in present]
    places = {entry: place for place, entry in enumerate(order, start=1)}
    votes: Counter[Colour] = Counter()
    for game in section.rounds[0].games:
        if game.colours_known and game.white in places and game.black in places:
            higher = Colour.WHITE if places[game.white] < places[game.black] else Colour.BLACK
            votes[higher if min(places[game.white], places[game.black]) % 2 else higher.other] += 1
    return votes.most_common(1)[0][0] if votes else None
