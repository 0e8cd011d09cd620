"""Shows a game as data: what a seat sees, its moves, and what has happened."""
