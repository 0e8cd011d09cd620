"""The files of games: the one way to read an input, and the one way to write an output."""
