"""A user's games from Lichess, which streams them newest first and is paged by the time at which they began."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from tdtool.outside.internet import Site
from tdtool.outside.sites.asking import Asker, Bookmark, Page

PAGE_GAMES = 200
LONGEST_LINE = 2_000_000
# Any other status is a game in progress, or one that was never played.
FINISHED = {
    *("mate", "resign", "stalemate", "timeout", "draw", "outoftime"),
    *("cheat", "unknownFinish", "insufficientMaterialClaim", "variantEnd"),
}
ASKED = {"pgnInJson": "true", "clocks": "true", "evals": "true", "opening": "true", "sort": "dateDesc"}

Record = dict[str, Any]


def site() -> Site:
    return Site("Lichess", "https://lichess.org", "TDTOOL_LICHESS")


def pages(asker: Asker, user: str, most: int | None, held: Bookmark) -> Iterator[Page]:
    """At most `most` games outside `held`, in milliseconds: those since it, and then those before it."""
    newest, count = held[1] if held else 0, 0
    for since, until in [(held[1] + 1, None), (None, held[0] - 1)] if held else [(None, None)]:
        for games in _walk(asker, user, since, until, most and most - count):
            newest, count = max(newest, games[0]["createdAt"]), count + len(games)
            yield Page(_finished(games), (games[-1]["createdAt"], newest))
        if count == most:
            return
        if held and since:
            # A correspondence game can end long after later ones began.
            yield Page([], (held[0], newest))
            for games in _walk(asker, user, held[0], held[1], None, perfType="correspondence"):
                yield Page(_finished(games), (held[0], newest))


def _walk(
    asker: Asker, user: str, since: int | None, until: int | None, most: int | None, **more: str
) -> Iterator[list[Record]]:
    """Both bounds are inside. The site is asked for a millisecond more, since it does not say whether its own are."""
    seen = set[str]()
    while most is None or len(seen) < most:
        bounds = {"since": since and since - 1, "until": until and until + 1}
        size = PAGE_GAMES if most is None else min(PAGE_GAMES, most - len(seen) + 2)
        sent = _ask(asker, user, {**ASKED, **more, "max": size, **{key: at for key, at in bounds.items() if at}})
        inside = (game for game in sent if (since or 0) <= game["createdAt"] <= (until or game["createdAt"]))
        games = [game for game in inside if game["id"] not in seen][: most and most - len(seen)]
        if games:
            yield games
        if not games or len(sent) < size:
            return
        seen.update(game["id"] for game in games)
        until = games[-1]["createdAt"]


def _ask(asker: Asker, user: str, query: dict[str, object]) -> list[Record]:
    games: list[Record] = []
    with asker.opened(f"/api/games/user/{user}?{urlencode(query)}", "application/x-ndjson") as answer:
        while line := answer.readline(LONGEST_LINE):
            if line.strip():
                game = asker.record(line)
                if not (isinstance(game.get("id"), str) and isinstance(game.get("createdAt"), int)):
                    raise asker.unexpected()
                if len(games) == PAGE_GAMES:
                    break
                games.append(game)
            asker.arrived(bool(line.strip()))
        else:
            # A stream that breaks off between two games would pass for the oldest page.
            if answer.length:
                raise asker.unexpected()
    return games


def _finished(games: list[Record]) -> list[str]:
    return [game["pgn"] for game in games if str(game.get("status")) in FINISHED and isinstance(game.get("pgn"), str)]
