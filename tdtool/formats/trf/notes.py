"""What pairing needs and TRF has no record for, as comment lines that other programs skip.

A line reads `### tdtool KEY VALUE`. The keys are `system`, `rounds-unknown`, the paths of `rules_text`, and
`assigned`, `club`, `games`, `house`, `re-entry`, `title` and `opponent-unknown`, whose value begins with a
starting rank.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tdtool.errors import BadInput
from tdtool.formats.agreement import PlayerRow
from tdtool.formats.double_rounds import unfolded
from tdtool.formats.reading import located
from tdtool.formats.rules_text import ROOT, rules_from, rules_texts
from tdtool.tournament.cards import Line
from tdtool.tournament.fields import with_field
from tdtool.tournament.model import ASSIGNED, Event, PairingSystem, Section
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.results import CARRIED_OUTCOMES, ByeKind
from tdtool.tournament.values import FIDE_TITLES, tidy

MARK = "### tdtool "
ROUNDS_UNKNOWN, OPPONENT_UNKNOWN = "rounds-unknown", "opponent-unknown"
USUAL = rules_texts(PairingRules())


def note_lines(event: Event, section: Section) -> list[str]:
    """There are none for a section that TRF's own records describe."""
    notes = [
        f"{path} {text}"
        for path, texts in rules_texts(section.rules).items()
        if texts != USUAL[path]
        for text in texts or [""]
    ]
    notes += [*_player_notes(event, section), *_unknowns(section)]
    if notes or section.system not in (PairingSystem.DUTCH, PairingSystem.BERGER):
        notes.insert(0, f"system {section.system}")
    return [MARK + tidy(note) for note in notes]


def _player_notes(event: Event, section: Section) -> Iterator[str]:
    people, numbers = event.people_by_entry(), section.numbers()
    for entry in section.by_number():
        if entry.rating and entry.rating_source == ASSIGNED:
            yield f"assigned {entry.number} {entry.rating}"
        if section.rules.uschess.team_mates_apart and (club := people[entry.id].club):
            yield f"club {entry.number} {club}"
        if section.system is PairingSystem.USCHESS and not entry.rating and entry.games_before:
            yield f"games {entry.number} {entry.games_before}"
        if (title := people[entry.id].title) and title not in FIDE_TITLES:
            yield f"title {entry.number} {title}"
        if entry.house:
            yield f"house {entry.number}"
        if entry.replaces is not None and entry.replaces in numbers:
            yield f"re-entry {entry.number} {numbers[entry.replaces]}"


def _unknowns(section: Section) -> Iterator[str]:
    numbers = section.numbers()
    if not section.rounds_known:
        yield ROUNDS_UNKNOWN
    for each in unfolded(section).rounds:
        carried = (bye for bye in each.byes if bye.opponent_unknown)
        yield from (f"{OPPONENT_UNKNOWN} {numbers[bye.entry]} {each.number}" for bye in carried)


def read_notes(lines: Sequence[tuple[str, str]], section: Section, rows: Sequence[PlayerRow]) -> Section | None:
    """The section with the system and rules of these comment lines, if they are ours. The rest goes into `rows`."""
    players, system = {str(row.entry.number): row for row in rows}, None
    texts: dict[str, list[str]] = defaultdict(list)
    for where, line in lines:
        key, _, value = line.removeprefix(MARK).partition(" ")
        with located(where):
            if not line.startswith(MARK):
                continue
            if key == "system":
                system = _system(value)
            elif key == ROUNDS_UNKNOWN:
                section = replace(section, rounds_known=False)
            elif key.startswith(f"{ROOT}."):
                texts[key].append(value)
            elif key in ("assigned", "club", "games", "house", "re-entry", "title", OPPONENT_UNKNOWN):
                _note_player(key, value, players)
    if system is None and texts:
        raise BadInput(f"it has lines of tdtool's pairing rules, but not the line “{MARK}system” that they go with")
    if system is None:
        return None
    # Teams have records of their own, from which the section becomes theirs.
    system = section.system if system.of_teams else system
    ratings = ("uschess",) if system is PairingSystem.USCHESS else section.rating_systems
    return replace(
        section, system=system, rating_systems=ratings, rules=rules_from(USUAL | texts) if texts else PairingRules()
    )


def _system(text: str) -> PairingSystem:
    if text not in set(PairingSystem):
        raise BadInput(f"this tdtool has no pairing system “{text[:40]}”.")
    return PairingSystem(text)


def _as_a_game(line: Line) -> Line:
    """Another program may since have put a real game in the bye's place."""
    outcome = CARRIED_OUTCOMES.get(line.outcome) if isinstance(line.outcome, ByeKind) else None
    return replace(line, outcome=outcome) if outcome else line


def _note_player(key: str, value: str, players: Mapping[str, PlayerRow]) -> None:
    def named(number: str) -> PlayerRow:
        if number not in players:
            raise BadInput(f"there is no player {number[:20]}.")
        return players[number]

    number, _, rest = value.partition(" ")
    row = named(number)
    if key == "house":
        row.entry = replace(row.entry, house=True)
    elif key == OPPONENT_UNKNOWN:
        row.lines = [_as_a_game(line) if str(line.round) == rest else line for line in row.lines]
    elif key == "re-entry":
        row.entry = replace(row.entry, replaces=named(rest).entry.id)
        # One person, so that the entries are marked and rated as one.
        own, person = row.person, named(rest).person
        for each in players.values():
            if each.person.id == own.id:
                each.person, each.entry = person, replace(each.entry, person=person.id)
    else:
        row.person, row.entry = with_field((row.person, row.entry), key, rest, "")
