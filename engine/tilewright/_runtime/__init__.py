"""Runs a Program: the state of a game, its moves, and what can be seen and explained of it."""
