"""Runs a Program: as Python, or as machine code through LLVM."""
