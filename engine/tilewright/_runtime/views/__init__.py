"""Shows a game as data: what a seat sees, its moves, the events and the ledger."""
