"""The second stage: it gathers the files of a game and its variants, and joins their rules in one rulebook."""
