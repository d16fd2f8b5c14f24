"""An event as flat records, so that a change writes, and the journal keeps, only what it touched."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter

from tdtool.errors import BadInput, Damaged
from tdtool.rating.club.model import Member, Posting
from tdtool.store.trouble import DAMAGED
from tdtool.tournament.model import ClubRules, Entry, Event, Game, Person, Round, Section

KINDS = {
    "event": Event,
    "person": Person,
    "section": Section,
    "entry": Entry,
    "round": Round,
    "game": Game,
    "member": Member,
    "posting": Posting,
    "rules": ClubRules,  # the club's list
}
Part = TypeVar("Part")


class Key(NamedTuple):
    kind: str
    key: str


@dataclass(frozen=True, slots=True)
class Record(Generic[Part]):
    """A part of an event without the parts inside it, and where it belongs."""

    part: Part
    section: int = 0
    round: int = 0
    position: int = 0


Records = Mapping[Key, Record[Any]]
Difference = Mapping[Key, tuple[Record[Any] | None, Record[Any] | None]]  # before and after


def flatten(event: Event | None, other: Event | None = None) -> dict[Key, Record[Any]]:
    """An event's records, less the people, entries and rounds that it shares, as the same objects, with `other`."""
    if event is None:
        return {}
    records: dict[Key, Record[Any]] = {Key("event", ""): Record(replace(event, people=(), sections=()))}
    if not (other and other.people is event.people):
        records |= {Key("person", str(person.id)): Record(person) for person in event.people}
    twins = {section.id: section for section in (other.sections if other else ())}
    for position, section in enumerate(event.sections):
        twin = twins.get(section.id, Section(0))
        records[Key("section", str(section.id))] = Record(replace(section, entries=(), rounds=()), position=position)
        if twin.entries is not section.entries:
            records |= {Key("entry", str(entry.id)): Record(entry, section.id) for entry in section.entries}
        for each in (each for each in section.rounds if not any(each is shared for shared in twin.rounds)):
            records[Key("round", f"{section.id}/{each.number}")] = Record(replace(each, games=()), section.id)
            for board, game in enumerate(each.games):
                records[Key("game", str(game.id))] = Record(game, section.id, each.number, board)
    return records


def difference(before: Event | None, after: Event | None) -> Difference:
    old, new = flatten(before, after), flatten(after, before)
    return {key: (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def assemble(records: Records) -> Event:
    """The inverse of `flatten`. Raises BadInput if a record has nowhere to go."""
    groups: dict[tuple[str, int, int], list[Record[Any]]] = defaultdict(list)
    for key, record in records.items():
        groups[key.kind, record.section, record.round].append(record)

    def take(kind: str, section: int = 0, round_number: int = 0, order: str = "id") -> tuple[Any, ...]:
        found = groups.pop((kind, section, round_number), [])
        return tuple(each.part for each in sorted(found, key=lambda each: (each.position, getattr(each.part, order))))

    def whole(section: Section) -> Section:
        rounds = take("round", section.id, order="number")
        played = tuple(replace(each, games=take("game", section.id, each.number)) for each in rounds)
        return replace(section, entries=take("entry", section.id), rounds=played)

    event: Event = take("event", order="name")[0]
    event = replace(event, people=take("person"), sections=tuple(map(whole, take("section"))))
    if groups:
        raise BadInput(f"A {next(iter(groups))[0]} would be left without its round or section.")
    return event


def dump(kind: str, record: Record[Any] | None) -> str | None:
    return None if record is None else _adapter(kind).dump_json(record).decode()


def parse(kind: str, body: str) -> Record[Any]:
    try:
        return _adapter(kind).validate_json(body)
    except (ValueError, ArithmeticError, TypeError, KeyError) as error:
        raise Damaged(DAMAGED) from error


@cache
def _adapter(kind: str) -> TypeAdapter[Record[Any]]:
    return TypeAdapter(Record[KINDS[kind]])  # type: ignore[valid-type]
