"""The variant lab: the same seeds under several sets of rules, and what the differences mean."""
