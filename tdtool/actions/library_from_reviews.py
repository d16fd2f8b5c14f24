"""Keeping the library in step with the app's reviews: those of the extension, the Games tab and the tournaments."""

from contextlib import suppress

from tdtool.actions.insights import BATCH_GAMES, evaluated
from tdtool.errors import NotFound
from tdtool.formats.pgn.copies import copy_of
from tdtool.review.library.heading import OUTCOMES
from tdtool.store.library import LibraryStore
from tdtool.store.library_adding import Adding
from tdtool.store.library_reviews import LibraryReviews
from tdtool.store.reviews import ReviewStore, StoredReview


def is_in_step(store: LibraryStore, reviews: ReviewStore) -> bool:
    return LibraryReviews(store.file).taken() == set(reviews.finished())


def catch_up(store: LibraryStore, reviews: ReviewStore) -> None:
    """Each step can be done again, so being killed between two loses nothing."""
    own, finished = LibraryReviews(store.file), reviews.finished()
    taken, adding = own.taken(), Adding(store.lasting_source("reviews"), is_file=False)
    new = [each for each in finished if each not in taken]
    for start in range(0, len(new), BATCH_GAMES):
        loaded = _load(reviews, new[start : start + BATCH_GAMES])
        played = [each for each in loaded if each.game.result in OUTCOMES]
        games = dict(
            zip((each.id for each in played), store.add(adding, [copy_of(each.game) for each in played]), strict=True)
        )
        own.keep(
            {games[each.id]: review for each in played if (review := evaluated(each.game, each.budget, each.findings))}
        )
        own.note_taken({each.id: games.get(each.id) for each in loaded})
    if deleted := taken.difference(finished):
        own.forget_taken(adding.source, deleted)


def _load(reviews: ReviewStore, ids: list[str]) -> list[StoredReview]:
    loaded = []
    for each in ids:
        with suppress(NotFound):
            loaded.append(reviews.load(each))
    return loaded
