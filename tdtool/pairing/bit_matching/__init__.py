"""Exact matchings in large, dense graphs. It knows nothing of chess.

Vertices are numbered from 0, and a set of them is an integer with those bits. A graph is each vertex's `reach`: the
set of its neighbours. A search then takes a few operations a vertex, however many edges there are.
"""
