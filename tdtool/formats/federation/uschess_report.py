"""US Chess's rating report in format 2C: three dBASE files, in one zip."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator, Mapping

from tdtool import __version__
from tdtool.formats.federation.dbase import dbase_table
from tdtool.formats.federation.latin import ascii_text, listed_name
from tdtool.formats.federation.official_ratings import systems_of
from tdtool.formats.federation.reported import Filing, Reported, adds_up
from tdtool.formats.trf.teams_writer import players_cards
from tdtool.rating.uschess import BLITZ, QUICK, REGULAR
from tdtool.rating.uschess.time_control import DUAL_RATED
from tdtool.tournament.cards import Line, rated_result
from tdtool.tournament.listed import FIDE
from tdtool.tournament.model import PairingSystem, Person, Section
from tdtool.tournament.notation import LETTERS
from tdtool.tournament.report_details import MEMBER_ID, SectionDetails
from tdtool.tournament.results import ByeKind, Outcome, Scoring
from tdtool.tournament.time_control import TimeControl, read_time_control, time_controls_of
from tdtool.tournament.values import tidy

# fmt: off
EVENT_FIELDS = {
    "H_FORMAT": 5, "H_PROGRAM": 10, "H_EVENT_ID": 12, "H_NAME": 35, "H_TOT_SECT": 2, "H_BEG_DATE": 8,
    "H_END_DATE": 8, "H_AFF_ID": 8, "H_CITY": 21, "H_STATE": 2, "H_ZIPCODE": 10, "H_COUNTRY": 21,
    # The format gives the last 255, which is one more than dBASE III allows. Accepted reports have 254.
    "H_SENDCROS": 1, "H_CTD_ID": 8, "H_ATD_ID": 8, "H_OTHER_TD": 254,
}
SECTION_FIELDS = {
    "S_EVENT_ID": 12, "S_SEC_NUM": 2, "S_SEC_NAME": 30, "S_R_SYSTEM": 1, "S_TIMECTL": 40, "S_CTD_ID": 8,
    "S_ATD_ID": 8, "S_TRN_TYPE": 1, "S_TOT_RNDS": 2, "S_LST_PAIR": 4, "S_BEG_DATE": 8, "S_END_DATE": 8,
    "S_SCH_LVL": 1, "S_GR_PRIX": 1, "S_GP_PTS": 3, "S_FIDE": 1,
}
PLAYER_FIELDS = {
    "D_EVENT_ID": 12, "D_SEC_NUM": 2, "D_PAIR_NUM": 4, "D_MEM_ID": 8,
    "D_NAME": 30, "D_STATE": 2, "D_RATING": 4,
}
# fmt: on
CELL_WIDTH, UNPAIRED, UNKNOWN_ID = 7, "U0", "00000000"
UNPLAYED = {Outcome.WIN: "X0", Outcome.FORFEIT_WIN: "X0", Outcome.DRAW: "Z0"}
SHORTEST_BLITZ, SHORTEST_QUICK = 5, 11
# Blitz has no letter. The time control decides, and a blitz event sent as D is rated as blitz.
SYSTEM_LETTERS = {(REGULAR,): "R", (REGULAR, QUICK): "D", (QUICK,): "Q", (BLITZ,): "D"}

Record = dict[str, object]


def write_uschess_report(filing: Filing, today: datetime.date) -> bytes:
    parts, people = list(enumerate(filing.parts, start=1)), filing.event.people_by_entry()
    rounds = [f"D_RND{number:02}" for number in range(1, max(len(part.section.rounds) for _, part in parts) + 1)]
    players = [record for number, part in parts for record in _players(number, part.section, people, rounds)]
    tables = {
        "THEXPORT.DBF": dbase_table(EVENT_FIELDS, [_event(filing)], today),
        "TSEXPORT.DBF": dbase_table(SECTION_FIELDS, [_section(filing, *each) for each in parts], today),
        "TDEXPORT.DBF": dbase_table(PLAYER_FIELDS | dict.fromkeys(rounds, CELL_WIDTH), players, today),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, table in tables.items():
            archive.writestr(name, table)
    return packed.getvalue()


def pools_of(control: TimeControl) -> tuple[str, ...]:
    """The ratings that a game at this time control changes."""
    if control.length in DUAL_RATED:
        return REGULAR, QUICK
    slowest_first = ((DUAL_RATED.stop, REGULAR), (SHORTEST_QUICK, QUICK), (SHORTEST_BLITZ, BLITZ))
    return next(((pool,) for shortest, pool in slowest_first if control.length >= shortest), ())


def spelled(control: TimeControl) -> str:
    """As in G/90;+30 and 40/90,SD/30;d5."""
    last = "SD" if len(control.periods) > 1 else "G"
    periods = ",".join(f"{moves or last}/{minutes}" for moves, minutes in control.periods)
    return f"{periods};{'+' if control.seconds and not control.delay else 'd'}{control.seconds}"


def _dates(filing: Filing) -> tuple[datetime.date | None, datetime.date | None]:
    """The event's own, unless the report is for a period or the rounds tell better."""
    own = (None, None) if filing.period else (filing.event.start, filing.event.end)
    firsts, lasts = [part.first_day for part in filing.parts], [part.last_day for part in filing.parts]
    return min(filter(None, [own[0], *firsts]), default=None), max(filter(None, [own[1], *lasts]), default=None)


def state_of(person: Person) -> str:
    return person.state.upper() if person.state and re.fullmatch("[A-Za-z]{2}", person.state) else ""


def _event(filing: Filing) -> Record:
    details, (first, last) = filing.event.details, _dates(filing)
    month = f" {filing.period}" if filing.period else ""
    return {
        "H_FORMAT": "2C",
        "H_PROGRAM": _cut(f"TDTOOL{__version__}", EVENT_FIELDS["H_PROGRAM"]).rstrip("."),
        "H_NAME": _cut(filing.event.name, EVENT_FIELDS["H_NAME"] - len(month)) + month,
        "H_TOT_SECT": len(filing.parts),
        "H_BEG_DATE": _date(first),
        "H_END_DATE": _date(last),
        "H_AFF_ID": details.affiliate,
        "H_CITY": _cut(details.city, EVENT_FIELDS["H_CITY"]),
        "H_STATE": details.state,
        "H_ZIPCODE": details.zip_code,
        "H_COUNTRY": "USA",
        "H_SENDCROS": "N",
        "H_CTD_ID": details.chief_id,
        "H_ATD_ID": details.assistant_id,
        "H_OTHER_TD": ",".join(details.other_ids),
    }


def _section(filing: Filing, number: int, part: Reported) -> Record:
    event, source = filing.event, part.source
    details = SectionDetails() if part.extra else source.details
    typed = time_controls_of(event, source)[0]
    control = read_time_control(typed)
    chosen = tuple(pool for pool in (REGULAR, QUICK, BLITZ) if pool in source.rating_systems)
    return {
        "S_SEC_NUM": number,
        "S_SEC_NAME": _cut(part.section.name, SECTION_FIELDS["S_SEC_NAME"]),
        "S_R_SYSTEM": SYSTEM_LETTERS.get(pools_of(control) if control else chosen, "R"),
        "S_TIMECTL": _cut(spelled(control) if control else typed, SECTION_FIELDS["S_TIMECTL"]),
        "S_CTD_ID": details.chief_id or event.details.chief_id,
        "S_ATD_ID": details.assistant_id or event.details.assistant_id,
        # Type R would make the columns opponents. Anything may be reported round by round, as a Swiss.
        "S_TRN_TYPE": "M" if part.section.system is PairingSystem.MATCH else "S",
        "S_TOT_RNDS": len(part.section.rounds),
        "S_LST_PAIR": len(part.section.entries),
        "S_BEG_DATE": _date(part.first_day),
        "S_END_DATE": _date(part.last_day),
        "S_SCH_LVL": details.scholastic or "N",
        "S_GR_PRIX": "Y" if details.grand_prix_points else "N",
        "S_GP_PTS": details.grand_prix_points,
        "S_FIDE": "Y" if systems_of(source, FIDE) and not part.extra else "N",
    }


def _players(number: int, section: Section, people: Mapping[int, Person], rounds: list[str]) -> Iterator[Record]:
    history, numbers = players_cards(section), section.numbers()
    rated = {
        (each.number, side)
        for each in section.rounds
        for game in each.games
        if (result := rated_result(game)) and adds_up(result)  # a rated game's two cells must agree
        for side in (game.white, game.black)
    }
    for entry in section.by_number():
        person = people[entry.id]
        cells = (
            _game_cell(line, numbers) if (line.round, entry.id) in rated else _unplayed_cell(line, section.scoring)
            for line in history[entry.id]
        )
        yield {
            "D_SEC_NUM": number,
            "D_PAIR_NUM": entry.number,
            "D_MEM_ID": person.uschess_id if re.fullmatch(MEMBER_ID, person.uschess_id or "") else UNKNOWN_ID,
            "D_NAME": _cut(listed_name(person.name), PLAYER_FIELDS["D_NAME"]).upper(),
            "D_STATE": state_of(person),
            "D_RATING": entry.rating or 0,
            **dict.fromkeys(rounds, UNPAIRED),
            **dict(zip(rounds, cells, strict=False)),
        }


def _game_cell(line: Line, numbers: Mapping[int, int]) -> str:
    assert isinstance(line.outcome, Outcome) and line.opponent is not None
    return f"{LETTERS[line.outcome]}{numbers[line.opponent]}{line.colour[0].upper() if line.colour else ''}"


def _unplayed_cell(line: Line, scoring: Scoring) -> str:
    """A game that is not to be rated keeps its points, as a forfeit."""
    if isinstance(line.outcome, Outcome):
        return UNPLAYED.get(line.outcome, "F0")
    if line.outcome in (None, ByeKind.ZERO, ByeKind.REST) or line.points(scoring) <= scoring.loss:
        return UNPAIRED
    return "B0" if line.points(scoring) >= scoring.win else "H0"


def _cut(text: str, width: int) -> str:
    return ascii_text(tidy(text))[:width].rstrip()


def _date(day: datetime.date | None) -> str:
    return day.isoformat().replace("-", "") if day else ""
