"""Rating systems, each a pure function from a player's inputs and games to a change with its working."""
