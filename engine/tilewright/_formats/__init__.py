"""Reads and writes the files of games. Every input is opened by `inputs`, and every output by `outputs`."""
