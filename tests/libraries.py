"""Small collections of made-up games, and putting them into a library."""

from tdtool.actions.library_import import import_file
from tdtool.actions.openings import Filters, position_after
from tests.reviewing import eventually

# Twenty-one moves of a Closed Ruy López: long enough to be known by its moves.
LONG = (
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7 Bc2 Re8 Nf1 Bf8 Ng3 g6 "
    "a4 c5 d5 c4 Bg5 h6 Be3 Nc5 Qd2 h5 Bg5 Be7 Ra3 Rb8"
)


def game(moves="e4 e5", result="1-0", **tags):
    tags = {"Event": "Made-up games", "White": "Madeup, Ann", "Black": "Madeup, Bob", "Result": result} | tags
    return "".join(f'[{name} "{text}"]\n' for name, text in tags.items() if text) + f"\n{moves} {result}\n\n"


def with_results(wins, draws, losses, moves="e4 e5"):
    results = ["1-0"] * wins + ["1/2-1/2"] * draws + ["0-1"] * losses
    return "".join(game(moves, result, Round=number) for number, result in enumerate(results, start=1))


def add(store, pgn, name="games.pgn", **options):
    path = store.file.path.with_name(name)
    path.write_bytes(pgn if isinstance(pgn, bytes) else pgn.encode())
    return import_file(store, path, name, lambda *_: None, **options)


def counts(store, moves="", names=None, **filters):
    tally = position_after(store, moves, Filters(**filters), names).explored.scores.tally
    return tally.wins, tally.draws, tally.losses


def add_to_app(client, pgn):
    """Without the upload and its child process, for tests that are about something else."""
    return add(client.application.extensions["library"].store(), pgn)


def when_idle(client):
    """The library's page, once the import or fetch has ended."""
    eventually(lambda: client.get("/review/library/intake").json["stage"] == "idle")
    return client.get("/review/library").text
