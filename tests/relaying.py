"""Standing in for a relay, for the tests of Follow live."""

SPANISH = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7"
SCHOLARS = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"


def game_text(board, moves="", result="*", ending=None, **tags):
    tags = {"Event": "Open", "Round": f"1.{board}", "White": f"White {board}", "Black": f"Black {board}"} | tags
    lines = "".join(f'[{name} "{value}"]\n' for name, value in (tags | {"Result": result}).items())
    return f"{lines}\n{moves} {result if ending is None else ending}\n\n"


def first(plies, moves=SPANISH):
    return " ".join(moves.split()[:plies])


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now
