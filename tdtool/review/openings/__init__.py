"""Opening scores: what became of the games that reached a position."""
