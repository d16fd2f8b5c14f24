import pytest

from tdtool.actions.library_fetch import CLIENTS, Fetch
from tdtool.errors import BadInput, NotFound
from tdtool.outside.internet import DownloadTrouble
from tdtool.outside.sites import lichess
from tdtool.outside.sites.asking import Asker, checked_contact, checked_user
from tests.game_sites import FIRST_START, chesscom_game, lichess_game

TOO_MANY = (429, {}, '{"error": "Too many requests"}')
BOTH = pytest.mark.parametrize("site", ["lichess", "chesscom"])


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def fetch(store, sites, pauses, monkeypatch):
    """Gives the games that were new. A pause is noted instead of waited for."""
    monkeypatch.setattr(lichess, "PAGE_GAMES", 10)
    sites.lichess["mia"] = [lichess_game(number) for number in range(25)]
    sites.chesscom["mia"] = {
        f"2024/{month:02}": [chesscom_game(10 * month + n) for n in range(5)] for month in range(1, 6)
    }

    def run(key, most=None, user="Mia", contact=""):
        site, wanted = CLIENTS[key].site(), Fetch(key, user, most)

        def pause(seconds):
            pauses.append((round(seconds), len(sites.requests)))
            site.not_before = 0

        sites.requests.clear()
        wanted.run(store, Asker(site, pause, contact=contact))
        run.warnings = wanted.so_far.warnings
        return wanted.so_far.added.new

    return run


def months(sites):
    return [path.rpartition("games/")[2] for path, _ in sites.requests[1:]]


@pytest.mark.parametrize("bounds_inside", [True, False])
def test_lichess_is_paged_by_time_and_loses_no_game_of_the_same_instant(fetch, sites, bounds_inside):
    sites.bounds_inside = bounds_inside
    sites.lichess["mia"] += [lichess_game(100 + number, start=FIRST_START + 15 * 60_000) for number in range(3)]
    assert fetch("lichess") == 28
    assert len(sites.requests) == 4
    assert all(query["clocks"] == query["evals"] == "true" and query["max"] == "10" for _, query in sites.requests)


def test_lichess_gives_the_latest_and_then_the_newer_and_the_older(fetch, sites, store):
    assert fetch("lichess", 12) == 12
    sites.lichess["mia"] += [lichess_game(30), lichess_game(31)]
    assert fetch("lichess", 5, user="MIA") == 5
    held = sorted(int(each.address[1:]) for each in store.headings(range(1, 30)).values())
    assert held == [*range(10, 25), 30, 31]
    assert (fetch("lichess"), fetch("lichess"), [source.games for source in store.sources()]) == (10, 0, [27])
    assert len(sites.requests) == 3


def test_a_correspondence_game_that_ends_late_is_still_fetched(fetch, sites):
    fetch("lichess")
    sites.lichess["mia"].append(lichess_game(99, start=FIRST_START + 5, perf="correspondence"))
    assert fetch("lichess") == 1


def test_only_finished_games_are_taken(fetch, sites):
    statuses = ["started", "aborted", "noStart", "a new word", "outoftime"]
    sites.lichess["mia"] = [lichess_game(number, status=status) for number, status in enumerate(statuses)]
    assert fetch("lichess") == 1


def test_chesscom_passes_an_empty_month_a_missing_one_and_other_variants(fetch, sites):
    sites.chesscom["mia"] |= {"2024/04": [], "2024/03": None}
    sites.chesscom["mia"]["2024/05"] += [{"rules": "bughouse"}, chesscom_game(99, rules="kingofthehill")]
    assert (fetch("chesscom"), months(sites)) == (15, ["2024/05", "2024/04", "2024/03", "2024/02", "2024/01"])


def test_chesscom_is_not_asked_for_closed_months_again(fetch, sites):
    assert (fetch("chesscom", 11), months(sites)) == (15, ["2024/05", "2024/04", "2024/03"])
    sites.chesscom["mia"]["2024/05"].append(chesscom_game(59))
    assert (fetch("chesscom", 1), months(sites)) == (6, ["2024/05", "2024/04", "2024/02"])
    assert (fetch("chesscom"), months(sites)) == (5, ["2024/05", "2024/04", "2024/01"])
    assert (fetch("chesscom"), months(sites)) == (0, ["2024/05", "2024/04"])


@pytest.mark.parametrize(("status", "asked_again"), [(404, ["2024/02"]), (410, [])])
def test_a_month_that_is_not_sent_is_named_and_asked_for_again_unless_it_is_gone(fetch, sites, status, asked_again):
    sites.faults += [None, None, None, None, (status, {}, "")]
    assert fetch("chesscom") == 20
    assert "The games of 2024/02 are listed, but were not sent." in fetch.warnings[0]
    assert (fetch("chesscom"), months(sites)[2:]) == (5 * len(asked_again), asked_again)
    assert (fetch("chesscom"), months(sites)[2:], fetch.warnings) == (0, [], [])


def test_chesscoms_real_answers(fetch, sites, corpus, store):
    answers = [
        (corpus / "lichess" / name).read_text() for name in ("chesscom-archive-live.json", "chesscom-archive.json")
    ]
    sites.faults += [None, *((200, {}, answer) for answer in answers)]
    assert fetch("chesscom", 8) == 8
    speeds = [str(each.speed) for each in store.headings(range(1, 9)).values()]
    assert (speeds[0], speeds[6:]) == ("blitz", ["correspondence"] * 2)


@BOTH
def test_an_unknown_user_adds_nothing(fetch, store, site):
    with pytest.raises(NotFound, match="has no user “nobody”"):
        fetch(site, user="nobody")
    assert store.sources() == []


@BOTH
def test_after_a_429_nothing_is_asked_for_a_minute_or_as_long_as_the_site_says(fetch, sites, pauses, site):
    sites.faults += [None, TOO_MANY, (429, {"Retry-After": "5"}, ""), (429, {"Retry-After": "300"}, "")]
    assert fetch(site) == 25
    assert pauses == [(60, 2), (60, 3), (300, 4)]
    assert sites.requests[1] == sites.requests[4]


@BOTH
@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ([TOO_MANY] * 4, "slow down"),
        ([(500, {}, "")], "error 500"),
        ([(403, {}, "")], "email address"),
        ([(200, {}, "<html>Sign in to the hotel's Wi-Fi</html>")], "not a list of games"),
        ([(200, {"Content-Length": 999}, "\n")], "cut short"),
    ],
)
def test_what_has_arrived_stays_and_the_next_fetch_goes_on(fetch, sites, store, site, faults, cause):
    sites.faults += [None, None, *faults]
    with pytest.raises(DownloadTrouble, match=cause):
        fetch(site)
    assert 0 < (kept := store.count()) < 25
    assert fetch(site) == 25 - kept


def test_the_program_names_itself_and_whom_to_write_to(fetch, sites):
    fetch("chesscom", 1, contact=checked_contact(" mia@example.org "))
    (agent,) = sites.agents
    assert agent.startswith("tdtool/") and "mia@example.org" in agent


def test_a_name_cannot_change_the_request():
    assert [checked_user(each) for each in (" @Mia_1 ", "https://lichess.org/@/Mia_1/", "chess.com/member/Mia_1")] == [
        "Mia_1"
    ] * 3
    for name in ("", "a b", "../api", "mia?max=1", "müller"):
        with pytest.raises(BadInput, match="not a user name"):
            checked_user(name)
    with pytest.raises(BadInput, match="not an email address"):
        checked_contact("a@b\r\nCookie: x")
