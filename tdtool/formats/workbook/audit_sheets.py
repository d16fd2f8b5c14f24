"""Club Elo and FIDE changes as sheets of live formulas, so that a treasurer can follow and change any figure.

The formulas restate `tdtool.rating` for a spreadsheet. A test has LibreOffice recalculate them.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.rating_reports import AFTER, BEFORE, CHANGE, EXPECTED, OPPONENT, SCORE, THEIR_RATING
from tdtool.formats.report import FIRST_ROW, NAME, NO, Cell, Column, Report
from tdtool.formats.workbook.parts import games_sheet_name
from tdtool.rating import fide, fide_tables
from tdtool.rating.change import RatingChange
from tdtool.rating.names import SYSTEMS
from tdtool.rating.systems import RatedSection

TABLE = "FIDE table"
GAME_CHANGE = replace(CHANGE, decimals=2, strong=False)
GAME_COLUMNS = [NO, NAME, Column("Round"), BEFORE, OPPONENT, THEIR_RATING, EXPECTED, SCORE, Column("K"), GAME_CHANGE]
ELO_COLUMNS = [*GAME_COLUMNS, Column("Floor"), AFTER]
ELO_LEGEND = (
    "Expected = 1 / (1 + 10^((Their rating − Before) / 400)). Change = K × (Score − Expected). "
    "After = Before + the changes, and at least the floor. Ratings keep their decimals."
)


@dataclass(frozen=True, slots=True)
class Block:
    """One player's games that were rated together, or an adjustment."""

    player: Hashable  # a later block of the same player starts from this one's After
    occasion: Hashable  # the two sides of a game have the same one
    own: int  # as the opponents' games name this player
    cells: Mapping[str, Cell]  # by heading, for each of its rows
    rating: RatingChange


class GameRows:
    """A row for each side of each game. Ratings are references to the cells where they arise."""

    def __init__(self, columns: Sequence[Column], names: Mapping[int, str], rounds_known: bool = True) -> None:
        self.columns, self._names, self._rounds_known = list(columns), names, rounds_known
        self.rows: list[list[Cell]] = []
        self.formulas: dict[int, dict[int, str]] = defaultdict(dict)
        self.last_after: dict[Hashable, str] = {}
        self._index = {column.heading: index for index, column in enumerate(columns)}
        self._letters = {heading: column_letters(index) for heading, index in self._index.items()}
        self._sides: dict[tuple[Hashable, int, int, int], list[int]] = defaultdict(list)

    def at(self, heading: str, row: int) -> str:
        return f"{self._letters[heading]}{FIRST_ROW + row}"

    def put(self, heading: str, row: int, formula: str) -> None:
        self.formulas[row][self._index[heading]] = formula

    def add(self, block: Block) -> range:
        """The block's rows, with every formula but the expected score's."""
        rating, first = block.rating, len(self.rows)
        shared = {**block.cells, "Before": rating.before, "K": rating.k}
        before, k = self.at("Before", first), self.at("K", first)
        for game, exact in zip(rating.games, rating.expected, strict=True):
            row, score, expected = len(self.rows), float(game.score), float(exact)
            self._sides[block.occasion, game.round, block.own, game.opponent].append(row)
            opponent = {"Opponent": self._names.get(game.opponent), "Their rating": game.opponent_rating}
            change = (rating.k or 0) * (score - expected)
            figures = {
                "Round": game.round * self._rounds_known or None,
                "Expected": expected,
                "Score": score,
                "Change": change,
            }
            self._add_row({**shared, **opponent, **figures})
            self.put("Change", row, f"{self.at('K', row)}*({self.at('Score', row)}-{self.at('Expected', row)})")
            if row > first:
                self.put("Before", row, before)
                self.put("K", row, k)
        if not rating.games:
            assert rating.exact is not None and rating.change is not None
            self._add_row({"Before": rating.exact - rating.change, "Change": rating.change, **block.cells})
        return range(first, len(self.rows))

    def add_elo(self, block: Block) -> range:
        rows, rating = self.add(block), block.rating
        for row in rows if rating.games else ():
            self.put("Expected", row, f"1/(1+10^(({self.at('Their rating', row)}-{self.at('Before', row)})/400))")
        first, last = rows[0], rows[-1]
        if block.player in self.last_after:
            self.put("Before", first, self.last_after[block.player] + _plus(rating.elsewhere))
        self.rows[last][self._index["Floor"]], self.rows[last][self._index["After"]] = rating.floor, rating.exact
        # Not SUM: where rows depend on earlier rows, LibreOffice 7.4 may add up a range before calculating it.
        changes = "+".join(self.at("Change", row) for row in rows)
        self.put("After", last, f"MAX({self.at('Floor', last)},{self.at('Before', first)}+{changes})")
        self.last_after[block.player] = self.at("After", last)
        return rows

    def report(self, name: str, heading: str, legend: str) -> Report:
        for (occasion, number, own, other), rows in self._sides.items():
            for row, reply in zip(rows, self._sides.get((occasion, number, other, own), ()), strict=False):
                self.put("Their rating", row, self.at("Before", reply))
        return Report("games", name, heading, self.columns, self.rows, legend, formulas=self.formulas)

    def _add_row(self, cells: Mapping[str, Cell]) -> None:
        self.rows.append(list(map(cells.get, self._index)))


def audit_sheets(
    rated: RatedSection, summary: Report, names: Mapping[int, str], tabs: tuple[str, str]
) -> tuple[Report, Report]:
    """The summary with formulas, and the sheet of games that they add up. `tabs` are the two sheets' names."""
    is_elo = rated.system == "elo"
    games = GameRows(ELO_COLUMNS if is_elo else GAME_COLUMNS, names, rated.rounds_known)
    formulas: dict[int, dict[int, str]] = {}
    index = {column.heading: position for position, column in enumerate(summary.columns)}
    letters = {heading: column_letters(position) for heading, position in index.items()}
    for row, player in enumerate(rated.players):
        rating, own = player.rating, {heading: f"{letter}{FIRST_ROW + row}" for heading, letter in letters.items()}
        if rating.k is None or not rating.games:
            continue
        cells: dict[str, Cell] = {"No": player.entry.number, "Name": player.person.name}
        blocks = [Block(row, 0, player.entry.id, cells, step) for step in rating.steps or (rating,)]
        added = [games.add_elo(block) if is_elo else games.add(block) for block in blocks]
        for rows, block in zip(added, blocks, strict=True):
            # By number, so that the summary may be sorted.
            place = f"MATCH({games.at('No', rows[0])},{_column(tabs[0], letters['No'])},0)"
            if rows is added[0] and (is_elo or block.rating.before == rating.before):
                games.put("Before", rows[0], f"INDEX({_column(tabs[0], letters['Before'])},{place})")
            if block.rating.k == rating.k:
                games.put("K", rows[0], f"INDEX({_column(tabs[0], letters['K'])},{place})")
            if not is_elo:
                _add_fide_expectations(games, rows, block.rating, fide.edition_on(rated.day, rated.system))
        surplus = None if is_elo else player.entry.inputs_for(rated.system).period_surplus
        last_after = f"{_tab(tabs[1])}!{games.last_after[row]}" if is_elo else None
        by_heading = _summary_formulas(own, games, tabs[1], last_after, surplus)
        by_heading["Change"] += _plus(-rating.elsewhere)
        if rating.steps and not is_elo:  # each month has its own K and rounding, which these two formulas lack
            del by_heading["Change"], by_heading["After"]
        formulas[row] = {index[heading]: formula for heading, formula in by_heading.items()}
    heading = f"{SYSTEMS[rated.system]} rating changes, game by game"
    legend = ELO_LEGEND if is_elo else f"Expected is from the sheet “{TABLE}”. Change = K × (Score − Expected)."
    return replace(summary, formulas=formulas), games.report(games_sheet_name(rated.system), heading, legend)


def fide_table() -> Report:
    starts = (0, *(largest + 1 for largest in fide_tables.DIFFERENCES))
    rows: list[list[Cell]] = [
        [start, fide_tables.expected_score(start), fide_tables.expected_score(-start)] for start in starts
    ]
    columns = [Column("Difference from"), Column("Higher rated", decimals=2), Column("Lower rated", decimals=2)]
    return Report("table", TABLE, "FIDE's expected scores", columns, rows, "FIDE handbook B.02, table 8.1.2.")


def _summary_formulas(
    own: Mapping[str, str], games: GameRows, tab: str, last_after: str | None, surplus: float | Fraction | None
) -> dict[str, str]:
    def column(heading: str) -> str:
        return _column(tab, games.at(heading, 0).rstrip("0123456789"))

    mine = f"{column('No')},{own['No']}"
    formulas = {
        "Games": f"COUNTIF({mine})",
        **{heading: f"SUMIF({mine},{column(heading)})" for heading in ("Score", "Expected")},
    }
    if last_after:
        return formulas | {"Change": f"{last_after}-{own['Before']}", "After": f"ROUND({last_after},0)"}
    # Hundredths are rounded first: in binary, a sum that is exactly a half may fall just short of it.
    total = own["Change"] + (f"+{own['K']}*({surplus})" if surplus else "")
    return formulas | {
        "Change": f"{own['K']}*({own['Score']}-{own['Expected']})",
        "After": f"{own['Before']}+ROUND(ROUND({total},4),0)",
    }


def _add_fide_expectations(games: GameRows, rows: range, rating: RatingChange, edition: fide.Edition) -> None:
    assert rating.before is not None
    widest, last = fide.WIDEST_DIFFERENCE, FIRST_ROW + len(fide_tables.DIFFERENCES)
    table = f"{_tab(TABLE)}!$A${FIRST_ROW}:$C${last}"
    for row, used in zip(rows, fide.differences(int(rating.before), rating.games, edition), strict=True):
        own, other = games.at("Before", row), games.at("Their rating", row)
        gap = f"MIN({widest},ABS({own}-{other}))"
        if edition.uncapped_from:
            gap = f"IF({own}<{edition.uncapped_from},{gap},ABS({own}-{other}))"
        elif used > widest:  # the rule helped in another game
            gap = f"ABS({own}-{other})"
        games.put("Expected", row, f"VLOOKUP({gap},{table},IF({own}<{other},3,2))")


def _plus(points: float) -> str:
    return f"{points:+.10f}" if points else ""


def _tab(name: str) -> str:
    return f"'{name}'"


def _column(tab: str, letter: str) -> str:
    return f"{_tab(tab)}!${letter}:${letter}"
