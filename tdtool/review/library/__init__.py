"""What the game library knows of a game: its heading, its positions, and whether another is the same."""
