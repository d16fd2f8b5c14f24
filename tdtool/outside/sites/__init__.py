"""Fetching a user's finished games from the game sites."""
