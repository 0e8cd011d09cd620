"""The passes that rewrite the IR. `schedule.py` says which run for each purpose, and in what order."""
