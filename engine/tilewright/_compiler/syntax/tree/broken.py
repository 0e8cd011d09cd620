"""The node of a line that has a syntax error."""

from __future__ import annotations

from tilewright._compiler.syntax.tree.base import Declaration, Line, Name, node_class
from tilewright._compiler.syntax.tree.examples import ExampleLine
from tilewright._compiler.syntax.tree.statements import Statement


@node_class
class BrokenLine(Declaration, Statement, ExampleLine):
    """A line with a syntax error, which can stand in any block. Its text includes all that is indented below it."""

    text: str
    variable: Name | None  # If the line starts like a `let` or a `choose`, this is the name that it binds.
    body: tuple[Line, ...]  # If the line is a heading, these are the lines of its block.
