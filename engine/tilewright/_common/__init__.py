"""Small helpers that know nothing of games: the cache, text, threads and the checking of arguments."""
