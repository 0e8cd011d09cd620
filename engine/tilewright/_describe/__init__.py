"""Shows the combined rules, for those who write variants and for those who play them."""
