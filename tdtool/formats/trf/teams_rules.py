"""Reading how a TRF file's team event is scored and ranked."""

import re
from dataclasses import replace

from tdtool.errors import BadInput
from tdtool.formats.reading import located
from tdtool.formats.trf.layout import columns
from tdtool.formats.trf.lines import tiebreak_codes
from tdtool.formats.trf.teams_records import TeamRecords
from tdtool.tournament.model import Section
from tdtool.tournament.notation import listing
from tdtool.tournament.results import ByeKind
from tdtool.tournament.team_tiebreaks import TeamScore, parse_team_tiebreak
from tdtool.tournament.teams import BoardColours, ByeWorth, ColourType, TeamRules
from tdtool.tournament.values import parse_points


def with_rules(section: Section, rules: TeamRules) -> Section:
    return replace(section, rules=replace(section.rules, teams=rules))


def read_rules(section: Section, records: TeamRecords, kind: str, warnings: list[str]) -> TeamRules:
    rules = section.rules.teams
    if code := re.search(r"(?:FIDE_TEAM|TEAM_SWISS)(?:_TYPE([AB]))?(?:_([MG]P))?(_[MG]P)?", kind):
        no_type = ColourType.NONE if code[2] and code[0].startswith("FIDE") else ColourType.A
        rules = replace(
            rules,
            colour_type=ColourType(code[1].lower()) if code[1] else no_type,
            primary=TeamScore(code[2] or TeamScore.MATCH),
            primary_only=bool(code[2] and not code[3]),
        )
    for where, line in records.lines("362"):
        with located(where):
            given = {letter: parse_points(text) for letter, text in re.findall(r"T([WDL]) *([0-9.]+)", line)}
            rules = replace(
                rules, win=given.get("W", rules.win), draw=given.get("D", rules.draw), loss=given.get("L", rules.loss)
            )
    for where, line in records.lines("352"):
        written = line[4:].strip().upper()
        written = written.translate(str.maketrans("WB", "BW")) if written.startswith("B") else written
        fitting = [each for each in (rules.board_colours, *BoardColours) if (each * len(written)).startswith(written)]
        if not fitting:
            warnings.append(f"tdtool lacks the colours by board in {where}. In new rounds they alternate.")
        rules = replace(rules, boards=len(written), board_colours=next(iter(fitting), BoardColours.ALTERNATING))
    return _with_tiebreaks(rules, records, warnings)


def _with_tiebreaks(rules: TeamRules, records: TeamRecords, warnings: list[str]) -> TeamRules:
    known, unknown = [], []
    for place, code in enumerate(tiebreak_codes(records.by_code)):
        if code.upper() in ("MPTS", "GPTS") and not place:
            rules = replace(rules, primary=TeamScore(code.upper()[:2]))
        elif code.upper() == f"{rules.primary.other}TS":
            known.append("MPvGP")
        elif code.upper() not in ("PTS", f"{rules.primary}TS", ""):
            try:
                known.append(parse_team_tiebreak(code).code)
            except BadInput:
                unknown.append(code)
    if unknown:
        warnings.append(f"tdtool lacks these tie-breaks and ranks without them: {listing(unknown)}.")
    return replace(rules, tiebreaks=tuple(known))


def with_bye_worth(section: Section, records: TeamRecords, warnings: list[str]) -> Section:
    rules = section.rules.teams
    for where, line in records.lines("320")[:1]:
        with located(where):
            match_points, game_points = (
                parse_points(line[at].strip() or "0") for at in (columns(5, 8), columns(10, 13))
            )
        worths = {each: replace(rules, bye_match_points=each, bye_game_points=each) for each in ByeWorth}
        by_match = {each: abs(own.match_scoring.pairing_bye - match_points) for each, own in worths.items()}
        by_games = {
            each: abs(own.game_scoring(section.scoring).pairing_bye - game_points) for each, own in worths.items()
        }
        if min(by_match.values()) or min(by_games.values()):
            warnings.append(f"tdtool lacks the bye's value in {where} and took the nearest. See the settings.")
        nearest = [min(gaps, key=gaps.__getitem__) for gaps in (by_match, by_games)]
        return with_rules(section, replace(rules, bye_match_points=nearest[0], bye_game_points=nearest[1]))
    if any(match.black is None and match.bye is ByeKind.PAIRING for each in section.rounds for match in each.matches):
        warnings.append("The file does not say what a team's bye is worth. It counts as a draw; see the settings.")
    return section
