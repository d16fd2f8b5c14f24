"""Reducing what both sides gave to something that can be compared."""

import re


def names_in(page):
    """The made-up players, in the order in which a page's table first has them."""
    return list(dict.fromkeys(re.findall(r"Madeup-\w+, \w+", page.partition("<table")[2])))


def moves_in(pgn):
    """Each game's moves, without tags, comments, variations, numbers and marks."""
    bare = re.sub(r"\{[^}]*\}|\([^)]*\)", "", pgn)
    games = (re.sub(r"(?m)^\[.*", "", game.partition("\n")[2]) for game in bare.split("[Event ")[1:])
    return sorted(" ".join(re.findall(r"\b[a-hKQRBNO][\w=-]*", game)) for game in games)
