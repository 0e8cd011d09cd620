"""Rules and games as Python sees them: moves as text, records, views and explanations."""
