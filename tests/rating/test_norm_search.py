"""The search for games to leave out, against trying every subset; and the needs, against the checker."""

import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest

from tdtool.formats.norm_reports import norm_reports
from tdtool.formats.norm_texts import outlook
from tdtool.rating.norms.conditions import attempt
from tdtool.rating.norms.needs import paired_need, unpaired_need
from tdtool.rating.norms.record import NormGame, Player, Record, Schedule
from tdtool.rating.norms.regulations import TITLES
from tdtool.rating.norms.section import section_norms
from tdtool.rating.norms.selection import best_norm, has_norm
from tdtool.tournament.results import Outcome
from tests.events import with_people
from tests.norm_events import strong_open, with_last_round_on

WIN, DRAW, LOSS = Outcome.WIN, Outcome.DRAW, Outcome.LOSS
FLAGS = ["NOR"] * 4 + ["GER"] * 4 + ["FRA", "ESP", "FID"]
HELD = ["GM", "GM", "GM", "IM", "WGM", "FM", "WIM", "CM", None, None, None]
TOP = 2800


def random_record(rng, games, cycles=0, to_come=0):
    """A card near the border of a norm, in strength and in the mix."""
    title = rng.choice(TITLES)

    def opponent(entry):
        near = title.performance + rng.randint(-220, 120)
        rating = rng.choice([near] * 8 + [None, title.floor - rng.randint(0, 300)])
        return Player(entry, entry, "", rating, rng.choice(HELD), rng.choice(FLAGS))

    opponents = [opponent(entry) for entry in range(games // max(cycles, 1))] * max(cycles, 1)
    played = tuple(
        NormGame(n, each, rng.choice([WIN] * 6 + [DRAW] * 3 + [LOSS])) for n, each in enumerate(opponents, 1)
    )
    schedule = Schedule(games + to_come, len(set(opponents)) + 1, cycles=cycles)
    return Record(schedule, "NOR", played, not to_come, exemption=rng.choice([None] * 4 + ["exempt"])), title


def every_norm(record, title):
    games, round_robin = record.games, record.schedule.cycles
    whole_mix = [
        check.met for check in attempt(record, title, games).checks if check.article[:5] in ("1.4.3", "1.4.4", "1.4.5")
    ]
    if round_robin and not all(whole_mix):
        return
    for end in [len(games)] if round_robin else range(9, len(games) + 1):
        wins = [game for game in games[:end] if game.outcome is WIN]
        for count in range(end - 9 + 1):
            for dropped in itertools.combinations(wins, count):
                tried = attempt(record, title, [game for game in games[:end] if game not in dropped])
                if tried.met:
                    yield tried


def worth(norm):
    return norm and (norm.counts_as, len(norm.games), norm.performance.rating)


@pytest.mark.parametrize(("cycles", "lengths"), [(0, range(9, 15)), (1, (11, 13)), (2, (10, 12, 14))])
def test_the_search_finds_the_best_of_all_subsets(cycles, lengths):
    rng, seen = random.Random(cycles), Counter()
    for _ in range(150):
        record, title = random_record(rng, rng.choice(lengths), cycles)
        found = best_norm(record, title)
        assert worth(found) == max(map(worth, every_norm(record, title)), default=None), record
        seen["none" if not found else "all" if len(found.games) == len(record.games) else "some"] += 1
    assert min(seen[each] for each in ("none", "all", "some")) >= 5, seen


def fits(needed, opponent):
    titled = not needed.titles or opponent.title in needed.titles
    return titled and opponent.norm_rating >= (needed.least_rating or 0) and opponent.federation not in needed.not_from


def test_the_opponent_needed_is_exactly_the_threshold_of_the_checker():
    rng, seen = random.Random(1), Counter()
    for _ in range(120):
        record, title = random_record(rng, rng.randint(7, 12), to_come=1)
        if len(record.games) == 7:
            record = replace(record, schedule=Schedule(9, 50), unplayed_wins=1)
        if has_norm(record, title):
            continue
        for outcome, options in unpaired_need(record, title, TOP).opponents.items():
            edges = {each.least_rating - less for each in options if each.least_rating for less in (0, 1)}
            held, flags = ("GM", "IM", "WGM", "WIM", "WFM", "CM"), ("NOR", "GER", "FRA", "ESP", "FID", "USA")
            for about in itertools.product((None, TOP, *edges), held, flags):
                opponent = Player(99, 99, "", *about)
                passes = has_norm(record.ending_with(opponent, outcome), title)
                assert passes == any(fits(each, opponent) for each in options), (record, outcome, opponent)
            seen.update(rating=bool(edges), title=any(each.titles for each in options), several=len(options) > 1)
            seen.update(federation=any(each.not_from for each in options))
    assert min(seen.values()) >= 3, seen


def test_the_result_needed_is_exactly_the_least_that_passes():
    rng, seen = random.Random(2), set()
    for _ in range(200):
        whole, title = random_record(rng, rng.randint(9, 11))
        record, opponent = replace(whole, games=whole.games[:-1], complete=False), whole.games[-1].opponent
        passing = [each for each in (LOSS, DRAW, WIN) if any(every_norm(record.ending_with(opponent, each), title))]
        least = paired_need(record, title, opponent).least_result
        assert passing == {LOSS: [LOSS, DRAW, WIN], DRAW: [DRAW, WIN], WIN: [WIN], None: []}[least]
        seen.add(least)
    assert len(seen) == 4


@pytest.mark.parametrize("played", [7, 8, 9])
def test_leaving_out_the_working_of_hopeless_norms_changes_no_table(played):
    for seed in range(3):
        event = strong_open(seed, 40, 9, played)
        domestic = with_people(event, range(41), title=None, federation="NOR")
        for each in (event, with_last_round_on(event), domestic):
            whole, brief = (section_norms(each, each.sections[0], brief=choice) for choice in (False, True))
            assert (norm_reports(brief), outlook(brief)) == (norm_reports(whole), outlook(whole))
            assert brief != whole
