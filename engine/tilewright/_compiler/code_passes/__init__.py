"""The passes that rewrite integer code. Fuel is added right after lowering, and `emit/link.py` runs the others."""
