"""Insights: what a player's reviewed games show, and which of it is sure enough for a sentence."""
