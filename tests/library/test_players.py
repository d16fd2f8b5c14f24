import chess
import pytest

from tdtool.actions.library_players import UnknownPlayer, find_player, link_names, one_player, other_spellings
from tests.libraries import add, game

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


def test_linking_joins_whole_people_and_unlinking_takes_out_one_name(store):
    link_names(store, "Müller, Jürgen", "Mueller,J")
    link_names(store, "A member without games", "Knight_Rider (Lichess)")
    assert list(find_player(store, "A member without games").sides) == [4]
    link_names(store, "Mueller,J", "A member without games")
    player = find_player(store, "Knight_Rider (Lichess)")
    assert sorted(player.sides) == [1, 2, 3, 4]
    store.names.unlink(player.name.id)
    assert sorted(find_player(store, "A member without games").sides) == [1, 2, 3]
