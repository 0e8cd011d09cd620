"""Gathers a game and its variants, and attaches each change to the name that it is aimed at."""
