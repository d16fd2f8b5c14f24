"""What correcting a result would change, worked out before it is saved."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from tdtool.rating.change import NOTICEABLE, RatingChange
from tdtool.rating.names import SYSTEMS, family_of
from tdtool.rating.systems import rate_section
from tdtool.standings.prizes import Award, awards
from tdtool.standings.table import standings
from tdtool.standings.teams import team_standings
from tdtool.tournament.cards import rated_result
from tdtool.tournament.corrections import with_result
from tdtool.tournament.in_play import Placed, locate
from tdtool.tournament.model import Event, Section, players_in
from tdtool.tournament.money import money_text
from tdtool.tournament.notation import points_text, signed_text
from tdtool.tournament.results import Result
from tdtool.tournament.sections import sections_by_entry

BY_OWN_GAMES = ("fide", "glicko2")  # the families in which no other game of the event bears on a player's change


@dataclass(frozen=True, slots=True)
class Move:
    name: str
    before: str
    after: str
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Consequences:
    """Of a correction for the standings and ratings. One for rating only has those under `ratings` alone."""

    points: list[Move]
    places: list[Move]  # the best first
    prizes: list[Move]
    ratings: list[Move]
    drafts: list[int]  # the later rounds that are not published
    staying: list[int]  # and those that are


def consequences(event: Event, placed: Placed, result: Result | None) -> Consequences:
    section = placed.section
    corrected = with_result(event, section.id, placed.game.id, result)
    changed = corrected.section(section.id)
    names = event.names_by_entry()
    competitors = {team.id: team.name for team in section.teams} if section.system.of_teams else names
    (points, places, prizes), (new_points, new_places, new_prizes) = _table(event, section), _table(corrected, changed)
    later = section.rounds[placed.round.number :]
    return Consequences(
        _moves(competitors, points, new_points),
        _moves(competitors, places, new_places),
        _moves(names, prizes, new_prizes, _paid(section)),
        list(_rating_moves(event, corrected, placed)),
        [each.number for each in later if not each.published],
        [each.number for each in later if each.published],
    )


def _moves(
    names: Mapping[int, str], before: dict[int, str], after: dict[int, str], remarks: Mapping[int, str] | None = None
) -> list[Move]:
    return [
        Move(names[key], before.get(key, "none"), after.get(key, "none"), (remarks or {}).get(key, ""))
        for key in after | before
        if before.get(key) != after.get(key)
    ]


def _table(event: Event, section: Section) -> tuple[dict[int, str], dict[int, str], dict[int, str]]:
    """The points and the places, by entry or by team, and the prizes by entry."""
    if section.system.of_teams:
        teams = team_standings(event, section).rows
        scores = {
            row.team.id: ", ".join(f"{points_text(points)} {which}" for which, points in row.points.items())
            for row in teams
        }
        return scores, {row.team.id: str(row.rank) for row in teams}, _prizes(awards(event, section))
    table = standings(event, section)
    points = {row.entry.id: points_text(row.points) for row in table.rows}
    return points, {row.entry.id: row.place for row in table.rows}, _prizes(awards(event, section, table))


def _prizes(awarded: list[Award]) -> dict[int, str]:
    won = defaultdict(list)
    for award in awarded:
        won[award.entry].append(_prize_text(award.prize, award.cents))
    return {entry: "; ".join(prizes) for entry, prizes in won.items()}


def _paid(section: Section) -> dict[int, str]:
    paid = defaultdict(list)
    for each in section.decisions.prizes_paid:
        paid[each.entry].append(_prize_text(each.prize, each.cents))
    return {entry: f"Already paid, and stays on record: {'; '.join(prizes)}" for entry, prizes in paid.items()}


def _prize_text(prize: str, cents: int) -> str:
    return f"{prize} ({money_text(cents)})" if cents else prize


def _rating_moves(event: Event, corrected: Event, placed: Placed) -> Iterator[Move]:
    """The two players first. Under US Chess's two passes their opponents move a little too."""
    game, sections = placed.game, sections_by_entry(event)
    if rated_result(game) == rated_result(locate(corrected.section(placed.section.id), game.id).game):
        return
    sides = (game.white, game.black)
    for section in {sections[side].id: sections[side] for side in sides}.values():
        for system in section.rating_systems:
            alone = family_of(system) in BY_OWN_GAMES
            events = (_with_games_of(each, sides) if alone else each for each in (event, corrected))
            before, after = (rate_section(each, each.section(section.id), system) for each in events)
            pairs = sorted(
                zip(before.players, after.players, strict=True), key=lambda two: two[0].entry.id not in sides
            )
            for old, new in pairs:
                difference = float(old.rating.change or 0) - float(new.rating.change or 0)
                if (old.entry.id in sides and abs(difference) >= NOTICEABLE) or old.rating.after != new.rating.after:
                    yield Move(old.person.name, _rating_text(old.rating), _rating_text(new.rating), SYSTEMS[system])


def _with_games_of(event: Event, sides: tuple[int, int]) -> Event:
    """Only these two people, in any of their entries, and their opponents. A large field takes too long to rate."""
    entries = event.entries()
    people = {entries[side].person for side in sides}
    kept = {entry.id for entry in entries.values() if entry.person in people}
    sections = []
    for section in event.sections:
        rounds = (
            replace(each, games=tuple(game for game in each.games if game.white in kept or game.black in kept), byes=())
            for each in section.rounds
        )
        sections.append(replace(section, rounds=tuple(rounds)))
    needed = kept | players_in(game for section in sections for each in section.rounds for game in each.games)
    cut = (replace(each, entries=tuple(entry for entry in each.entries if entry.id in needed)) for each in sections)
    return replace(event, sections=tuple(cut))


def _rating_text(rating: RatingChange) -> str:
    change = "" if rating.change is None else f" ({signed_text(rating.change, 1)})"
    return f"{rating.after or 'unrated'}{change}"
