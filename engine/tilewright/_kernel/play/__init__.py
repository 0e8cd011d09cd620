"""Lists, finds, picks and plays moves."""
