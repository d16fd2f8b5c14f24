"""Chances: of a game, of a match and of a tournament, and how well they have held."""
