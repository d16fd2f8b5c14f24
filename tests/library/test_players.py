import chess
import pytest

from tdtool.actions.library_players import UnknownPlayer, find_player, link_names, one_player, other_spellings
from tdtool.errors import BadInput
from tests.libraries import add, game, with_results

ON_LICHESS = {"Site": "https://lichess.org/abcdefgh"}


@pytest.fixture(autouse=True)
def games(store):
    add(
        store,
        game(White="Müller, Jürgen", Black="Madeup, Ann")
        + game("d4", White="Madeup, Ann", Black="JURGEN MULLER")
        + game(White="Mueller,J")
        + game(White="Knight_Rider", **ON_LICHESS)
        + game(Black="knight_rider", Site="Chess.com")
        + game("c4", White="Madeup, Ann", Black="?", **ON_LICHESS),
    )


def test_one_name_in_any_order_case_and_accents(store):
    player = find_player(store, "muller jurgen")
    assert (player.name.label, player.sides) == ("Müller, Jürgen", {1: chess.WHITE, 2: chess.BLACK})
    assert [(name.label, count) for name, count in other_spellings(store, player)] == [("Mueller,J", 1)]
    assert len(find_player(store, "Madeup, Ann").sides) == 4  # a broadcast on Lichess has real names


@pytest.mark.parametrize(("asked", "meant"), [("Muler", "Müller, Jürgen"), ("Madup, Anne", "Madeup, Ann")])
def test_an_unknown_player_gets_the_nearest_names(store, asked, meant):
    with pytest.raises(UnknownPlayer, match=f"no games by “{asked}”. The nearest names: {meant}"):
        find_player(store, asked)


def test_one_user_name_on_two_sites_is_two_people_until_they_are_linked(store):
    with pytest.raises(UnknownPlayer, match=r"more than one name: Knight_Rider \(Lichess\), knight_rider \(Chess"):
        find_player(store, "knight_rider")
    assert len(one_player(store, ["knight_rider"]).sides) == 2
    link_names(store, "knight_rider (Lichess)", "knight_rider (chess.com)")
    assert len(find_player(store, "knight_rider").sides) == 2


def test_linking_joins_whole_people_and_unlinking_parts_them_again(store):
    link_names(store, "Müller, Jürgen", "Mueller,J")
    link_names(store, "A member without games", "Knight_Rider (Lichess)")
    link_names(store, "A member without games", "Mueller,J")
    assert sorted(find_player(store, "Knight_Rider (Lichess)").sides) == [1, 2, 3, 4]
    store.names.unlink(*(find_player(store, name).name.id for name in ("A member without games", "Mueller,J")))
    assert [sorted(find_player(store, name).sides) for name in ("A member without games", "Mueller,J")] == [
        [4],
        [1, 2, 3],
    ]


def test_two_who_keep_meeting_are_not_linked(store):
    add(store, with_results(1, 1, 1), "match.pgn")
    with pytest.raises(BadInput, match="are two people: they met in 3 games"):
        link_names(store, "Madeup, Ann", "Madeup, Bob")
