"""The house rules and importers that ship with tilewright, in a folder for each game."""
