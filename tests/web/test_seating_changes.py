"""Fixed tables and the director's wishes, when a round is changed. Entry, pairing number and name agree."""

from itertools import combinations

from tdtool.pairing.by_hand import proposal
from tdtool.pairing.changes import Move, Request, change_pairing
from tdtool.pairing.drafts import stale_reasons
from tdtool.pairing.field import field_before
from tdtool.tournament import play, temporary
from tdtool.tournament.model import PairingSystem
from tdtool.tournament.results import ByeKind
from tdtool.tournament.seats import seats_in
from tests import halls
from tests.changing import Director
from tests.events import with_entries, with_people

BOARDS = ((1, 4), (5, 2), (3, 6))


def tables(event):
    return {entry: seats[0].table for entry, seats in seats_in(event.sections[0].rounds[-1]).items()}


def test_after_any_swap_a_player_is_at_their_fixed_table_and_no_new_table_is_needed():
    event = halls.paired(with_entries(halls.field(6), [2], fixed_table=20), 1, *BOARDS)
    for swapped in combinations(range(1, 7), 2):
        seated = tables(change_pairing(event, 1, 1, Request(Move.SWAP, swapped)).event)
        assert (seated[2], sorted(seated.values())) == (20, [1, 1, 2, 2, 20, 20])


def test_a_published_game_can_be_moved_to_the_table_that_its_player_needs(client):
    director = Director(client, with_entries(halls.paired(halls.field(6), 1, *BOARDS), [2], fixed_table=20))
    assert "P2 needs table 20" in director.reads("rounds/1")
    director.change(1, 2, move="table", table=20)
    assert tables(director.event) == {1: 1, 4: 1, 5: 20, 2: 20, 3: 3, 6: 3}
    assert "needs table" not in director.reads("rounds/1")


def test_a_fixed_table_makes_a_draft_stale_only_if_a_game_would_move():
    draft = play.back_to_draft(halls.paired(halls.two_sections(6, 2), 1, *BOARDS), 1, 1)

    def reasons(entry, table, event=draft):
        event = with_entries(event, [entry], fixed_table=table)
        return stale_reasons(event, event.section(1))

    assert reasons(2, 20) == ["P2 needs table 20."]
    assert reasons(2, 1) == ["P2 needs table 1."]
    assert reasons(8, 3) == ["P8 needs table 3."]  # of the other section
    assert reasons(2, 2) == reasons(8, 20) == []
    assert reasons(2, 4, halls.paired(draft, 2, (7, 8))) == []  # a game is on there
    assert reasons(2, 20, change_pairing(draft, 1, 1, Request(Move.TABLE, (2,), table=9)).event) == []


def test_a_game_that_is_still_on_keeps_its_table_from_all_but_its_own_players():
    event = halls.paired(with_entries(halls.field(6), [2], fixed_table=20), 1, *BOARDS)
    for waiting in (event, temporary.draw_undecided(event, 1, 1)):
        seated = tables(halls.paired(waiting, 1, (2, 1), (4, 3), (6, 5)))
        assert seated == {2: 20, 1: 20, 4: 3, 3: 3, 6: 4, 5: 4}


def test_a_proposal_keeps_a_family_apart_and_spares_the_exempt():
    for one, other in combinations(range(1, 6), 2):
        event = with_entries(
            with_people(halls.field(5), [one, other], family="Ek"), {1, 2, 3, 4, 5} - {other}, exempt_from_bye=True
        )
        for variant, takes_the_bye in ((event, other), (with_entries(event, range(1, 6), exempt_from_bye=False), None)):
            proposed = proposal(field_before(variant, variant.sections[0], 1))
            assert {one, other} not in map(set, proposed.pairs)
            assert takes_the_bye in (None, proposed.bye)


def test_a_bye_request_does_not_make_a_round_robins_new_draft_stale(client):
    event = halls.field(3, system=PairingSystem.BERGER, planned_rounds=None)
    director = Director(client, with_entries(event, [1, 2], requested_byes={1: ByeKind.ZERO}))
    director.post("pair", round=1)
    assert director.boards == [(2, 3)]
    assert stale_reasons(director.event, director.section) == []
