"""Every public page by its file name. All lie in one folder and link by name, so they work wherever they are put."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from tdtool.formats.report import Report
from tdtool.store.events import Stored
from tdtool.tournament.model import Round
from tdtool.web.hall.drawing import Links, draw
from tdtool.web.hall.public import PublicEvent, PublicSection

PROJECTOR_VIEWS = {"boards": "Pairings by board", "names": "Pairings by name", "standings": "Standings"}
Page = tuple[str, Callable[[], str]]


class Pages:
    """`exported` is the web site's date. Without it the pages are the hall's, and keep themselves up to date."""

    def __init__(self, stored: Stored, exported: str = "") -> None:
        self._public, self._live = PublicEvent(stored.event), not exported
        self._draw = partial(
            draw, public=self._public, event=self._public.event, event_key=stored.id, exported=exported
        )
        self.drawers = dict(self._all())

    def _all(self) -> Iterator[Page]:
        yield "index.html", partial(self._draw, "index.html")
        for part in self._public.sections:
            yield from self._of_section(part)
        for entry, player in self._public.players.items():
            yield f"player-{entry}.html", partial(self._draw, "player.html", player=player, part=player.part)
        if self._live:
            yield from self._for_projectors()

    def _of_section(self, part: PublicSection) -> Iterator[Page]:
        def page(tab: str, tables: Callable[[], list[Report]], shown: Round | None = None) -> Callable[[], str]:
            return lambda: self._draw(
                "tables.html", part=part, tab=tab, tables=tables(), shown=shown, links=self._links
            )

        number, current = part.section.id, part.current
        # This name always means the round in play, so a phone left on it moves on to the next.
        yield (
            f"pairings-{number}.html",
            page("pairings", partial(part.round_tables, current) if current else list, current),
        )
        for each in part.section.rounds:
            yield f"round-{number}-{each.number}.html", page("pairings", partial(part.round_tables, each), each)
        yield f"standings-{number}.html", page("standings", lambda: [*part.rankings, *part.schools])
        yield f"crosstable-{number}.html", page("crosstable", part.crosstables)
        if part.prizes:
            yield f"prizes-{number}.html", page("prizes", lambda: part.prizes)

    def _for_projectors(self) -> Iterator[Page]:
        sections = self._public.sections
        yield "projector.html", partial(self._draw, "projectors.html", views=PROJECTOR_VIEWS)
        for name, parts in [("all", sections), *((str(part.section.id), [part]) for part in sections)]:
            for view, label in PROJECTOR_VIEWS.items():
                yield (
                    f"projector-{name}-{view}.html",
                    partial(self._draw, "projector.html", view=view, label=label, parts=parts),
                )

    @cached_property
    def _links(self) -> Links:
        """Two players of different sections who share number and name get no link rather than a wrong one."""
        links: dict[tuple[str, str], int] = {}
        for entry, player in self._public.players.items():
            key = (str(player.entry.number), player.person.name)
            links[key] = 0 if key in links else entry
        return links
