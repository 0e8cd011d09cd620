"""Says why: the terms of a score, and the condition that refuses a move."""
