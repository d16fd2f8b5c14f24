"""What must be true of any event. Every file read and every change saved passes through here."""

from collections import Counter
from collections.abc import Iterable

from tdtool.errors import BadInput
from tdtool.tournament.fields import FIELDS, MAX_ROUNDS, field_value
from tdtool.tournament.model import Event, Round, Section
from tdtool.tournament.results import REQUESTED_BYES
from tdtool.tournament.team_consistency import check_teams

MAX_PLAYERS = 12_000  # far above any real section


def check_event(event: Event) -> None:
    """Raise BadInput for what cannot be true. A broken rule of pairing is no concern here."""
    if not event.sections:
        raise BadInput("The tournament has no section.")
    rounds = [each for section in event.sections for each in section.rounds]
    _check_unique("person", (person.id for person in event.people))
    _check_unique("section", (section.id for section in event.sections))
    _check_unique("entry", (entry.id for section in event.sections for entry in section.entries))
    _check_unique("game", (game.id for each in rounds for game in each.games))
    entries = event.entries()
    if strangers := {entry.person for entry in entries.values()} - {person.id for person in event.people}:
        raise BadInput(f"An entry belongs to person {min(strangers)}, who is not in the tournament.")
    names = event.names_by_entry()
    for section in event.sections:
        own = {entry.id for entry in section.entries}
        _check_section(section, own)
        for each in section.rounds:
            _check_round(each, own, names)
        check_teams(section, names)


def check_values(event: Event) -> None:
    """For players who were not filled in through the roster's fields, as in a JSON file."""
    people = event.people_by_entry()
    for entry in event.entries().values():
        player = people[entry.id], entry
        for key, field in FIELDS.items():
            value = field_value(player, key)
            try:
                parsed = None if value is None else field.show(field.parse(str(value)))
                if parsed != value and key not in ("name", "club"):
                    raise BadInput(f"“{str(value)[:40]}” is not written as tdtool writes it.")
            except BadInput as error:
                raise BadInput(f"Entry {entry.id}, {field.label}: {error}") from error


def _check_unique(what: str, values: Iterable[int]) -> None:
    counts = Counter(values)
    if counts and (commonest := counts.most_common(1)[0])[1] > 1:
        raise BadInput(f"There is more than one {what} {commonest[0]}.")


def _check_section(section: Section, own: set[int]) -> None:
    if len(section.entries) > MAX_PLAYERS:
        raise BadInput(f"A section can have at most {MAX_PLAYERS} players.")
    _check_unique("player with No.", (entry.number for entry in section.entries))
    if [each.number for each in section.rounds] != list(range(1, section.next_round)):
        raise BadInput("The rounds must be numbered from 1, with none missing.")
    if max(len(section.rounds), section.planned_rounds or 0) > MAX_ROUNDS:
        raise BadInput(f"A section can have at most {MAX_ROUNDS} rounds.")
    if section.planned_rounds is not None and section.planned_rounds < len(section.rounds):
        raise BadInput(f"{len(section.rounds)} rounds are paired, so there cannot be just {section.planned_rounds}.")
    for entry in section.entries:
        if not 1 <= entry.number <= MAX_PLAYERS:
            raise BadInput(f"{entry.number} cannot be a pairing number.")
        if any(n not in range(1, MAX_ROUNDS + 1) or k not in REQUESTED_BYES for n, k in entry.requested_byes.items()):
            raise BadInput(f"No. {entry.number} has a request for a bye that cannot be requested.")
    decisions = section.decisions
    groups = (*decisions.play_offs, *decisions.lots, *(group.entries for group in section.forbidden_pairs))
    named = {entry for group in groups for entry in group}
    named |= {each.entry for each in decisions.penalties} | {each.entry for each in decisions.prizes_paid}
    if named - own:
        raise BadInput("A penalty, prize, play-off or lot names a player who is not in the section.")


def _check_round(each: Round, own: set[int], names: dict[int, str]) -> None:
    # Every save checks every round, and in nearly all of them each player is the section's own and is there once.
    seated = [game.white for game in each.games] + [game.black for game in each.games] + [b.entry for b in each.byes]
    if len(own.intersection(seated)) == len(seated):
        return
    for game in each.games:
        if game.white not in names or game.black not in names:
            raise BadInput(f"Round {each.number} has a game of a player who is not in the tournament.")
        if game.white == game.black:
            raise BadInput(f"Round {each.number}: {names[game.white]} cannot play against themselves.")
    games = Counter(side for game in each.games if game.counts for side in (game.white, game.black))
    byes = Counter(bye.entry for bye in each.byes)
    if byes.keys() - own:
        raise BadInput(f"Round {each.number} has a bye for a player who is not in the section.")
    for entry_id, count in (games + byes).items():
        if count > (1 if entry_id in byes else 2):
            raise BadInput(f"Round {each.number}: {names[entry_id]} can have two games or one bye, no more.")
