"""The generic machinery under every game, in a subset of Python that both back ends run.

The subset has integers, the arrays of memory.py, `if`, `while`, `for` over `range`, calls without recursion,
and `raise Fault`. These modules are never run as they stand: the linker joins them with the code that the rules
lower to. Things are numbered from 1, and row 0 of every array stays 0, so that whatever is asked of none is none.
"""
