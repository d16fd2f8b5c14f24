"""The calculator, the matches and their markets, and a tournament's chances. All players are made up."""

import io
import json
import re

import pytest
from openpyxl import load_workbook

from tdtool.actions.match_reviews import reviewed
from tdtool.forecast.match_records import records_of
from tdtool.store.settings import change_settings
from tdtool.tournament.notation import chance_text
from tdtool.web.context import new_key
from tests.events import new_event
from tests.knockouts import match
from tests.markets import ANN, CONDITION, DAY, START, point
from tests.matches import brute_force, game_pgn, match_pgn
from tests.prize_events import with_prizes
from tests.reviewing import FOOLS_MATE, eventually
from tests.running_events import paired, running
from tests.web.desk import Desk, main_words

MATCHES = "/review/matches"
FORM = {"first": "Ann Ash", "second": "Bob <i>Elm</i>", "first_rating": "2100", "second_rating": "2000", "games": "4"}
PICK = {"venue": "Polymarket", "label": "Ann <i>wins</i>", "id": ANN, "parent": CONDITION}


def first_wins(games, results, gap=100):
    ahead, level, _ = brute_force(gap, games, results)
    return chance_text(ahead + level / (1 + 10 ** (-gap / 400)))


def upload(client, *texts):
    files = [(io.BytesIO(each.encode()), f"games {n}.pgn") for n, each in enumerate(texts, start=1)]
    return client.post(MATCHES, data={"files": files}, follow_redirects=True)


def kept(client):
    return client.application.extensions["matches"].all()


def keep(client, key="", **form):
    return client.post(f"/review/forecasts/keep?key={key or new_key()}", data=FORM | form).location


def test_the_calculator(client):
    page = client.get("/review/forecasts", query_string=FORM | {"results": "1 ="})
    assert f"Ann Ash {first_wins(4, [1, 0.5])}" in main_words(page)
    assert (page.text.count('class="chances-plot"'), "<i>" in page.text) == (2, False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"results": "1 1 = = 0"}, "5 results, but the match has 4 games"),
        ({"draw_rate": "68"}, "draw rate must be from 0 to 1"),
        ({"games": "1e9"}, "from 1 to 200 games"),
        ({"games": "", "wins": "3", "k": "0", "edge": "0", "draw_rate": "1"}, "never ends"),
        ({"games": "nan"}, "whole number"),
        ({"first_rating": "strong"}, "must be a number"),
    ],
)
def test_the_calculator_refuses_and_keeps_what_was_typed(client, change, message):
    page = client.get("/review/forecasts", query_string=FORM | change)
    assert message in main_words(page) and 'value="Ann Ash"' in page.text and "chances-plot" not in page.text
    assert (keep(client, **change), kept(client)) == (None, [])


def test_a_typed_match_is_kept_once_and_takes_results_and_then_games(client):
    address = keep(client, key="the-same-key", second="Bob Elm")
    assert (keep(client, key="the-same-key", second="Bob Elm"), len(kept(client))) == (address, 1)
    form = FORM | {"second": "Bob Elm"}
    assert client.post(f"{address}/terms", data=form | {"results": "1 = 0 0 0"}).status_code == 422
    client.post(f"{address}/terms", data=form | {"results": "1 ="})
    assert first_wins(4, [1, 0.5]) in main_words(client.get(address))
    page = upload(client, match_pgn("0", "Ash, Ann", "Elm, Bob", start=3, Date=""))
    assert (page.request.path, first_wins(4, [1, 0.5, 0]) in main_words(page)) == (address, True)


def test_later_files_add_to_a_match_and_correct_it(client):
    address = upload(client, match_pgn("1=")).request.path
    assert "last game here is taken as the last" in main_words(client.get(address))
    client.post(f"{address}/terms", data={"games": "6"})
    page = upload(client, match_pgn("10") + match_pgn("=", start=3))
    assert "1 match found, with 1 new game" in main_words(page) and first_wins(6, [1, 0, 0.5]) in main_words(page)
    assert "3 results, but the match has 2" in main_words(client.post(f"{address}/terms", data={"games": "2"}))
    client.post(f"{MATCHES}/remove", data={"of": kept(client)[0].key})
    assert (kept(client), client.get(address).status_code) == ([], 404)


@pytest.mark.parametrize(
    ("later", "score", "games"),
    [
        (match_pgn("1", start=3, Date="2025.03.01", seed=9), (2.5, 0.5), 3),
        (match_pgn("1=0", Date="2025.03.01").replace('Round "3"', 'Round "4"'), (1.5, 1.5), 3),
        (match_pgn("1=0", Date="2025.03.01", Round="?"), (1.5, 1.5), 3),
        (match_pgn("1", start=4, Date="2025.04.20", Round="?"), (2.5, 1.5), 4),
    ],
    ids=["another game 3", "a round changed", "no rounds", "a week's game without a round"],
)
def test_a_game_imported_again_counts_once(client, later, score, games):
    upload(client, match_pgn("1=0", Date="2025.03.01"))
    upload(client, later)
    assert [(each.match.score, len(each.match.games)) for each in kept(client)] == [(score, games)]


def test_results_without_moves_imported_again_leave_the_terms(client):
    text = game_pgn("Ann Ash", "Bob Elm", "1-0", "") * 2
    client.post(f"{upload(client, text).request.path}/terms", data={"games": "10"})
    assert "0 new games" in main_words(upload(client, text))
    assert [(each.match.score, each.match.terms.games) for each in kept(client)] == [((2, 0), 10)]


@pytest.mark.parametrize("games", [{"results": "00", "Date": ""}, {"results": "1=", "Date": "2019.01.01"}])
def test_games_that_do_not_fit_a_typed_match_are_kept_apart(client, games):
    keep(client, second="Bob Elm", results="1 =")
    assert "kept apart" in main_words(upload(client, match_pgn(first="Ash, Ann", second="Elm, Bob", **games)))
    assert [each.match.score for each in kept(client) if not each.sheets] == [(1.5, 0.5)]


def test_games_to_come_give_a_match_its_length(client):
    upload(client, match_pgn("1=") + game_pgn("Madeup, Ann", "Madeup-Elm, Bob", "*", "", Round=5))
    assert (kept(client)[0].match.terms.games, kept(client)[0].match.outcome_text) == (5, "Madeup leads")


def test_a_bad_file_saves_nothing_and_an_illegal_game_counts_in_the_score(client):
    refused = upload(client, match_pgn("1="), "Minutes of the meeting")
    assert (refused.status_code, "games 2.pgn: it holds no game" in main_words(refused), kept(client)) == (
        422,
        True,
        [],
    )
    page = upload(client, match_pgn("1") + game_pgn("Madeup-Elm, Bob", "Madeup, Ann", "0-1", "1. e4 Ke7", Round=2))
    assert "games 1.pgn, round 2 (Madeup-Elm, Bob – Madeup, Ann): Move 1... Ke7 is illegal" in main_words(page)
    assert kept(client)[0].match.score == (2, 0)


def test_accuracies_turning_points_and_records(stockfish, client, use_engine):
    use_engine(stockfish)
    change_settings(client.application.extensions["data_folder"], review_depth=3, check_depth=4)
    # Bob misses mate in one in game 2, which is drawn. Game 3 is a forfeit, and a tiebreak does not count.
    missed = "1. e4 {[%eval 0]} f6 {[%eval 0]} 2. d4 {[%eval 0]} g5 {[%eval #1]} 3. a3 {[%eval -3]}"
    text = FOOLS_MATE.replace("[Result", '[Event "Club match"] [Date "2025.??.??"] [Round "1"] [Result')
    text += game_pgn("Bob", "Ann", "1/2-1/2", missed, Round=2) + game_pgn("Ann", "Bob", "1-0", "", Round=3)
    text += game_pgn("Ann", "Bob", "1-0", "1. e4 {[%eval 0]} e5 {[%eval 0]}", Round=1, Event="Club match play-off")
    address, parts = upload(client, text).request.path, client.application.extensions

    def finished():
        (found,) = reviewed(parts["matches"], parts["reviewer"], kept(client))
        return not found.unchecked and found

    found = eventually(finished)
    # A cost of 50 gives 8.53, and of 100 − 24.89 gives 0.75. The first move costs 1.38, which gives 93.98.
    ann, bob = (69.3576 + (100 + 8.53) / 2) / 2, (100 + (93.98 + 100 + 0.75) / 3) / 2
    assert (found.match.score, found.accuracies) == ((1.5, 1.5), pytest.approx((ann, bob), abs=0.01))
    records = records_of([found])
    assert {(each.player, each.point.move) for each in records.blunders} == {("Bob", "3. a3"), ("Ann", "2... g5")}
    assert records.blunders[0].point.cost > records.blunders[1].point.cost
    assert [(each.point.best, each.points) for each in records.missed_wins] == [("Qh5#", 0.5)]
    assert (records.games, records.matches[0][0]) == ([], pytest.approx((ann + bob) / 2, abs=0.01))
    assert f"Ann 's accuracy {ann:.1f}" in main_words(client.get(address))
    assert re.search(r'/review/games/\w+#5">3\. a3<', client.get(f"{MATCHES}/records").text)


def test_a_tournaments_match_has_the_same_page(client):
    desk = Desk(client, match(4, "0+"))
    page = desk.get("chances")
    assert page.request.path.startswith(MATCHES) and first_wins(4, [0, 1], gap=10) in main_words(page)
    assert "Game 2 P2 0–1 forfeit" in main_words(page)
    client.post(f"{page.request.path}/terms", data={"if_level": "second", "games": "20"})
    assert chance_text(brute_force(10, 4, [0, 1])[0]) in main_words(desk.get("chances"))
    pgn = FOOLS_MATE.replace("Ann", "P1").replace("Bob", "P2").replace("[Result", '[Round "1"] [Result')
    desk.post("games", file=(io.BytesIO(pgn.encode()), "one.pgn"))
    eventually(lambda: "69.4 100.0" in main_words(desk.get("chances")))


def test_the_evidence_comes_from_the_imported_title_matches(client, corpus):
    assert "do not come with tdtool" in main_words(client.get("/review/forecasts/evidence"))
    texts = [(corpus / f"title-matches/WorldChamp{year}.pgn").read_text() for year in (1972, 1981, 2006, 2018)]
    listed = main_words(upload(client, *texts))
    assert "Game 7 is tagged 1–0" in listed and "2006 Kramnik – Topalov 6–6 Kramnik won the tiebreak agrees" in listed
    page = client.get("/review/forecasts/evidence")
    assert "Fit on 61 games" in main_words(page) and "chances-plot" in page.text
    assert "Game 2 Fischer 0–1 forfeit" in main_words(client.get(f"{MATCHES}/1972-spassky-fischer"))


def test_markets_are_off_until_switched_on(markets, client):
    address = keep(client)
    assert "Switch markets on" in main_words(client.get(address))
    for step, form in (("find", {"venue": "Kalshi", "address": "KXMADEUP-24"}), ("add", PICK)):
        assert "Markets are switched off" in main_words(client.post(f"{address}/markets/{step}", data=form))
    assert markets.requests == []


def test_a_market_is_drawn_beside_the_model_and_never_enters_it(markets, client):
    address = keep(client, results="1")
    before = client.get(address).text.partition('id="markets"')[0]
    client.post(f"{address}/markets/switch", data={"on": "yes"})
    found = client.post(f"{address}/markets/find", data={"venue": "Polymarket", "address": "made-up-match"})
    assert "Ann or Bob?: Bob" in main_words(found)
    client.post(f"{address}/markets/add", data=PICK)
    saved = json.dumps({"history": [{"t": START + 60, "p": 0.25}]}).encode()
    client.post(f"{address}/markets/file", data={"file": (io.BytesIO(saved), "reply.json"), "player": "second"})
    asked, page = len(markets.requests), client.get(address)
    assert "62.0% 26 Nov 2024, 00:00 UTC" in main_words(page) and "75.0% 25 Nov 2024, 00:01 UTC" in main_words(page)
    assert re.sub(r'value="\w{24}"', "", page.text).startswith(re.sub(r'value="\w{24}"', "", before))
    assert ("<i>" in page.text, len(markets.requests)) == (False, asked)

    markets.faults.append((503, {}, ""))
    failed = main_words(client.post(f"{address}/markets/refresh", data={"market": 1}))
    assert "error 503" in failed and "62.0% 26 Nov" in failed and first_wins(4, [1]) in failed
    markets.history[ANN] = [point(START + 2 * DAY, 0.9)]
    assert "90.0% 27 Nov" in main_words(
        client.post(f"{address}/markets/refresh", data={"market": 1}, follow_redirects=True)
    )
    client.post(f"{address}/markets/switch")
    assert "Nov 2024" not in main_words(client.get(address))


def test_a_tournaments_chances_are_simulated_behind_the_page(client):
    desk = Desk(client, paired(with_prizes(running(8, 2, 3), "100 50")))
    page = main_words(desk.get("chances"))
    assert "What each contender needs" in page and "Chances of first place" not in page
    assert "from 1 to 100,000" in main_words(desk.post("chances", runs="0"))
    assert "draw rate must be from 0 to 1" in main_words(desk.post("chances", draw_rate="2"))
    desk.post("chances", runs="25", seed="3")
    page = main_words(eventually(lambda: "data-refresh" not in (answer := desk.get("chances")).text and answer))
    assert "25 simulations with seed 3" in page and "Chances of each prize" in page and "has changed" not in page
    assert load_workbook(io.BytesIO(desk.get("chances.xlsx").data)).sheetnames[0] == "Chances"
    desk.post_json("result", game=desk.section.rounds[-1].games[0].id, result="1-0")
    assert "has changed since" in main_words(desk.get("chances"))
    assert "data-refresh" in desk.post("chances", runs="100000").text
    eventually(lambda: "data-refresh" not in desk.post("chances/stop").text)


def test_a_tournament_without_an_end_says_what_it_lacks(client):
    assert "number of rounds is not set" in main_words(Desk(client, new_event(6)).get("chances"))


def test_a_damaged_file_of_matches_stops_only_their_pages(client):
    (client.application.extensions["data_folder"] / "matches.sqlite").write_text("damaged " * 100)
    assert "matches.sqlite is damaged" in main_words(client.get(MATCHES))
    assert "how positions ended" in main_words(client.get("/review/forecasts/evidence"))
