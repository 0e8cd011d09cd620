"""The variant lab plays the same seeds under several sets of rules, and says what the differences mean."""
