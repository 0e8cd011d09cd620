"""What a Python program holds: loaded rules and games, and the records, bots and examples that are played with them."""
