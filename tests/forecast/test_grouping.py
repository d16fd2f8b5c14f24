"""Finding matches among games. The title matches' figures are those of the corpus's README."""

import random
import re
from dataclasses import astuple

import pytest

from tdtool.actions.match_files import collect, matches_in, opened, sample_in
from tdtool.forecast.backtest import backtest
from tdtool.forecast.fit import fit_model
from tdtool.forecast.terms import DRAW, LOSS, WIN
from tests.matches import game_pgn, match_pgn, matches_of


def summary(matches):
    return [(each.names, each.results) for each in matches]


def test_games_in_any_order_and_spelling_make_one_match():
    text = match_pgn("1=") + match_pgn("0=", "Madeup,A", "Bob Madeup-Elm", start=3, Event="The club's match")
    games = re.split(r"(?=\[Event)", text)
    for seed in range(5):
        (match,), _ = matches_of("".join(random.Random(seed).sample(games, len(games))))
        assert (match.players, match.ratings) == (("Madeup, Ann", "Madeup-Elm, Bob"), (2100, 2000))
        assert match.results == [WIN, DRAW, LOSS, DRAW]


def test_a_rematch_is_another_match():
    next_year, same_year = match_pgn("00", Date="2026.??.??", seed=9), match_pgn("=1", Date="2025.11.01", seed=20)
    matches, _ = matches_of(match_pgn("11", Date="2025.02.01") + next_year + same_year)
    assert [each.results for each in matches] == [[WIN, WIN], [DRAW, WIN], [LOSS, LOSS]]


def test_a_match_can_run_into_the_next_year_and_a_file_can_come_twice():
    text = match_pgn("1=") + match_pgn("0", start=3, Date="2026.01.04")
    assert summary(matches_of(text, text)[0]) == [(("Madeup", "Madeup-Elm"), [WIN, DRAW, LOSS])]


def test_games_without_rounds_keep_their_order():
    assert matches_of(match_pgn("1=00", Round="?"))[0][0].results == [WIN, DRAW, LOSS, LOSS]


def test_a_tiebreak_settles_a_level_match():
    (match,), _ = matches_of(match_pgn("=0", Event="Club match, rapid") + match_pgn("10"))
    assert (match.score, match.tiebreak_score, match.outcome_text) == (
        (1, 1),
        (0.5, 1.5),
        "Madeup-Elm won the tiebreak",
    )


@pytest.mark.parametrize(
    ("main", "more", "won"),
    [
        ({"Event": "Play-off"}, match_pgn("1", Event="Play-off rapid", seed=9), True),
        ({}, match_pgn("0", Round="TB1", seed=9), False),
        ({}, match_pgn("=", Event="Club match, Armageddon", seed=9), False),
    ],
)
def test_tiebreaks_as_clubs_name_them(main, more, won):
    (match,), _ = matches_of(match_pgn("10", **main) + more)
    assert (match.score, len(match.tiebreaks), match.first_won) == ((1, 1), 1, won)


@pytest.mark.parametrize(("results", "date"), [("11", "2025.03.09"), ("10", "2025.09.01")])
def test_a_play_off_after_a_won_match_or_months_later_is_another_match(results, date):
    matches, _ = matches_of(
        match_pgn(results, Date="2025.03.01") + match_pgn("00", Event="Play-off", Date=date, seed=9)
    )
    assert [(len(each.games), each.tiebreaks) for each in matches] == [(2, ()), (2, ())]


@pytest.mark.parametrize(("number", "date"), [(7, "2025.03.09"), (3, "2025.11.01")])
def test_a_league_game_of_the_same_two_is_no_part_of_their_match(number, date):
    (match,), notes = matches_of(
        match_pgn("10", Date="2025.03.01") + match_pgn("1", start=number, Event="League", Date=date)
    )
    assert (len(match.games), notes[0].startswith("Left out: 1 game that no other")) == (2, True)


def test_games_without_a_date_or_without_rounds_over_the_new_year_stay_together():
    undated = match_pgn("1 0", Date="2025.03.01") + match_pgn("=", start=2, Date="????.??.??")
    unnumbered = match_pgn("1=", Round="-", Date="2025.12.20") + match_pgn("0", start=3, Round="-", Date="2026.01.03")
    assert [[each.results for each in matches_of(text)[0]] for text in (undated, unnumbered)] == [
        [[WIN, DRAW, LOSS]]
    ] * 2


def test_a_misspelt_name_is_shown_as_the_cause():
    _, notes = matches_of(match_pgn("1=") + match_pgn("0", "Mdaeup, Ann", start=3))
    assert "Madeup, Ann / Madeup-Elm, Bob / Mdaeup, Ann" in notes[0]


def test_a_double_forfeit_is_played_and_scores_nothing():
    (match,), _ = matches_of(match_pgn("1 =") + game_pgn("Madeup-Elm, Bob", "Madeup, Ann", "0-0", "", Round=2))
    assert (match.results, match.first_won, len(list(match.rated_games()))) == ([WIN, (0, 0), DRAW], True, 2)


def test_a_lacking_game_is_named_and_stays_open():
    (match,), _ = matches_of(match_pgn("1 ="))
    assert (match.results, match.differences, match.first_won) == ([WIN, None, DRAW], ("The files lack game 2.",), None)


def test_a_tournament_is_no_match_but_two_matches_under_one_name_are():
    boards = [("Ann Ash", "Bob Elm"), ("Cy Oak", "Di Fir"), ("Cy Oak", "Ann Ash"), ("Bob Elm", "Di Fir")]
    swiss = "".join(game_pgn(*pair, "1-0", Event="Open", Round=1 + n // 2) for n, pair in enumerate(boards))
    matches, notes = matches_of(swiss + match_pgn("1=1", "Ed Yew", "Flo Bay") + match_pgn("000", "Ed Yew", "Gus Box"))
    assert [each.names for each in matches] == [("Ed Yew", "Flo Bay"), ("Ed Yew", "Gus Box")]
    assert notes == ["Left out: 4 games of events that are no match of two players: Open (2025)."]


def test_a_title_match_with_a_wrong_result_is_named():
    # Anand won games 3, 5 and 6 of 2008, and lost game 10.
    def differences(results):
        return matches_of(match_pgn(results, "Kramnik,V", "Anand,V", (2772, 2783), Event="WCh", Date="2008.10.14"))[0][
            0
        ].differences

    assert differences("==0=00===1=") == ()
    assert differences("==0=00=====") == ("The files add up to 7–4 with 8 draws; the record is 6½–4½ with 7 draws.",)
    assert differences("1=0=000==1=") == ("The files add up to 6½–4½ with 5 draws; the record is 6½–4½ with 7 draws.",)
    assert differences("= 0=00===1")[1] == "The files lack games 2, 11."


@pytest.fixture(scope="module")
def titles(corpus):
    return collect(opened([corpus / "title-matches"]))


def test_the_title_matches_are_found_and_checked(corpus, titles):
    matches, notes = matches_in(titles)
    table = re.findall(
        r"\| `\D+(\d{4}).*` \| (\d+) \| \d+ \| \D+ ([\d.]+), \D+ ([\d.]+) \|",
        (corpus / "title-matches/README.md").read_text("utf-8"),
    )
    listed = sorted((int(year), int(games), float(a), float(b)) for year, games, a, b in table)
    tagged = []
    for match in matches:
        played = [game for game in (*match.games, *match.tiebreaks) if game.sheet]
        whites = [(game.white, game.sheet.heading.outcome.whites_score) for game in played]
        first = sum(score if white else 1 - score for white, score in whites)
        tagged.append((match.year, len(played), max(first, len(played) - first), min(first, len(played) - first)))
    assert sorted(tagged) == sorted([*listed, (1998, 8, 5, 3)])
    assert len(matches) == 52 and all(each.title and each.score == each.title.score for each in matches)
    assert {each.year: " ".join(each.differences) for each in matches if each.differences} == {
        1981: "The files add up to 10½–7½ with 9 draws; the record is 11–7 with 10 draws. "
        "Game 7 is tagged 1–0, but it was drawn, and counts so.",
        2023: "The files lack the tiebreak, which ended 1½–2½.",
        2024: "The files add up to 5½–6½ with 7 draws; the record is 6½–7½ with 9 draws. "
        "Game 5 is not in the files. It was drawn, and counts so. "
        "Game 13 is not in the files. It was drawn, and counts so.",
    }
    assert [(each.year, game.number) for each in matches for game in each.games if game.forfeit] == [
        (1972, 2),
        (2006, 5),
    ]
    assert {each.year: len(each.tiebreaks) for each in matches if each.tiebreaks} == {
        1998: 2,
        2006: 4,
        2012: 4,
        2016: 4,
        2018: 3,
    }
    assert [each.year for each in matches if each.first_won is None] == [1984]
    # 323 + 303 + 345 + 418 + 408 games, and 50 + 56 + 56.
    assert ["1,797 games of FIDE's knockouts" in notes[0], "162 games of events" in notes[1]] == [True, True]


def test_the_fit_since_1972_is_the_published_one(titles):
    fit = fit_model(sample_in(titles, titles=True).games)
    # The README's 99, 304 and 45, with 1998's 3, 2 and 1, two draws that 2024 lacks, and 1981's game 7 drawn.
    assert (fit.games, fit.results) == (456, (101, 309, 46))
    for found, published, error in zip(astuple(fit.model), (0.35, 40, 0.68), astuple(fit.errors), strict=True):
        assert abs(found - published) < error / 3


def test_the_model_foretells_title_games_better_than_plain_elo_and_a_coin(titles):
    scores = backtest(matches_in(titles)[0]).games.scores
    assert all(scores[rival].behind > 2 * scores[rival].error for rival in ("elo", "coin"))
