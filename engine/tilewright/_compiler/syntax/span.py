"""A span says where a piece of source text starts and ends."""

from __future__ import annotations

from typing import NamedTuple

from tilewright._errors import Place


class Span(NamedTuple):
    """A stretch of a file, or of a sheet's cell. The end is the position just after its last character."""

    start: Place
    end_line: int
    end_column: int

    @classmethod
    def of_text(cls, start: Place, text: str) -> Span:
        """Return the span of a text that stands on one line."""
        return cls(start, start.line, start.column + len(text))

    def contains(self, line: int, column: int) -> bool:
        return (self.start.line, self.start.column) <= (line, column) < (self.end_line, self.end_column)

    def through(self, last: Span) -> Span:
        """Return the span from the start of this one to the end of another."""
        return Span(self.start, last.end_line, last.end_column)
