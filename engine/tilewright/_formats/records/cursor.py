"""A place in a text of any length, of which only a window is in memory."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tilewright._errors import RecordError

LARGEST_RECORD = 16_000_000  # This is in characters.
TOO_LONG = f"A record has at most {LARGEST_RECORD:,} characters, and this one has more."
_LONGEST_SKIP = 4 * LARGEST_RECORD
_OVERLAP = 200  # No pattern that is searched for matches more characters.
_LINE_END = re.compile("\n")


class Cursor:
    """Stands at the index `at` of `window`, which is at `line` and `column` of the whole text."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self.pieces = pieces
        self.window = ""
        self.at = 0
        self.line = 1
        self.column = 1
        self.failure: Exception | None = None

    def more(self, wanted: int = 1) -> bool:
        """Read on until there is enough, but no further, as a pipe may have no more yet. Tell if anything came."""
        pieces, size = [], 0
        try:
            while size < wanted and not self.failure and (piece := next(self.pieces, None)) is not None:
                pieces.append(piece)
                size += len(piece)
        except (OSError, RecordError) as error:
            self.failure = error  # What came before the failure still counts.
        if pieces:
            self.window, self.at = self.window[self.at :] + "".join(pieces), 0
        return size > 0

    def grow(self) -> bool:
        """Double what lies ahead, unless that is too much for a record already."""
        ahead = len(self.window) - self.at
        return ahead <= LARGEST_RECORD and self.more(min(ahead, LARGEST_RECORD - ahead) + 1)

    def move_to(self, end: int) -> None:
        if lines := self.window.count("\n", self.at, end):
            self.line, self.column = self.line + lines, end - self.window.rfind("\n", self.at, end)
        else:
            self.column += end - self.at
        self.at = end

    def place_of(self, position: int) -> str:
        lines = self.window.count("\n", self.at, position)
        column = position - self.window.rfind("\n", self.at, position) if lines else self.column + position - self.at
        return f"line {self.line + lines}, column {column}"

    def take(self, end: int) -> str:
        text = self.window[self.at : end]
        self.move_to(end)
        return text

    def pass_over(self, gap: re.Pattern[str]) -> str:
        """Move to the next character that is no part of a gap, and return it. At the end, return an empty text."""
        while self.at < len(self.window) or self.more():
            if found := gap.match(self.window, self.at):
                self.move_to(found.end())
            if self.at < len(self.window):
                return self.window[self.at]
        return ""

    def take_line(self) -> str | None:
        """Take the rest of the line, or skip it and return None if it is too long."""
        while (end := self.window.find("\n", self.at)) < 0 and self.grow():
            pass
        end = len(self.window) if end < 0 else end
        if end - self.at > LARGEST_RECORD:
            self.skip_to(_LINE_END)
            return None
        return self.take(end)

    def skip_to(self, pattern: re.Pattern[str]) -> None:
        """Move past the next match, or to the end."""
        skipped = 0
        while not (found := pattern.search(self.window, self.at)):
            kept = max(self.at, len(self.window) - _OVERLAP)
            skipped += kept - self.at
            self.move_to(kept)
            if skipped > _LONGEST_SKIP:
                self.failure = RecordError(f"no record starts in {_LONGEST_SKIP:,} characters")
            if not self.more():
                self.move_to(len(self.window))
                return
        self.move_to(found.end())
