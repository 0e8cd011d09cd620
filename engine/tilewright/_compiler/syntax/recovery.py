"""Takes a declaration with a syntax error out of a file, so that the parser can read the rest."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.span import Span
from tilewright._errors import Place, Problem

_HEADER = re.compile(r"\s*(game|variant|library)\b")
_WITH = re.compile(r"\s*with\b[^#]*:\s*(#.*)?")


def cut_declaration(lines: list[str], problem: Problem) -> tree.BrokenDeclaration | None:
    """Empty the lines of the declaration around a problem, and return them as a node.

    Return None if the problem lies in no declaration, as in the header.
    """
    code = [index for index, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")]
    if code and _HEADER.match(lines[code[0]]):
        del code[0]
    if not code or problem.place is None or problem.place.line - 1 < code[0]:
        return None
    first, last = _declaration_around(problem.place.line - 1, lines, code)
    broken = broken_lines(lines, first, last, problem)
    lines[first : last + 1] = [""] * (last + 1 - first)
    return broken


def _declaration_around(target: int, lines: list[str], code: list[int]) -> tuple[int, int]:
    """Return the indexes of the first and the last line of a declaration, given those of a block's lines of code."""
    starts = _starts(lines, code)
    first = max(index for index in starts if index <= target)
    following = min((index for index in starts if index > first), default=len(lines))
    inner = [index for index in code if first < index < following]
    if inner and inner[0] <= target and _WITH.fullmatch(lines[first]):
        # The rest of a `with` block stays, unless it would be empty or its lines do not line up.
        margins = [_indentation(lines[index]) for index in _starts(lines, inner)]
        if len(margins) > 1 and len(set(margins)) == 1:
            return _declaration_around(target, lines, inner)
    return first, max(inner, default=first)


def _starts(lines: list[str], code: list[int]) -> list[int]:
    """Return the lines that start a declaration. A closing bracket may stand as far left, and starts none."""
    first, *others = code
    margin = _indentation(lines[first])
    return [first, *(i for i in others if _indentation(lines[i]) <= margin and lines[i].lstrip()[0] not in ")]")]


def put_back(
    declarations: Iterable[tree.Declaration], broken: Iterable[tree.BrokenDeclaration]
) -> tuple[tree.Declaration, ...]:
    """Return the declarations with the broken ones among them, each in the `with` block that it was cut from."""
    merged: list[tree.Declaration] = []
    for node in sorted([*declarations, *broken], key=lambda node: node.place.line):
        block = merged[-1] if merged else None
        is_indented = block is not None and node.place.column > block.place.column
        if isinstance(node, tree.BrokenDeclaration) and isinstance(block, tree.With) and is_indented:
            block.declarations = put_back(block.declarations, [node])
            block.span = block.span.through(block.declarations[-1].span)
        else:
            merged.append(node)
    return tuple(merged)


def broken_lines(lines: list[str], first: int, last: int, problem: Problem) -> tree.BrokenDeclaration:
    """Return the node for the lines from the index `first` to the index `last`."""
    start = Place(problem.place.file if problem.place else "", first + 1, _indentation(lines[first]) + 1, lines[first])
    span = Span(start, last + 1, len(lines[last].rstrip()) + 1)
    return tree.BrokenDeclaration(span, "\n".join(lines[first : last + 1]), problem=problem)


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
