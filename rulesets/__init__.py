"""The games that ship with tilewright, each with its expansions and its art."""
