"""The accuracy formula and the review of a game."""
