"""Pairing systems behind one interface."""
