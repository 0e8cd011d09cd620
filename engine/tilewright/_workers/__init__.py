"""Spreads work over processes or a cluster."""
