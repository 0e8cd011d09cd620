"""Gives each comment of a file to the node that it belongs to.

A comment on a line of its own belongs to what starts on the next line of code. A comment after code belongs to what
starts on its line. If nothing starts there, as within a long formula, it belongs to the innermost line around it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.span import Span
from tilewright._errors import Place


def attach_comments(
    file: tree.File,
    nodes: Sequence[tree.Line],
    code_ends: Mapping[int, int],
    lines: Sequence[str],
    as_written: Sequence[str],
) -> None:
    """Attach the comments in `lines`, with the text that they have in the lines `as_written`.

    `nodes` has inner nodes before outer ones, and `code_ends` has the column after the last word of each line.
    """
    starting: dict[int, tree.Node] = {node.place.line: node for node in nodes}
    around: dict[int, tree.Node] = {}
    for node in nodes:
        for number in range(node.place.line, node.span.end_line + 1):
            around.setdefault(number, node)

    found: defaultdict[tree.Node, list[tree.Comment]] = defaultdict(list)
    next_code = 0
    for number in range(len(lines), 0, -1):
        line = lines[number - 1]
        if number in code_ends or number in starting:
            next_code = number
        start = line.find("#", code_ends.get(number, 1) - 1)
        if start >= 0:
            text = "#" + as_written[number - 1].split("#", line.count("#", 0, start + 1))[-1].rstrip()
            span = Span.of_text(Place(file.place.file, number, start + 1, line), line[start:].rstrip())
            owner = starting.get(next_code) or around.get(next_code) or file
            found[owner].append(tree.Comment(span, text, is_on_own_line=number != next_code))
    for owner, comments in found.items():
        owner.comments = tuple(reversed(comments))
