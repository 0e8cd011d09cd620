"""Takes a declaration with a syntax error out of a file, so that the parser can read the rest."""

from __future__ import annotations

import re

from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.span import Span
from tilewright._errors import Place, Problem

_HEADER = re.compile(r"\s*(game|variant|library)\b")


def cut_declaration(lines: list[str], problem: Problem) -> tree.BrokenDeclaration | None:
    """Empty the lines of the top-level declaration around a problem, and return them as a node.

    Return None if the problem lies in no declaration, as in the header.
    """
    code = [index for index, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")]
    if code and _HEADER.match(lines[code[0]]):
        del code[0]
    if not code or problem.place is None or problem.place.line - 1 < code[0]:
        return None
    margin = _indentation(lines[code[0]])
    # A closing bracket may stand as far left as the line that opened it.
    starts = [code[0], *(i for i in code if _indentation(lines[i]) <= margin and lines[i].lstrip()[0] not in ")]")]
    first = max(index for index in starts if index < problem.place.line)
    following = min((index for index in starts if index > first), default=len(lines))
    last = max(index for index in code if index < following)
    broken = broken_lines(lines, first, last, problem)
    lines[first : last + 1] = [""] * (last + 1 - first)
    return broken


def broken_lines(lines: list[str], first: int, last: int, problem: Problem) -> tree.BrokenDeclaration:
    """Return the node for the lines from the index `first` to the index `last`."""
    start = Place(problem.place.file if problem.place else "", first + 1, _indentation(lines[first]) + 1, lines[first])
    span = Span(start, last + 1, len(lines[last].rstrip()) + 1)
    return tree.BrokenDeclaration(span, "\n".join(lines[first : last + 1]), problem=problem)


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
