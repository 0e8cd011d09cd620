"""Many games at once: scoring files of records, and simulating."""
