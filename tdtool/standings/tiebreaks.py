"""The tie-breaks of players, FIDE's (handbook C.07) and US Chess's (rule 34E), and the codes that name them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tdtool.errors import BadInput
from tdtool.standings import by_rating, opposition, own_record, uschess
from tdtool.standings.direct_encounter import places_among
from tdtool.standings.scores import Rule, Scores
from tdtool.standings.values import PLAIN, Modifiers, Value
from tdtool.tournament.model import PairingSystem, Section
from tdtool.tournament.notation import joined, points_text
from tdtool.tournament.results import HALF

NOT_FIDE = "OTHER_"  # TRF's prefix for a tie-break that is not in the handbook
FORMER_CODES = {"GE": "REP"}


@dataclass(frozen=True, slots=True)
class Method:
    """It has a `rule` for one player, or a rule `among` those who are tied."""

    name: str
    article: str
    rule: Rule | None = None
    takes: str = ""  # the letters of its modifiers; any order can be reversed
    decimals: int = 0
    among: Callable[[Scores, Sequence[int]], dict[int, Value]] | None = None
    lower_first: bool = False

    @property
    def needs_ratings(self) -> bool:
        return self.article.startswith("10.") or self.rule is uschess.opposition_rating

    @property
    def source(self) -> str:
        return f"US Chess {self.article}" if "E" in self.article else f"FIDE C.07, {self.article}"


METHODS = {
    "BH": Method("Buchholz", "8.1", opposition.buchholz, "CMPF", 1),
    "SB": Method("Sonneborn-Berger", "9.1", opposition.sonneborn_berger, "CMPF", 2),
    "FB": Method("Fore Buchholz", "8.3", opposition.fore_buchholz, "CMP", 1),
    "AOB": Method("Opponents' average Buchholz", "8.2", opposition.average_buchholz, "CMPF"),
    "KS": Method("Koya", "9.2", opposition.koya, "L", 1),
    "DE": Method("Direct encounter", "6", takes="P", among=places_among, lower_first=True),
    "WIN": Method("Wins, with forfeits and full-point byes", "7.1", own_record.wins),
    "WON": Method("Games won over the board", "7.2", own_record.games_won),
    "BPG": Method("Games played with Black", "7.3", own_record.games_with_black),
    "BWG": Method("Games won with Black", "7.4", own_record.wins_with_black),
    "PS": Method("Progressive score", "7.5", own_record.progressive, "C", 1),
    "REP": Method("Rounds elected to play", "7.6", own_record.rounds_elected),
    "STD": Method("Standard points", "7.7", own_record.standard_points, decimals=1),
    "TPN": Method("Pairing number", "7.8", own_record.pairing_number, lower_first=True),
    "ARO": Method("Opponents' average rating", "10.1", by_rating.average_rating, "CM"),
    "TPR": Method("Performance rating", "10.2", by_rating.tournament_performance, "CM"),
    "PTP": Method("Perfect performance", "10.3", by_rating.perfect_performance, "CM"),
    "APRO": Method("Opponents' average performance", "10.4", by_rating.opponents_performance, "CM"),
    "APPO": Method("Opponents' average perfect performance", "10.5", by_rating.opponents_perfect_performance, "CM"),
    "RTNG": Method("Own rating", "10.6", by_rating.own_rating),
    "US-MM": Method("Modified median", "34E1", uschess.modified_median, decimals=1),
    "US-SOLKOFF": Method("Solkoff", "34E2", uschess.solkoff, decimals=1),
    "US-CUM": Method("Cumulative", "34E3", uschess.cumulative, decimals=1),
    "US-MEDIAN": Method("Median", "34E4", uschess.median, decimals=1),
    "US-H2H": Method("Head to head", "34E5", among=uschess.head_to_head),
    "US-BLACKS": Method("Most Blacks", "34E6", uschess.most_blacks),
    "US-KASHDAN": Method("Kashdan", "34E7", uschess.kashdan),
    "US-OPPCUM": Method("Opposition's cumulative", "34E9", uschess.opposition_cumulative, decimals=1),
    "US-ARO": Method("Opposition's average rating", "34E11", uschess.opposition_rating, decimals=1),
}
USUAL: dict[PairingSystem, tuple[str, ...]] = {
    **dict.fromkeys(PairingSystem, ()),
    PairingSystem.USCHESS: ("US-MM", "US-SOLKOFF", "US-CUM", "US-OPPCUM"),
    PairingSystem.CLUB_NIGHT: ("WON",),
    PairingSystem.DUTCH: ("BH/C1", "BH", "SB", "DE", "WIN"),
    PairingSystem.BERGER: ("DE", "WIN", "SB"),  # Buchholz says nothing when all play all (article 8)
}
WRITTEN = {"C": "/C1, /C2", "M": "/M1, /M2", "L": "/L+n, /L-n", "P": "/P", "F": "/F", "R": "/R"}


@dataclass(frozen=True, slots=True)
class TieBreak:
    kind: str
    modifiers: Modifiers = PLAIN

    @property
    def method(self) -> Method:
        return METHODS[self.kind]

    @property
    def is_fide(self) -> bool:
        return not self.kind.startswith("US-")

    @property
    def lower_first(self) -> bool:
        return self.method.lower_first != self.modifiers.reverse

    @property
    def suffixes(self) -> dict[str, str]:
        """Its modifiers as TRF writes them, by letter; a median is under C, as a kind of cut."""
        own = self.modifiers
        written = {
            "C": own.low and f"{'M' if own.high else 'C'}{own.low}",
            "L": own.limit and f"L{own.limit:+}",
            "P": own.forfeits and "P",
            "F": own.fore and "F",
            "R": own.reverse and "R",
        }
        return {letter: suffix for letter, suffix in written.items() if suffix}

    @property
    def code(self) -> str:
        return "/".join([self.kind, *self.suffixes.values()])

    @property
    def name(self) -> str:
        own = self.modifiers
        cut = f" {'Median' if own.high else 'Cut'}-{own.low}" if own.low else ""
        limit = f"limit {points_text(HALF * abs(own.limit))} {'higher' if own.limit > 0 else 'lower'}"
        notes = {limit: own.limit, "forfeits as games": own.forfeits, "last round drawn": own.fore}
        said = ", ".join(words for words, applies in {**notes, "reversed": own.reverse}.items() if applies)
        return f"{self.method.name}{cut}{f' ({said})' if said else ''}"

    def seen_in(self, scores: Scores) -> Scores:
        """The scores of the opponents, and the games, as it counts them."""
        return scores.as_modified(replace(self.modifiers, fore=True) if self.kind == "FB" else self.modifiers)

    def values(self, scores: Scores, groups: Sequence[Sequence[int]]) -> dict[int, Value]:
        """For everyone in these groups of players who are level so far."""
        rule, among = self.method.rule, self.method.among
        if among:
            scores = self.seen_in(scores)
            return {entry: value for tied in groups for entry, value in among(scores, tied).items()}
        assert rule
        return {entry: rule(scores, entry, self.modifiers) for tied in groups for entry in tied}


def parse_tiebreak(code: str) -> TieBreak:
    """Read TRF's spelling, `BH/C1/P`, or the handbook's, `BH-C1`."""
    shown = code.strip()[:40]
    found = re.fullmatch(rf"(?:{NOT_FIDE})?((?:US-)?[A-Z0-9]+)([/-].*)?", code.strip().upper())
    if not found or (kind := FORMER_CODES.get(found[1], found[1])) not in METHODS:
        raise BadInput(f"tdtool has no tie-break “{shown}”. It has {', '.join(METHODS)}.")
    takes, modifiers, seen = f"{METHODS[kind].takes}R", PLAIN, set()
    for suffix in re.findall(r"[/-](L-?[^/-]*|[^/-]*)", found[2] or ""):
        if suffix[:1] not in takes or not re.fullmatch(r"[CM][12]|L[+-]?[0-9]{1,2}|[PFR]", suffix):
            possible = joined(", ".join(WRITTEN[each] for each in takes).split(", "))
            raise BadInput(f"In “{shown}”, /{suffix[:10]} means nothing for {kind}, which takes only {possible}.")
        if (letter := suffix[0].replace("M", "C")) in seen:
            raise BadInput(f"In “{shown}”, /{suffix} repeats or contradicts a modifier before it.")
        seen.add(letter)
        modifiers = _modified(modifiers, suffix)
    return TieBreak(kind, modifiers)


def _modified(modifiers: Modifiers, suffix: str) -> Modifiers:
    match suffix[0]:
        case "C":
            return replace(modifiers, low=int(suffix[1]))
        case "M":
            return replace(modifiers, low=int(suffix[1]), high=int(suffix[1]))
        case "L":
            return replace(modifiers, limit=int(suffix[1:]))
        case "P":
            return replace(modifiers, forfeits=True)
        case "F":
            return replace(modifiers, fore=True)
    return replace(modifiers, reverse=True)


def tiebreaks_of(section: Section) -> list[TieBreak]:
    codes = USUAL[section.system] if section.tiebreaks is None else section.tiebreaks
    return [parse_tiebreak(code) for code in codes]
