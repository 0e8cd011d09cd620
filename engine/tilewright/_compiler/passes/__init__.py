"""The passes. Each takes the IR or the integer code, and gives a new one. `emit` runs them in order."""
