"""What the words of the vocabulary do. `_compiler/ir/vocabulary.py` gives each its name and its types.

A word that gives a list is a generator with one loop. The compiler writes that loop around the code that uses the list.
"""
