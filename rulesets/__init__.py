"""The games that ship with tilewright."""
