"""The text that Lark reads, and what has come of reading it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lark import Token, Tree

from tilewright._compiler.syntax.layout import LAYOUT_TOKENS
from tilewright._errors import Place, Problem

_CODE = re.compile(r'(?:[^"#]+|"[^"]*"?)*')


@dataclass(frozen=True, slots=True)
class Source:
    """The text that Lark reads, and the lines of the file or the cell that it stands for."""

    text: str
    lines: Sequence[str]
    first: Place  # This is the place of `lines[0]`.
    padding: int = 0  # In the text, each line comes so many lines later than in `lines`.
    # The keys of these two are indexes of `lines`.
    shifts: Mapping[int, int] = field(default_factory=dict)  # A line is written so much further right than it is read.
    broken: Mapping[int, int] = field(default_factory=dict)  # This gives the last line of each broken one.

    def index(self, line: int | None) -> int:
        """Turn a line of Lark's into an index of `lines`."""
        return min(max((line or 1) - 1 - self.padding, 0), len(self.lines) - 1)

    def column(self, line: int | None, column: int | None) -> int:
        """Turn a column of Lark's into the column as it is written."""
        return max((column or 1) + self.shifts.get(self.index(line), 0), 1) if self.shifts else column or 1

    def place(self, line: int | None, column: int | None) -> Place:
        """Turn a line and a column of Lark's into a place."""
        index, first = self.index(line), self.first
        return Place(first.file, first.line + index, self.column(line, column), self.lines[index], first.cell)


class LineStart(NamedTuple):
    """The start of a line that does not continue the one above."""

    line: int  # This is an index of the source's lines.
    keyword: str  # This is the type of the first token, in small letters.
    parent: LineStart | None  # This is the heading of the block that the line is in.

    def headings(self) -> list[LineStart]:
        """Return the headings around the line, from the outermost on."""
        headings, heading = list[LineStart](), self.parent
        while heading:
            headings.append(heading)
            heading = heading.parent
        return headings[::-1]


@dataclass(slots=True)
class Attempt:
    """One run of the parser over a source. It ends with a parse tree, or at the first syntax error."""

    source: Source
    tokens: list[Token] = field(default_factory=list)
    parse_tree: Tree[Token] | None = None
    problem: Problem | None = None
    stopped_at: int = 0  # This is the index of the line that the parser could not read. The problem may lie above it.

    def line_starts(self) -> list[LineStart]:
        """Return the lines that were read. The last of them is the one with the problem, if there is one."""
        assert self.problem is None or self.problem.place
        last = self.problem.place.line - 1 if self.problem and self.problem.place else len(self.source.lines)
        starts: list[LineStart] = []
        parent, is_new_line, last_read = None, True, -1
        for token in self.tokens:
            if token.type == "_INDENT":
                parent = starts[-1]
            elif token.type == "_DEDENT" and parent:
                parent = parent.parent
            elif token.type not in LAYOUT_TOKENS:
                if self.source.index(token.line) > last:
                    break
                last_read = self.source.index(token.line)
                starts += [LineStart(last_read, token.type.lower(), parent)] if is_new_line else []
            is_new_line = token.type in LAYOUT_TOKENS
        if self.problem and is_new_line and last_read < last:  # Not even its first token could be read.
            starts.append(LineStart(last, "", parent))
        return starts


def code_of(line: str) -> str:
    """Return a line without its comment, and without the spaces at its end."""
    code = _CODE.match(line)
    return code[0].rstrip(" \t") if code else ""


def margin_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def depth_of(line: str) -> int:
    return len(margin_of(line).expandtabs(4))
