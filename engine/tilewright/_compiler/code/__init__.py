"""Tools for integer code, whose nodes are in `_program/code.py`: walking it, building it, and reading the kernel."""
