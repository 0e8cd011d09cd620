"""Keeps the cells, tiles, features and figures."""
