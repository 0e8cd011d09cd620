"""Turns rules files into a Program. Its stages are syntax, compose, check, passes, lower and emit, in that order."""
