"""The usual kinds of event, ready set up."""

from dataclasses import dataclass

from tdtool.tournament.model import PairingSystem, Section
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.results import HALF, Scoring
from tdtool.tournament.variations import Variations


@dataclass(frozen=True, slots=True)
class Preset:
    label: str
    summary: str
    section: Section


PRESETS = {
    "fide_swiss": Preset(
        "FIDE Swiss",
        "Dutch system, 9 rounds, Buchholz Cut-1 first. FIDE rated.",
        Section(1, planned_rounds=9),
    ),
    "uschess_weekend": Preset(
        "US Chess weekend",
        "US Chess Swiss, 5 rounds, modified median first. Regular rating.",
        Section(1, system=PairingSystem.USCHESS, planned_rounds=5, rating_systems=("uschess",)),
    ),
    "scholastic": Preset(
        "Scholastic",
        "US Chess Swiss, 4 rounds, school mates kept apart. Dual rated.",
        Section(
            1,
            system=PairingSystem.USCHESS,
            planned_rounds=4,
            tiebreaks=("US-MM", "US-SOLKOFF", "US-CUM", "US-OPPCUM", "US-KASHDAN"),
            rating_systems=("uschess", "uschess-quick"),
            rules=PairingRules(uschess=Variations(team_mates_apart=True)),
        ),
    ),
    "club_night": Preset(
        "Club night",
        "A season's ladder for whoever comes. The bye is worth ½. Club Elo.",
        Section(1, system=PairingSystem.CLUB_NIGHT, scoring=Scoring(pairing_bye=HALF), rating_systems=("elo",)),
    ),
    "quads": Preset(
        "Quads",
        "Round robins of four, cut from the field by rating. US Chess rated.",
        Section(
            1,
            system=PairingSystem.BERGER,
            tiebreaks=("SB", "DE"),
            rating_systems=("uschess",),
            rules=PairingRules(quads=True),
        ),
    ),
    "blitz_double": Preset(
        "Blitz double round",
        "Dutch system, 5 rounds of two games each. FIDE blitz rated.",
        Section(1, planned_rounds=5, rating_systems=("fide-blitz",), rules=PairingRules(games=2)),
    ),
    "team_league": Preset(
        "Team league",
        "All teams play all, on 4 boards, for match points. FIDE rated.",
        Section(1, system=PairingSystem.TEAM_BERGER),
    ),
    "knockout": Preset(
        "Knockout",
        "Seeded by rating, two games a round, play-offs. FIDE rated.",
        Section(1, system=PairingSystem.KNOCKOUT, rules=PairingRules(games=2)),
    ),
    "match": Preset(
        "Match",
        "Two players, 6 games, colours alternating. FIDE rated.",
        Section(1, system=PairingSystem.MATCH, planned_rounds=6),
    ),
}
