"""A user's games from Chess.com's public archive, which has the finished ones by month."""

import re
from collections.abc import Iterator
from typing import Any

from tdtool.errors import NotFound
from tdtool.outside.internet import Site
from tdtool.outside.sites.asking import LARGEST_ANSWER, Asker, Bookmark, Page

MONTH = re.compile(r"/(\d{4})/(\d\d)/?\Z")
# Of the others, Bughouse has no PGN, and not every PGN names its variant.
PLAYABLE = ("chess", "chess960", "oddschess")


def site() -> Site:
    return Site("Chess.com", "https://api.chess.com", "TDTOOL_CHESSCOM")


def pages(asker: Asker, user: str, most: int | None, held: Bookmark) -> Iterator[Page]:
    """Whole months outside `held`, such as 202403, the latest first, until there are `most` games.

    The last two months held are asked for again: one was not over, and the archive can be half a day behind. So is
    a month that was listed and then not found, unless it is gone for good.
    """
    games_of = f"/pub/player/{user.lower()}/games"
    # Only the month is taken from each address, so that nothing but this site is ever asked.
    listed = (MONTH.search(str(each)) for each in _list(asker, f"{games_of}/archives", "archives"))
    months, count = sorted({int(found[1] + found[2]) for found in listed if found}, reverse=True), 0
    known = [month for month in months if held and held[0] <= month <= held[1]]
    gaps = set(held[2:]).intersection(months)
    for month in months:
        if month in known[2:] and month not in gaps:
            continue
        if most is not None and count >= most and month not in known:
            return
        pgns, warning, name = [], "", f"{month // 100}/{month % 100:02}"
        gaps.discard(month)
        try:
            pgns = _month(asker, f"{games_of}/{name}")
        except NotFound as error:
            gaps |= {month} if error.code == "404" else set()
            warning = f"The games of {name} are listed, but were not sent." + " The next fetch asks again." * (
                month in gaps
            )
        count += len(pgns) * (month not in known)
        asker.arrived(len(pgns))
        oldest = min(known) if month in known[1:] else month
        yield Page(pgns, (oldest, months[0], *sorted(gaps)), warning)


def _month(asker: Asker, path: str) -> list[str]:
    games = _list(asker, path, "games")
    playable = (game for game in games if isinstance(game, dict) and game.get("rules", "chess") in PLAYABLE)
    return [game["pgn"] for game in playable if isinstance(game.get("pgn"), str)]


def _list(asker: Asker, path: str, key: str) -> list[Any]:
    with asker.opened(path, "application/json") as answer:
        found = asker.record(answer.read(LARGEST_ANSWER)).get(key)
    if not isinstance(found, list):
        raise asker.unexpected()
    return found
