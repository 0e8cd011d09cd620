"""Checks the named rules, as the variants leave them, and the lines that they are made of."""
