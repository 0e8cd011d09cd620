"""Shows results to people: in a terminal, or in a notebook."""
