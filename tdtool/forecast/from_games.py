"""A match from its scoresheets. A title match is checked against the record, which then counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tdtool.forecast.joining import Sheets, first_year, title_of
from tdtool.forecast.played_match import MatchGame, PlayedMatch, Ratings, score_text, with_colours
from tdtool.forecast.scoresheets import Pair, Scoresheet, tiebreaks_among, with_forfeits
from tdtool.forecast.terms import DRAW, LOSS, MOST_GAMES, WIN, Points, Terms, score_of
from tdtool.forecast.title_record import TitleMatch
from tdtool.review.library.heading import name_of
from tdtool.review.player_names import could_be_one
from tdtool.tournament.notation import count_of, listing


def match_from(sheets: Sheets, players: Pair | None = None) -> PlayedMatch:
    """The champion is the first player, or else the first of `players`, or else whoever had White first."""
    title, settling = title_of(sheets), tiebreaks_among(sheets)
    main = _numbered([each for each in sheets if each not in settling])
    extra = _in_order([each for each in sheets if each in settling])
    opener = main[min(main)]

    def first_is_white(sheet: Scoresheet) -> bool:
        return title.is_first(sheet.pair[0]) if title else has_white(players or opener.pair, sheet.pair)

    forfeits = {sheet: each.forfeit for sheet, each in zip(sheets, with_forfeits(sheets), strict=True)}

    def game(number: int, sheet: Scoresheet) -> MatchGame:
        white = first_is_white(sheet)
        return MatchGame(
            number, white, sheet.points_of(white), sheet.heading.day, forfeits[sheet], sheet in settling, sheet
        )

    games = tuple(game(number, main[number]) for number in sorted(main))
    tiebreaks = tuple(game(number, sheet) for number, sheet in enumerate(extra, start=1))
    spelt = [sheet.pair if first_is_white(sheet) else sheet.pair[::-1] for sheet in sheets]
    own, other = score_of([each.points for each in games])
    match = PlayedMatch(
        (max((each[0] for each in spelt), key=len), max((each[1] for each in spelt), key=len)),
        _ratings(games),
        title.terms if title else Terms(max(main)),
        games,
        tiebreaks,
        Counter(each.heading.event for each in main.values()).most_common(1)[0][0],
        opener.heading.place if "://" not in opener.heading.place else "",
        first_year(sheets),
        title=title,
        settled=_tiebreak_won(tiebreaks) if own == other else None,
    )
    match = _checked(match, title) if title else replace(match, differences=tuple(_lacking(games, max(main))))
    return replace(match, terms=with_colours(match.terms, match.games))


def has_white(players: Pair, pair: Pair) -> bool:
    """Whether the first of `players` is White in `pair`, which has the same two."""
    for same in (lambda one, other: name_of(one).key == name_of(other).key, could_be_one):
        straight, crossed = (sum(map(same, players, order)) for order in (pair, pair[::-1]))
        if straight != crossed:
            return straight > crossed
    return True


def numbers_in(rounds: Sequence[Sequence[int]]) -> list[int] | None:
    """Games' numbers from their rounds. Of 5.1 and 6.1 the first figure counts, and of 8.1 and 8.2 the second."""
    for place in (0, 1):
        numbers = [each[place] for each in rounds if len(each) > place and 1 <= each[place] <= MOST_GAMES]
        if len(set(numbers)) == len(rounds):
            return numbers
    return None


def _tiebreak_won(games: Sequence[MatchGame]) -> bool | None:
    """Black wins an Armageddon game by a draw."""
    own, other = score_of([each.points for each in games])
    if own == other and games and games[-1].sheet and "armageddon" in games[-1].sheet.title.lower():
        return not games[-1].white
    return None if own == other else own > other


def _numbered(sheets: Sheets) -> dict[int, Scoresheet]:
    numbers = numbers_in([each.heading.round_numbers for each in sheets])
    return dict(zip(numbers, sheets, strict=True) if numbers else enumerate(_in_order(sheets), start=1))


def _in_order(sheets: Sheets) -> Sheets:
    """By date and round, as far as all have them, and otherwise as they came."""
    dated, numbered = (all(each.heading.day % 100 for each in sheets), all(each.heading.round for each in sheets))
    events = list(dict.fromkeys(each.occasion[:2] for each in sheets))
    return sorted(
        sheets,
        key=lambda each: (
            each.heading.order[:2] if dated else (),
            events.index(each.occasion[:2]),
            each.heading.round_numbers if numbered else [],
        ),
    )


def _ratings(games: Sequence[MatchGame]) -> Ratings:
    for game in games:
        if game.sheet and game.sheet.rated:
            white, black = game.sheet.heading.white_rating, game.sheet.heading.black_rating
            return (white, black) if game.white else (black, white)
    return None, None


def _lacking(games: Sequence[MatchGame], last: int) -> Iterator[str]:
    if lacking := sorted(set(range(1, last + 1)) - {game.number for game in games}):
        yield f"The files lack game{'s' * (len(lacking) > 1)} {listing(lacking)}."


def _checked(match: PlayedMatch, title: TitleMatch) -> PlayedMatch:
    games, found = {game.number: game for game in match.games}, list[str]()
    for number, known in title.known.items():
        own, right = games.get(number), MatchGame(number, known.white, known.points, forfeit=known.forfeit)
        happened = _in_words(right, title)
        if own is None:
            found.append(f"Game {number} is not in the files. It was {happened}, and counts so.")
            games[number] = replace(right, note="Not in the files")
        elif own.points != known.points:
            found.append(f"Game {number} is tagged {own.result_text}, but it was {happened}, and counts so.")
            games[number] = replace(own, points=known.points, forfeit=known.forfeit, note=f"Tagged {own.result_text}")
        else:
            games[number] = replace(own, forfeit=known.forfeit)
    corrected = replace(match, games=tuple(games[number] for number in sorted(games)))
    found += _lacking(corrected.games, sum(title.results))
    results = tuple(corrected.results.count(each) for each in (WIN, DRAW, LOSS))
    if match.score != title.score or results != title.results:
        found.insert(0, f"The files add up to {_tally(match.score, match.results)}; {_the_record(title)}.")
    played = score_of([game.points for game in match.tiebreaks])
    if played != (title.tiebreak or (0, 0)):
        right_score = f"which ended {score_text(title.tiebreak)}" if title.tiebreak else "and the record has none"
        held = f"have a tiebreak of {score_text(played)}" if match.tiebreaks else "lack the tiebreak"
        found.append(f"The files {held}, {right_score}.")
    return replace(corrected, differences=tuple(found))


def _in_words(game: MatchGame, title: TitleMatch) -> str:
    if game.points == DRAW:
        return "drawn"
    return f"won by {title.players[game.points == LOSS]}" + " by forfeit" * game.forfeit


def _tally(score: Points, results: Sequence[Points | None]) -> str:
    return f"{score_text(score)} with {count_of(results.count(DRAW), 'draw')}"


def _the_record(title: TitleMatch) -> str:
    return f"the record is {_tally(title.score, [DRAW] * title.results[1])}"
