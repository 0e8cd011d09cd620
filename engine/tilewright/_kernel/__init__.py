"""The machinery under every game: boards, zones, moves and bots.

It is written in a subset of Python: whole numbers, the arrays of memory.py, `if`, `while`, `for` over `range`, calls
without recursion, and `raise Fault`. The compiler reads these modules as source, and links them with the code that it
makes from the rules, so every back end runs the same kernel. All functions share one namespace.

Things are numbered from 1, and 0 stands for none. Row 0 of every array stays 0, so whatever is asked of none is none.
A parameter called `location` is the number of the line in the rules that is to blame if the function fails.
"""
