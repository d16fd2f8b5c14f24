"""The rules that a director can override, and where each federation states them."""

from enum import Enum

from tdtool.tournament.pairing_record import Reason, Topic
from tdtool.tournament.pairing_rules import PairingSystem


class Rule(Enum):
    """Its topic, FIDE's article and US Chess's. FIDE's basic rules leave bans and re-entries to the event."""

    REMATCH = Topic.OPPONENT, "C.04.1, 2", "27A1"
    BAN = Topic.OPPONENT, "", "28T"
    RE_ENTRY = Topic.OPPONENT, "", "28S"
    ONE_BYE = Topic.BYE, "C.04.1, 3", "28L"
    SECOND_BYE = Topic.BYE, "C.04.1, 4", "28L3"
    SCORE_GROUP = Topic.GROUP, "C.04.1, 5", "27A2"
    COLOUR_LEAD = Topic.COLOUR, "C.04.1, 6", "27A4"
    THREE_RUNNING = Topic.COLOUR, "C.04.1, 7", "29E5f"


def broken(system: PairingSystem, rule: Rule, text: str, *about: int) -> Reason:
    topic, fide, uschess = rule.value
    article = f"US Chess {uschess}" if system is PairingSystem.USCHESS else fide if system.is_swiss else ""
    return Reason(topic, text, article, about)
