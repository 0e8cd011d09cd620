"""Plays whole games between bots, and counts what happens in them."""
