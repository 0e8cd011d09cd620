"""Measures games, and works out intervals from the sums."""
