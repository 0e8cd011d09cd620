"""Shows what the lab has found: as data, sentences, plots and a page."""
