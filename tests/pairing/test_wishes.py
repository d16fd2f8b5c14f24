"""Families and clubs kept apart, exemption from the bye, and fixed tables, under each system that searches."""

import random

import pytest

from tdtool.actions.pairing import engine_for, retraced
from tdtool.errors import NoLegalPairing
from tdtool.pairing import explanation
from tdtool.pairing.rounds import check_rounds
from tdtool.tournament.apart_rules import Apart, ApartRules
from tdtool.tournament.club_night import Evening
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.tables import away_from_their_tables, tables_of
from tests import halls
from tests.events import changed, with_entries, with_people
from tests.playing import always, boards, by_chance, next_round, reimported, with_results

SYSTEMS = [PairingSystem.DUTCH, PairingSystem.USCHESS, PairingSystem.CLUB_NIGHT]


@pytest.fixture(scope="module", params=SYSTEMS)
def engine(request):
    with engine_for(request.param) as running:
        running.system = request.param
        yield running


def field(engine, players, **settings):
    return halls.field(players, system=engine.system, evening=Evening(present=tuple(range(1, players + 1))), **settings)


def said(event, paired):
    names = explanation.competitor_names(event, event.sections[0])
    return [each.spelled(names) for each in paired.record.warnings]


def test_relatives_who_would_have_met_do_not(engine):
    event = field(engine, 8)
    natural = boards(next_round(event, engine))[0]
    paired = next_round(with_people(event, natural, family="Silva"), engine)
    assert ({*natural} in map(set, boards(paired)), len(paired.games), said(event, paired)) == (False, 4, [])


def test_a_preference_gives_way_for_as_few_as_it_must_and_a_ban_does_not(engine):
    """Seven of ten are of one school, so two boards at least are theirs alone."""
    event = with_people(field(engine, 10, apart=ApartRules(club=Apart.PREFERRED)), range(1, 8), club="Hill")
    paired = next_round(event, engine)
    assert sum(max(pair) <= 7 for pair in boards(paired)) == len(said(event, paired)) == 2
    assert "could not be paired with all of them kept apart" in said(event, paired)[0]
    with pytest.raises(NoLegalPairing):
        next_round(changed(event, apart=ApartRules(club=Apart.ALWAYS)), engine)


def test_the_exempt_players_bye_goes_to_the_next_in_line(engine):
    event = with_entries(field(engine, 7), [7], exempt_from_bye=True)
    paired = next_round(event, engine)
    assert (paired.odd_player, len(paired.games), said(event, paired)) == (6, 3, [])
    event = with_results(event, paired, always("1-0"))
    with retraced(event, event.sections[0], 1) as (recorded, explainer):
        assert "exempted" in explanation.why(recorded, explainer, 6)[0].text
        assert all(explanation.why(recorded, explainer, entry) for entry in range(1, 8))
        assert explanation.why_not(recorded, explainer, 1, 6)
    assert [each.difference for each in check_rounds(event, event.sections[0], engine)] == [None]


def test_when_all_are_exempt_one_has_the_bye_and_the_round_says_so(engine):
    event = with_entries(field(engine, 3), [1, 2, 3], exempt_from_bye=True)
    assert said(event, next_round(event, engine)) == ["P3 has the bye and was to be spared it."]


def test_no_wish_costs_a_rematch_and_the_trf_pairs_as_the_event_did(engine):
    if not engine.system.is_swiss:
        pytest.skip("a club night has rematches, and no TRF")
    for seed in range(3):
        rng, event = random.Random(seed), field(engine, 12, apart=ApartRules(club=Apart.PREFERRED))
        for entry in range(1, 13):
            event = with_people(event, [entry], club=rng.choice("AAAB"), family=rng.choice([None, None, "X", "Y"]))
        for _ in range(4):
            event = with_results(event, next_round(event, engine), by_chance(seed))
        met = [
            frozenset((g.white, g.black)) for each in event.sections[0].rounds for g in each.games if g.result.played
        ]
        assert len(met) == len(set(met))
        again = reimported(event, "trf")
        assert {each.difference for each in check_rounds(again, again.sections[0], engine)} == {None}


def test_fixed_tables_never_give_a_number_twice():
    for seed in range(30):
        rng, event = random.Random(seed), halls.two_sections(9, 6)
        for entry in rng.sample(range(1, 16), 4):
            event = with_entries(event, [entry], fixed_table=rng.randint(1, 10))
        for section in rng.sample([1, 2], 2):
            event = halls.paired(event, section)
        tables = [table for section in event.sections for table in tables_of(section.rounds[0])]
        assert len(tables) == len(set(tables)) == 7
        asked = [entry.fixed_table for entry in event.entries().values()]
        for section in event.sections:
            assert all(asked.count(table) > 1 for table in away_from_their_tables(section, section.rounds[0]).values())
