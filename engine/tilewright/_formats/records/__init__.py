"""Reads games with their moves: JSON records and typed games."""
