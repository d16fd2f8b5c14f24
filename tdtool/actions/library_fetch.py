"""Fetching an account's games into the library, page by page. What has arrived stays, whatever happens next."""

from dataclasses import dataclass, field
from typing import Literal

from tdtool.actions.library_import import Imported
from tdtool.errors import NotFound
from tdtool.formats.pgn.collection import Collection
from tdtool.formats.pgn.stream import Part
from tdtool.outside.sites import chesscom, lichess
from tdtool.outside.sites.asking import Asker
from tdtool.review.library.heading import SITES
from tdtool.store.library import LibraryStore
from tdtool.store.library_adding import Added, Adding

SiteKey = Literal["lichess", "chesscom"]
CLIENTS = {"lichess": lichess, "chesscom": chesscom}


@dataclass
class Fetch:
    """`most` is how many games to fetch beyond those fetched before."""

    site: SiteKey
    user: str
    most: int | None
    _added: Added = field(default_factory=Added)
    _collection: Collection = field(default_factory=Collection)
    _warnings: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.user} ({SITES[self.site]})"

    @property
    def so_far(self) -> Imported:
        return Imported(self.name, self._added, self._collection.left_out, self._warnings)

    def run(self, store: LibraryStore, asker: Asker) -> None:
        held = store.bookmark(self.site, self.user)
        try:
            for page in CLIENTS[self.site].pages(asker, self.user, self.most, held):
                adding = Adding(store.lasting_source(self.site, self.user), is_file=False, added=self._added)
                for batch in self._collection.batches(Part("\n\n".join(page.pgns))):
                    store.add(adding, batch)
                store.note_fetch(adding.source, page.bookmark)
                self._warnings += filter(None, [page.warning])
        except NotFound as error:
            raise NotFound(f"{SITES[self.site]} has no user “{self.user}”, or the account is closed.") from error
