"""Resolves names and checks types, and reduces the language to the small core of core.py."""
