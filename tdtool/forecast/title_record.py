"""The record of the matches for the world title, against which imported games are checked."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from tdtool.forecast.scoresheets import Pair
from tdtool.forecast.terms import DRAW, LOSS, WIN, IfLevel, Points, Terms
from tdtool.tournament.spelling import words

TITLE_EVENT = re.compile(r"world|wch|braingames|\Awcc|\bwm\b", re.IGNORECASE)
KNOCKOUT_EVENT = re.compile(r"fide.*(?:\bk\.?o\b|knock)", re.IGNORECASE)
KNOCKOUT_YEARS = range(1997, 2005)
OTHER_SPELLINGS = {
    "alekhine": ("aljechin", "alekhin"),
    "bogoljubov": ("bogoljubow", "bogolyubov"),
    "chigorin": ("tschigorin", "tchigorin"),
    "janowski": ("janowsky",),
    "korchnoi": ("kortschnoj", "kortchnoi", "korchnoy"),
    "petrosian": ("petrosyan",),
}


@dataclass(frozen=True, slots=True)
class Known:
    """A game that the usual files lack or get wrong, from the first player's side."""

    points: Points
    white: bool
    forfeit: bool = False


@dataclass(frozen=True, slots=True)
class TitleMatch:
    """The champion is named first, and `results` are that player's wins, draws and losses, forfeits included."""

    year: int
    players: Pair  # by the name that every spelling has
    results: tuple[int, int, int]
    terms: Terms
    tiebreak: Points | None = None
    remark: str = ""
    known: dict[int, Known] = field(default_factory=dict)
    stopped: bool = False

    @property
    def key(self) -> str:
        return "-".join([str(self.year), *self.players]).lower()

    @property
    def score(self) -> Points:
        wins, draws, losses = self.results
        return wins + draws / 2, losses + draws / 2

    @property
    def first_won(self) -> bool | None:
        own, other = self.tiebreak or self.score
        return None if self.stopped else own >= other

    def is_first(self, name: str) -> bool:
        return _is_called(name, self.players[0])


def _wins(wins: int, games: int | None = None) -> Terms:
    return Terms(games, wins, IfLevel.FIRST)


def _keeps(games: int) -> Terms:
    return Terms(games, if_level=IfLevel.FIRST)


_SIX_WINS = "The winner also needed six wins, which the chances leave out."
RECORD = (
    TitleMatch(1886, ("Steinitz", "Zukertort"), (10, 5, 5), _wins(10), remark="There was no champion before it."),
    TitleMatch(1889, ("Steinitz", "Chigorin"), (10, 1, 6), _keeps(20)),
    TitleMatch(1890, ("Steinitz", "Gunsberg"), (6, 9, 4), _keeps(20)),
    TitleMatch(1892, ("Steinitz", "Chigorin"), (10, 5, 8), _wins(10)),
    TitleMatch(1894, ("Steinitz", "Lasker"), (5, 4, 10), _wins(10)),
    TitleMatch(1896, ("Lasker", "Steinitz"), (10, 5, 2), _wins(10)),
    TitleMatch(1907, ("Lasker", "Marshall"), (8, 7, 0), _wins(8)),
    TitleMatch(1908, ("Lasker", "Tarrasch"), (8, 5, 3), _wins(8)),
    TitleMatch(1909, ("Lasker", "Janowski"), (7, 2, 1), _keeps(10), remark="It is usually counted as an exhibition."),
    TitleMatch(1910, ("Lasker", "Schlechter"), (1, 8, 1), _keeps(10)),
    TitleMatch(1910, ("Lasker", "Janowski"), (8, 3, 0), _wins(8)),
    TitleMatch(1921, ("Lasker", "Capablanca"), (0, 10, 4), _wins(8, 24), remark="Lasker gave it up after game 14."),
    TitleMatch(1927, ("Capablanca", "Alekhine"), (3, 25, 6), _wins(6)),
    TitleMatch(1929, ("Alekhine", "Bogoljubov"), (11, 9, 5), _keeps(30), remark=_SIX_WINS),
    TitleMatch(1934, ("Alekhine", "Bogoljubov"), (8, 15, 3), _keeps(30), remark=_SIX_WINS),
    TitleMatch(1935, ("Alekhine", "Euwe"), (8, 13, 9), _keeps(30), remark=_SIX_WINS),
    TitleMatch(1937, ("Euwe", "Alekhine"), (4, 11, 10), _keeps(30), remark=_SIX_WINS),
    TitleMatch(1951, ("Botvinnik", "Bronstein"), (5, 14, 5), _keeps(24)),
    TitleMatch(1954, ("Botvinnik", "Smyslov"), (7, 10, 7), _keeps(24)),
    TitleMatch(1957, ("Botvinnik", "Smyslov"), (3, 13, 6), _keeps(24)),
    TitleMatch(1958, ("Smyslov", "Botvinnik"), (5, 11, 7), _keeps(24)),
    TitleMatch(1960, ("Botvinnik", "Tal"), (2, 13, 6), _keeps(24)),
    TitleMatch(1961, ("Tal", "Botvinnik"), (5, 6, 10), _keeps(24)),
    TitleMatch(1963, ("Botvinnik", "Petrosian"), (2, 15, 5), _keeps(24)),
    TitleMatch(1966, ("Petrosian", "Spassky"), (4, 17, 3), _keeps(24)),
    TitleMatch(1969, ("Petrosian", "Spassky"), (4, 13, 6), _keeps(24)),
    TitleMatch(1972, ("Spassky", "Fischer"), (3, 11, 7), _keeps(24), known={2: Known(WIN, False, forfeit=True)}),
    TitleMatch(1978, ("Karpov", "Korchnoi"), (6, 21, 5), _wins(6)),
    TitleMatch(1981, ("Karpov", "Korchnoi"), (6, 10, 2), _wins(6), known={7: Known(DRAW, False)}),
    TitleMatch(1984, ("Karpov", "Kasparov"), (5, 40, 3), _wins(6), stopped=True),
    TitleMatch(1985, ("Karpov", "Kasparov"), (3, 16, 5), _keeps(24)),
    TitleMatch(1986, ("Kasparov", "Karpov"), (5, 15, 4), _keeps(24)),
    TitleMatch(1987, ("Kasparov", "Karpov"), (4, 16, 4), _keeps(24)),
    TitleMatch(1990, ("Kasparov", "Karpov"), (4, 17, 3), _keeps(24)),
    TitleMatch(1993, ("Kasparov", "Short"), (6, 13, 1), _keeps(24), remark="For the PCA's title."),
    TitleMatch(1993, ("Karpov", "Timman"), (6, 13, 2), Terms(24), remark="For FIDE's title, which was vacant."),
    TitleMatch(1995, ("Kasparov", "Anand"), (4, 13, 1), _keeps(20), remark="For the PCA's title."),
    TitleMatch(1996, ("Karpov", "Kamsky"), (6, 9, 3), Terms(20), remark="For FIDE's title."),
    TitleMatch(1998, ("Karpov", "Anand"), (2, 2, 2), Terms(6), (2, 0), "For FIDE's title."),
    TitleMatch(2000, ("Kasparov", "Kramnik"), (0, 13, 2), _keeps(16)),
    TitleMatch(2004, ("Kramnik", "Leko"), (2, 10, 2), _keeps(14)),
    TitleMatch(2006, ("Kramnik", "Topalov"), (3, 6, 3), Terms(12), (2.5, 1.5), known={5: Known(LOSS, True, True)}),
    TitleMatch(2008, ("Anand", "Kramnik"), (3, 7, 1), Terms(12)),
    TitleMatch(2010, ("Anand", "Topalov"), (3, 7, 2), Terms(12)),
    TitleMatch(2012, ("Anand", "Gelfand"), (1, 10, 1), Terms(12), (2.5, 1.5)),
    TitleMatch(2013, ("Anand", "Carlsen"), (0, 7, 3), Terms(12)),
    TitleMatch(2014, ("Carlsen", "Anand"), (3, 7, 1), Terms(12)),
    TitleMatch(2016, ("Carlsen", "Karjakin"), (1, 10, 1), Terms(12), (3, 1)),
    TitleMatch(2018, ("Carlsen", "Caruana"), (0, 12, 0), Terms(12), (3, 0)),
    TitleMatch(2021, ("Carlsen", "Nepomniachtchi"), (4, 7, 0), Terms(14)),
    TitleMatch(2023, ("Nepomniachtchi", "Ding"), (3, 8, 3), Terms(14), (1.5, 2.5), "The title was vacant."),
    TitleMatch(2024, ("Ding", "Gukesh"), (2, 9, 3), Terms(14), known=dict.fromkeys((5, 13), Known(DRAW, False))),
)


def title_match(pair: Pair, year: int, events: Collection[str]) -> TitleMatch | None:
    """`year` is that of the first game."""
    if not any(TITLE_EVENT.search(event) for event in events):
        return None
    candidates = (each for each in RECORD if each.year == year)
    return next((e for e in candidates if any(all(map(_is_called, p, e.players)) for p in (pair, pair[::-1]))), None)


def is_knockout(event: str, year: int) -> bool:
    """FIDE's knockouts mix classical, rapid and blitz games, mostly unmarked. Only the final of 1998 is a match."""
    return year in KNOCKOUT_YEARS and bool(KNOCKOUT_EVENT.search(event))


def _is_called(name: str, surname: str) -> bool:
    return not {surname.lower(), *OTHER_SPELLINGS.get(surname.lower(), ())}.isdisjoint(words(name))
