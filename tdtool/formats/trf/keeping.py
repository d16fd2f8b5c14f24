"""Keeping the records of a TRF file that we do not use. `kept` writes them again."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from tdtool.formats.trf import layout
from tdtool.formats.trf.columns import team_parts
from tdtool.formats.trf.kept import LISTS, basis_of, is_ours, numbers_for
from tdtool.formats.trf.lines import Record, code_of
from tdtool.formats.trf.writer import kind_records
from tdtool.tournament.kept_records import KeptRecord
from tdtool.tournament.model import Event, Section
from tdtool.tournament.notation import listing

AS_IMPORTED = f"{layout.COMMENT} As imported: "
# We write these in our own words, which may say less.
REWORDED = ("092", "182", "192", "202", "212")
READ_IN_PART = re.compile(r"062 +\d+ +\S|162 .*X|XXC .*rank|XXS [^=]+$", re.IGNORECASE)
NAMES_NOBODY = (layout.COMMENT, "172", "222", "352", "362")
NO_LOSS = (layout.COMMENT, "222", "801", "802")  # they hold nothing that tdtool would have to follow
LISTED = re.compile(r"(?:(?: {3}\d|  \d\d| \d{3}|\d{4})(?: |$))+")


def with_kept_records(event: Event, records: Sequence[Record], unread: Collection[str], warnings: list[str]) -> Event:
    """`unread` are the codes whose records are about teams that were left out. They would be taken for players'."""
    (section,) = event.sections
    lines = list(_unused(section, [line for _, line in records], unread))
    holders = {code: _by_number(numbers_for(section, code)) for code in {code_of(line) for line, _ in lines}}
    bases = {code: basis_of(event, section, code) for code in holders}
    own, lists = [], count()
    of_entries: dict[int, list[KeptRecord]] = defaultdict(list)
    of_teams: dict[int, list[KeptRecord]] = defaultdict(list)
    for line, before in lines:
        code = code_of(line)
        named = holders[code]
        if layout.NATIONAL.match(line) and int(line[layout.NUMBER]) in named:
            of_entries[named[int(line[layout.NUMBER])]].append(KeptRecord(f"{code:8}{line[8:]}".rstrip()))
        elif code in LISTS and (found := _listed(line, named)):
            which, kept = next(lists), of_teams if section.teams else of_entries
            for seat, holder in enumerate(found[1]):
                kept[holder].append(KeptRecord(found[0], (which, seat)))
        else:
            own.append(KeptRecord(line, None, before, bases[code], {} if bases[code] else _could_name(line, named)))
    applied = {"299"} if _only_penalties(section, lines) else set()
    if codes := sorted(holders.keys() - {*NO_LOSS, *applied}):
        warnings.insert(0, f"tdtool does not use these records, and keeps them for TRF exports: {listing(codes, 15)}.")
    entries = (replace(e, kept_records=tuple(of_entries[e.id])) if e.id in of_entries else e for e in section.entries)
    teams = (replace(team, kept_records=tuple(of_teams[team.id])) for team in section.teams)
    return event.with_section(replace(section, entries=tuple(entries), teams=tuple(teams), kept_records=tuple(own)))


def _unused(section: Section, lines: Sequence[str], unread: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each line, and for a comment the code of the record below it. What we reword is kept as a comment."""
    written, comments, seen = set(kind_records(section)), [], set()
    for line in lines:
        code = code_of(line)
        if code == layout.COMMENT:
            comments += [] if is_ours(section, line) else [line]
            continue
        yield from ((comment, code) for comment in comments)
        comments = []
        if not line[3:]:
            yield from [] if code in layout.READ or code in NAMES_NOBODY else [(line, "")]
            continue
        repeated = code in layout.TEXT_RECORDS and code in seen
        reworded = (code in REWORDED or code in unread) and line not in written and not line.startswith("182 tdtool ")
        seen.add(code)
        if repeated or reworded or READ_IN_PART.match(line):
            yield AS_IMPORTED + line, code
        elif not is_ours(section, line):
            yield line, ""
    yield from ((comment, "") for comment in comments)


def _by_number(numbers: Mapping[int, int]) -> dict[int, int]:
    return {number: holder for holder, number in numbers.items()}


def _listed(line: str, holders: Mapping[int, int]) -> tuple[str, list[int]] | None:
    """A record 013 or 299 without its list, and those on the list, if it keeps to its columns."""
    start = LISTS[line[:3]]
    head, rest = line[:start], line[start:]
    if line.startswith("013"):
        name, line = team_parts(line)
        head, rest = f"013 {name}", line[start:]
    elif head[-1:] != " ":
        return None
    numbers = [int(word) for word in rest.split()] if LISTED.fullmatch(rest) else []
    return (head.rstrip(), [holders[each] for each in numbers]) if numbers and holders.keys() >= set(numbers) else None


def _could_name(line: str, holders: Mapping[int, int]) -> dict[int, int]:
    if code_of(line) in NAMES_NOBODY or (line.startswith("299") and not line[LISTS["299"] - 1 :].strip("0 ")):
        return {}
    numbers = map(int, re.findall(r"(?<![^ ,;=])[0-9]{1,4}(?![^ ,;=])", line[3:]))
    return {number: holders[number] for number in numbers if number in holders}


def _only_penalties(section: Section, lines: Sequence[tuple[str, str]]) -> bool:
    """Whether every record 299 is applied."""
    return not section.teams and all(layout.penalty_in(line) for line, _ in lines if line.startswith("299"))
