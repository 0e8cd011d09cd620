"""Reads tables from CSV and xlsx, for sheets of tiles, of boards and of totals alike."""
