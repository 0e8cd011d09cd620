"""Reads and writes spreadsheets of tiles, finished boards and totals."""
