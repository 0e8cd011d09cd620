"""Checks what a game is made of: its parameters, boards, zones, kinds, state, tiles and figures."""
