import math
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from tdtool.actions.pairing import ENGINES, pair
from tdtool.actions.simulation import Order, Simulation
from tdtool.errors import BadInput
from tdtool.forecast.event_chances import Forecast, margin, prize_names, simulate
from tdtool.forecast.event_odds import Odds, odds_for
from tdtool.forecast.game_model import Model
from tdtool.forecast.leaders import ranked
from tdtool.forecast.needs import Reach, last_round_needs
from tdtool.forecast.play_out import RESULTS, PlayOut, as_after, check_playable, with_results
from tdtool.formats.trf.writer import write_trf
from tdtool.tournament import play, roster
from tdtool.tournament.consistency import check_event
from tdtool.tournament.model import Decisions, PairingSystem, Penalty
from tdtool.tournament.pairing_rules import PairingRules
from tdtool.tournament.results import HALF, ByeKind
from tests.events import changed, new_event, with_entries, with_round
from tests.knockouts import knockout
from tests.peers import gacrux_pairs
from tests.prize_events import with_prizes
from tests.running_events import paired, running
from tests.team_events import LEAGUE, new_teams

EVEN = Odds(Model(0, 0, 1 / 3), 1500)


def playing(event, odds=None):
    section = event.sections[0]
    return PlayOut(event, section, ENGINES[section.system](), odds or odds_for(event, section))


def forecast(event, runs, odds=None, seed=1):
    return Forecast(event, event.sections[0], odds, seed, simulate(playing(event, odds), seed, range(runs)))


def by_entry(found, figure):
    return {each.competitor.id: getattr(each, figure) for each in found.prospects()}


def endings(event):
    """Every way in which the open games can end."""
    games = [game for each in event.sections[0].rounds for game in each.unfinished]
    for results in product(RESULTS, repeat=len(games)):
        chosen = dict(zip(games, results, strict=True))
        yield chosen, with_results(event.sections[0], chosen.__getitem__)


def test_a_tournament_game_worked_by_hand():
    # 0.85 × 200 + 30 = 200 points, for which Elo expects 0.7597. 0.3 × 4 × 0.7597 × 0.2403 are drawn.
    odds = Odds(Model(0.85, 30, 0.3), unrated=1800)
    assert odds.chances(2000, 1800) == odds.chances(2000, None) == pytest.approx((0.6502, 0.2190, 0.1307), abs=1e-4)


def test_the_draw_rate_leans_to_the_sections_games():
    event = with_entries(new_event(40, planned_rounds=3), range(1, 41), rating=2000)
    event = with_round(event, *((n, n + 20, "½-½") for n in range(1, 21)))
    # 20 games' worth of the usual 0.3, and 20 drawn between equals.
    assert odds_for(event, event.sections[0], edge=0).model.draw_rate == 0.65


@pytest.mark.parametrize("system", [PairingSystem.DUTCH, PairingSystem.USCHESS])
def test_an_ending_is_paired_as_the_app_would_pair_it(system):
    event = running(14, 2, 5, system=system)
    event = roster.withdraw(play.set_bye(paired(event), 1, 4, 5, ByeKind.HALF), 1, 9)
    for seed in "abc":
        section = playing(event).ending(seed)
        check_event(ended := event.with_section(section))
        assert section.fully_paired and not any(each.unfinished for each in section.rounds)
        assert [(bye.entry, bye.kind) for bye in section.round(4).byes] == [(5, ByeKind.HALF)]
        for number in (4, 5):
            boards = [(game.white, game.black) for game in section.round(number).games]
            assert boards == [(game.white, game.black) for game in pair(ended, section, number).games]
            assert 9 not in {side for board in boards for side in board}


def test_a_simulated_dutch_round_is_gacruxs_too():
    event = running(16, 3, 5)
    section = playing(event).ending("a")
    text = write_trf(event.with_section(section), section)
    assert set(gacrux_pairs(text.decode(), 5)) == {(game.white, game.black) for game in section.round(5).games}


def test_simulations_agree_with_counting_every_ending():
    event = with_prizes(paired(running(8, 2, 3, seed=4)), "100 50")
    section, odds = event.sections[0], odds_for(event, event.sections[0])
    first, top = Counter(), Counter()
    for chosen, ended in endings(event):
        rating = {entry.id: entry.rating for entry in section.entries}
        chance = math.prod(odds.chances(rating[g.white], rating[g.black])[RESULTS.index(r)] for g, r in chosen.items())
        rows = ranked(event.with_section(ended), ended)
        winners = [row.id for row in rows if row.rank == 1]
        first.update(dict.fromkeys(winners, chance / len(winners)))
        top.update({row.id: chance for row in rows if row.points == rows[0].points})
    found = forecast(event, 600)
    assert sum(by_entry(found, "first").values()) == pytest.approx(1)
    assert sum(by_entry(found, "cents").values()) == pytest.approx(15_000)
    for each in found.prospects():
        assert abs(each.first - first[each.competitor.id]) < 1.5 * margin(each.first, 600)
        assert abs(each.top_score - top[each.competitor.id]) < 1.5 * margin(each.top_score, 600)
        # Cash is split by points, so first prize goes to whoever has the top score.
        assert each.prizes.get((0, 1, True), 0) == each.top_score


def test_class_prizes_and_trophies_go_to_those_who_qualify():
    event = with_prizes(running(10, 2, 4), {"cash": "100", "trophies": 2}, {"trophies": 1, "rating": "U1800"})
    found, names = forecast(event, 40), prize_names(event.sections[0])
    assert list(names.values()) == ["1st", "1st trophy", "2nd trophy", "Best under 1800 trophy"]
    contenders = {names[key]: dict(own) for key, own in found.contenders_by_prize().items()}
    assert contenders["Best under 1800 trophy"].keys() <= {"P7", "P8", "P9", "P10"}
    assert sum(contenders["2nd trophy"].values()) == pytest.approx(1)
    assert contenders["1st trophy"] == {each.competitor.name: each.first for each in found.prospects() if each.first}


def test_lots_share_out_what_tie_breaks_leave_level():
    event = with_round(new_event(2, planned_rounds=1), (1, 2, "½-½"))
    assert by_entry(forecast(event, 200), "first") == pytest.approx({1: 0.5, 2: 0.5}, abs=0.1)
    decided = changed(event, decisions=Decisions(play_offs=((2, 1),)))
    assert by_entry(forecast(decided, 20), "first") == {2: 1, 1: 0}


def test_knockouts_round_robins_and_teams_are_played_to_their_ends():
    for event in (knockout(4, games=2), new_event(4, system=PairingSystem.BERGER), new_teams(4, LEAGUE)):
        found = forecast(event, 120, EVEN)
        assert (found.tally.cut_short, by_entry(found, "first")) == (
            0,
            pytest.approx(dict.fromkeys((1, 2, 3, 4), 0.25), abs=0.12),
        )


def test_a_swiss_that_runs_out_of_opponents_is_cut_short():
    for event in (new_event(4, planned_rounds=5), running(4, 3, 5)):
        assert forecast(event, 5).tally.cut_short == 5


def test_the_seed_alone_decides_whatever_the_number_of_processes():
    event = running(10, 2, 4)
    simulation = Simulation(event, event.sections[0], Order(runs=21, seed=7), processes=2)
    while simulation.running:
        simulation.wait(1)
    assert (simulation.problem, simulation.forecast.tally) == (None, forecast(event, 21, seed=7).tally)
    assert forecast(event, 21, seed=8).tally != simulation.forecast.tally


def test_the_margin_is_wilsons():
    # Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263, and 0 to 0.1611 for 0 of 20.
    assert (margin(81 / 263, 263), margin(0, 20)) == pytest.approx((0.3662 - 81 / 263, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (new_event(6), "number of rounds is not set"),
        (new_event(1, planned_rounds=3), "at least two players"),
        (new_event(6, system=PairingSystem.CLUB_NIGHT), "club night"),
    ],
)
def test_what_cannot_be_played_out_says_why(event, message):
    with pytest.raises(BadInput, match=message):
        check_playable(event, event.sections[0])


def test_a_look_back_knows_nothing_of_later_rounds():
    event = roster.withdraw(running(8, 3, 5), 1, 2)
    section = as_after(replace(event.sections[0], decisions=Decisions(penalties=(Penalty(1, HALF, 3),))), 2)
    assert (len(section.rounds), section.entry(2).withdrawn_from, section.decisions.penalties) == (2, None, ())


def told(event):
    needs = last_round_needs(event, event.sections[0])
    return {each.contender.name: {case.result: case.text for case in each.cases} for each in needs}


def test_needs_in_words():
    event = with_round(new_event(6, planned_rounds=2), (1, 4, "1-0"), (2, 5, "1-0"), (3, 6, "½-½"))
    assert told(with_round(event, (1, 2, ""), (3, 4, ""), (5, 6, "")))["P1"] == {
        "Win": "first alone",
        "Draw": "level at the top",
        "Loss": "cannot be first",
    }
    needs = told(with_round(event, (1, 3, ""), (2, 6, ""), (4, 5, "")))
    assert list(needs) == ["P1", "P2", "P3", "P6"]
    assert needs["P1"]["Win"] == "first alone if P2 does not win; otherwise level at the top"
    assert needs["P1"]["Draw"] == "level at the top if P2 does not win"
    assert needs["P3"]["Win"] == "level at the top if P2 does not win"
    needs = told(with_round(event, (1, 4, "0-1"), (2, 5, ""), (3, 6, "")))
    assert needs["P3"]["Win"] == "first alone if P2 loses; level if P2 does not win"
    assert needs["P1"] == {"Finished": "level at the top if P2 loses and P3 draws with P6"}


def last_rounds():
    for seed in range(8):
        event = paired(running(7 + seed % 3, 3, 4, seed))
        first = event.sections[0].rounds[-1].games[0]
        yield play.set_result(event, 1, first.id, random.Random(seed).choice(RESULTS)) if seed % 2 else event
    yield paired(running(4, 1, 2, rules=PairingRules(games=2)))
    league = new_teams(4, LEAGUE)
    for seed in (1, 2):
        rng = random.Random(seed)
        league = paired(league)
        league = league.with_section(with_results(league.sections[0], lambda _, rng=rng: rng.choice(RESULTS)))
    yield paired(league)


@pytest.mark.parametrize("index", range(10))
def test_needs_agree_with_trying_every_ending(index):
    event = next(each for at, each in enumerate(last_rounds()) if at == index)
    seen = {}
    for _, ended in endings(changed(event, tiebreaks=())):
        points = {row.id: row.points for row in ranked(event.with_section(ended), ended)}
        for own, score in points.items():
            best_other = max(each for other, each in points.items() if other != own)
            seen.setdefault((own, score), set()).add((score > best_other, score >= best_other))

    def reach(ways):
        return Reach.SURE if all(ways) else Reach.POSSIBLE if any(ways) else Reach.OUT

    expected = {key: tuple(map(reach, zip(*ways, strict=True))) for key, ways in seen.items()}
    needs = last_round_needs(event, event.sections[0])
    found = {(each.contender.id, case.points): (case.alone, case.level) for each in needs for case in each.cases}
    contenders = {own for (own, _), (_, level) in expected.items() if level is not Reach.OUT}
    assert found == {key: each for key, each in expected.items() if key[0] in contenders}


def test_needs_wait_for_the_last_round():
    for event in (paired(running(6, 1, 3)), running(6, 3, 3)):
        assert last_round_needs(event, event.sections[0]) is None
