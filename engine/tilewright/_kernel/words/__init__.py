"""What the words of the vocabulary do. `_compiler/ir/vocabulary.py` gives each its name and its types.

A word that gives a list is a generator, whose loop the compiler writes around the code that uses the list. It has one
loop and one `yield`, and besides them only assignments to its own variables and `if` without `else`. It must yield
nothing twice, and never 0 for none.
"""
