"""Checks formulas, and finds what the names in them mean."""
