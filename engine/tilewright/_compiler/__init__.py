"""Turns rules files into a Program. `pipeline.py` has the entries, and docs/design.md follows a rule through it.

The stages are the packages syntax, compose, check, ir_passes, lower, code_passes and emit. The packages ir and code
have the two forms that the later stages work on.
"""
