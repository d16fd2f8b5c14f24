"""Writing a tournament in a chosen format, and saying what that format leaves out."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from tdtool.errors import BadInput
from tdtool.formats.csv_writer import write_csv
from tdtool.formats.pgn.writer import PGN_RESULTS, write_pgn
from tdtool.formats.report import Report
from tdtool.formats.trf.kept import has_kept_records, kept_lines
from tdtool.formats.trf.teams_writer import TEAM_NAME_WIDTH
from tdtool.formats.trf.writer import NAME_WIDTH, write_trf
from tdtool.pairing.field import accelerated_in
from tdtool.rating.systems import RatedSection
from tdtool.tournament.apart_rules import ApartRules
from tdtool.tournament.entry_rules import EntryRules, Fee
from tdtool.tournament.evenings import is_season
from tdtool.tournament.model import Decisions, Event, Section
from tdtool.tournament.notation import listing
from tdtool.tournament.prize_fund import PrizeFund
from tdtool.tournament.ranking_rules import RankingRules
from tdtool.tournament.report_details import EventDetails, SectionDetails
from tdtool.tournament.results import Scoring
from tdtool.tournament.unknowns import rounds_without_colours

MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "trf": "text/plain",
    "json": "application/json",
    "html": "text/html",
    "pgn": "application/x-chess-pgn",
}
DOWNLOAD_TYPES = {**MEDIA_TYPES, "zip": "application/zip", "tdtool": "application/octet-stream"}
WHOLE_EVENT = ("xlsx", "json")


@dataclass(frozen=True, slots=True)
class Export:
    data: bytes
    warnings: list[str]


def check_format(extension: str) -> None:
    if extension not in MEDIA_TYPES:
        raise BadInput(f"tdtool cannot write “.{extension}”. It writes .{', .'.join(MEDIA_TYPES)}.")


def export(
    event: Event,
    section: Section,
    extension: str,
    posted: Mapping[int, RatedSection] | None = None,
    accuracy: Mapping[int, Report] | None = None,
) -> Export:
    """xlsx and JSON hold the whole event; the other formats hold `section`.

    `posted` has, by section, the club Elo of those that are in the club's ledger, and `accuracy` the
    workbook's sheets of reviewed games.
    """
    check_format(extension)
    # The writers that bring a large library are imported only when they are asked for.
    if extension == "xlsx":
        from tdtool.formats.workbook.writer import write_workbook

        return Export(write_workbook(event, posted, accuracy), [])
    if extension == "json":
        from tdtool.formats.event_json import write_json

        return Export(write_json(event), [])
    if extension == "html":
        from tdtool.formats.html_writer import write_html

        data = write_html(event, section, (posted or {}).get(section.id))
    else:
        data = {"csv": write_csv, "trf": write_trf, "pgn": write_pgn}[extension](event, section)
    lost = losses(event, section, extension)
    warnings = [f"The {extension} file leaves out {lost}."] if lost else []
    return Export(data, [*warnings, *cautions(event, section, extension)])


def cautions(event: Event, section: Section, extension: str) -> Iterator[str]:
    """What a format holds, but other programs will get wrong."""
    if extension == "pgn" and rounds_without_colours(section.rounds):
        yield "PGN must name a White and a Black. Games tagged Colours “unknown” may have them the wrong way round."
    if extension != "trf":
        return
    if _has_unknown_opponents(section):
        yield "Games against unknown opponents are written as byes, and other programs will take them for byes."
    if not section.rounds_known:
        yield "The games' rounds are not known, and other programs will take those in the file for the real ones."
    codes = {line[:3] for line in kept_lines(event, section).tail} & {"013", "299", "310"}
    if codes and not section.system.of_teams:
        yield f"bbpPairings refuses a file with these records, kept from the import: {listing(sorted(codes))}."


def _has_unknown_opponents(section: Section) -> bool:
    return any(bye.opponent_unknown for each in section.rounds for bye in each.byes)


def losses(event: Event, section: Section, extension: str) -> str:
    """What a format would leave out of this event, as a list in words."""
    by_entry = event.people_by_entry()
    people = [by_entry[entry.id] for entry in section.entries]
    games = [game for each in section.rounds for game in each.games]
    results = [game.result for game in games if game.result]
    unusual = any((each.white, each.black) not in PGN_RESULTS or not each.rated for each in results)
    kept, decisions = kept_lines(event, section), section.decisions
    if extension == "trf" and Counter(kept.penalties) == Counter(decisions.penalties):
        decisions = replace(decisions, penalties=())
    decided = decisions != Decisions(decisions.first_colour)
    adjusted = section.forbidden_pairs or accelerated_in(section)
    own_inputs = any(
        system.startswith(("fide", "uschess")) for each in section.entries for system in each.rating_inputs
    )
    entries, drafts = section.entries, not all(each.published for each in section.rounds)
    seating = any(entry.fixed_table or entry.exempt_from_bye for entry in entries)
    for_report = (event.details, section.details) != (EventDetails(), SectionDetails())
    # What a format can lack: whether this event has any of it, and which formats lack it.
    parts: list[tuple[str, object, str]] = [
        ("the other sections", len(event.sections) > 1, "csv trf html pgn"),
        ("the event's name and details", True, "csv"),
        ("the pairing and tie-break settings", True, "csv html pgn"),
        ("the rating settings", section.rating_systems != ("fide",), "csv trf html pgn"),
        ("the points for a win, draw and bye", section.scoring != Scoring(), "csv html pgn"),
        ("acceleration and forbidden pairs", adjusted, "csv html pgn"),
        ("pairing numbers; for other programs, also byes and players without a game", True, "pgn"),
        ("results other than a win or a draw", unusual, "pgn"),
        ("birth dates", any(person.born for person in people), "html pgn"),
        ("contact details", any(person.contact for person in people), "csv trf html pgn"),
        ("clubs and US Chess IDs", any(person.club or person.uschess_id for person in people), "trf pgn"),
        ("states and membership dates", any(person.state or person.expires for person in people), "trf pgn"),
        (f"the end of names over {NAME_WIDTH} characters", any(len(each.name) > NAME_WIDTH for each in people), "trf"),
        ("players' own K, games and floors", any(entry.rating_inputs for entry in section.entries), "trf html pgn"),
        ("inputs typed or imported for one rating system", own_inputs, "csv"),
        ("who is a house player or a re-entry", any(e.house or e.replaces for e in section.entries), "csv pgn"),
        ("the teams and their matches", section.system.of_teams, "csv pgn"),
        ("the end of long team names", any(len(team.name) > TEAM_NAME_WIDTH for team in section.teams), "trf"),
        ("board numbers", games, "csv trf"),
        ("games for rating only", any(game.rating_only or game.rating_result for game in games), "csv trf"),
        ("moves on the ladder, challenges and who has come tonight", is_season(section), "csv trf pgn"),
        ("play-off games", any(game.play_off for game in games), "csv trf"),
        ("decisions on level ties", any(each.rulings for each in section.rounds), "csv trf pgn"),
        ("penalties, play-offs, lots and prizes paid", decided, "csv trf html pgn"),
        ("keeping families and clubs apart", section.apart != ApartRules(), "csv trf html pgn"),
        ("the prize fund", section.prizes != PrizeFund(), "csv trf html pgn"),
        ("the entry fee and limits", section.entry_rules != EntryRules(), "csv trf html pgn"),
        ("fees due and paid", any(entry.fee != Fee() for entry in entries), "csv trf html pgn"),
        ("who has checked in", any(entry.checked_in for entry in entries), "csv trf html pgn"),
        ("fixed tables and exemptions from the bye", seating, "csv trf html pgn"),
        ("who is expelled", any(entry.expelled for entry in entries), "csv trf pgn"),
        ("where assigned ratings came from", any(entry.assigned_from for entry in entries), "trf"),
        ("grades and families", any(each.grade is not None or each.family for each in people), "trf html pgn"),
        ("further rules for the standings", section.ranking != RankingRules(), "csv trf html pgn"),
        ("temporary results", any(game.pairing_result for game in games), "csv trf pgn"),
        ("notes on games and which results were checked", any(g.note or g.checked for g in games), "csv trf pgn"),
        ("that the games' rounds are not known", not section.rounds_known, "csv"),
        ("games against unknown opponents", _has_unknown_opponents(section), "pgn"),
        ("the records kept from a TRF file", has_kept_records(section), "csv html pgn"),
        (f"imported records that may no longer be true ({listing(sorted(kept.stale))})", kept.stale, "trf"),
        ("the rounds' dates", any(section.round_dates), "csv html"),
        ("the details for the rating report", for_report, "csv trf html pgn"),
        ("rounds that are drafts", drafts, "html pgn"),
        ("which rounds are drafts", drafts, "csv trf"),
        ("the record of how rounds were paired", any(each.record for each in section.rounds), "csv trf html pgn"),
    ]
    return "; ".join(what for what, present, formats in parts if present and extension in formats.split())
