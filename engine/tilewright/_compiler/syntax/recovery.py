"""Changes a copy of a file after each syntax error, so that the parser can read the rest.

A wrong indentation or a missing colon is repaired. Any other line with an error gives way to a placeholder that is
valid in its block, and becomes a `BrokenLine` in the tree.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile

from tilewright._compiler.syntax.keywords import DECLARATION_WORDS, HEADER_WORDS, STATEMENT_WORDS, intended_keyword
from tilewright._compiler.syntax.repairs import RepairFinder
from tilewright._compiler.syntax.source import Attempt, LineStart, Source, code_of, depth_of, margin_of
from tilewright._errors import Place, Problem

# The file is read again after each syntax error. These limit the errors, and the characters that are read again.
_MAX_SYNTAX_ERRORS = 10
_MAX_READ_AGAIN = 1_000_000
_MAX_TRIAL_LENGTH = 5000

# For the keyword of each heading, this has a placeholder for the heading, and one for a line of its block.
# A statement's placeholder is an `if`, so that an `else` can follow.
_STATEMENT = "if yes: again"
_PLACEHOLDERS = {
    "with": ("with x:", "language 1"),
    "tile": ("tile x:", "x"),
    "flow": ("flow x:", "step x: again"),
    "step": ("step x:", _STATEMENT),
    "action": ("action x at x:", _STATEMENT),
    "sheet": ("sheet of positions:", 'x: ""'),
    "check": ("check positions:", "x: 0"),
    "example": ('example ""', "finish"),
    **dict.fromkeys(("value", "test", "set"), ("value x:", "x: 0")),
    **dict.fromkeys(("to", "on", "replace"), ("to x:", _STATEMENT)),
    **dict.fromkeys(("if", "else", "for", "together", "while", "chance"), ("if yes:", _STATEMENT)),
}


class Recovery:
    """The copy of a file that the parser reads, and the syntax errors that have been taken out of it."""

    def __init__(self, written: Sequence[str], start: Place, read: Callable[[Source], Attempt]) -> None:
        self.written = written
        self.start = start
        self.read = read
        self.lines = list(written)
        self.problems: list[Problem] = []
        self.shifts: dict[int, int] = {}
        self.broken: dict[int, int] = {}
        self.characters_read = 0

    def source(self) -> Source:
        """Return the whole copy. A line end goes first, so that the first line has a margin like any other."""
        return Source("\n" + "\n".join(self.lines) + "\n", self.written, self.start, 1, self.shifts, self.broken)

    def intact_lines(self) -> list[str]:
        """Return the lines as they are written, with an empty one for each broken one."""
        broken = {index for first, last in self.broken.items() for index in range(first, last + 1)}
        return ["" if index in broken else line for index, line in enumerate(self.written)]

    def take_out(self, failed: Attempt) -> bool:
        """Note the error of an attempt and take it out of the copy. Say whether it is worth reading that again."""
        assert failed.problem is not None
        self.characters_read += len(failed.source.text)
        code = [index for index, line in enumerate(self.lines) if code_of(line)]
        starts = failed.line_starts()
        start = starts[-1]
        if start.line in self.broken or start.line not in code:
            self.problems += [] if self.problems else [failed.problem]
            return False
        first_word = intended_keyword(self.lines[start.line], (*HEADER_WORDS, *DECLARATION_WORDS))
        if start.line == code[0] and first_word in HEADER_WORDS:
            self.problems.append(failed.problem)
            self._replace([start.line], "variant x for x")
        elif failed.parse_tree or not self._repair(failed, code, starts):
            self.problems.append(failed.problem)
            self._break(start, code, starts)
        return len(self.problems) < _MAX_SYNTAX_ERRORS and self.characters_read < _MAX_READ_AGAIN

    def _repair(self, failed: Attempt, code: list[int], starts: list[LineStart]) -> bool:
        finder = RepairFinder(self.lines, code[1:] if starts[0].keyword in HEADER_WORDS else code, failed)
        repair = finder.best(lambda changes, first, last: self._try_out(changes, first, last, starts))
        if repair is None:
            return False
        self.problems.append(finder.problem_of(repair))
        for index, line in repair.changes.items():
            self._set(index, line)
        if repair.is_doubtful:  # Checking it in the wrong block would find mistakes that are none.
            self.broken.setdefault(repair.line, repair.line)
        return True

    def _try_out(self, changes: Mapping[int, str], first: int, last: int, starts: list[LineStart]) -> Attempt | None:
        """Parse a range of lines with some changes, below placeholders for their headings, unless that takes long."""
        at = max(bisect_right(starts, first, key=lambda start: start.line) - 1, 0)
        while at and starts[at].keyword == "else":
            at -= 1
        headings = starts[at].headings()
        top = (headings[0] if headings else starts[at]).line
        if last - top > _MAX_TRIAL_LENGTH:
            return None
        lines = {index: changes.get(index, self.lines[index]) for index in range(starts[at].line, last + 1)}
        for heading in headings:
            lines[heading.line] = margin_of(self.lines[heading.line]) + _PLACEHOLDERS[heading.keyword][0]
        text = "\n" + "\n".join(lines.get(index, "") for index in range(top, last + 1)) + "\n"
        if len(text) > _MAX_TRIAL_LENGTH or self.characters_read >= _MAX_READ_AGAIN:
            return None
        self.characters_read += len(text)
        return self.read(Source(text, self.written, self.start, padding=1 - top))

    def _break(self, start: LineStart, code: list[int], starts: list[LineStart]) -> None:
        """Put a placeholder in the place of a line and its continuation. If it is a heading, its block stays."""
        line = self.lines[start.line]
        block = start.parent.keyword if start.parent else "with"
        siblings = [each for each in starts[:-1] if each.parent is start.parent and each.keyword not in HEADER_WORDS]
        # A line that lines up with none is put in line with the one before it.
        margin = margin_of(self.lines[siblings[-1].line] if siblings and depth_of(line) else line)
        depth = depth_of(margin)

        def belongs(index: int) -> bool:
            other = self.lines[index]
            return depth_of(other) > depth or other.lstrip().startswith((")", "]"))

        own = [start.line, *takewhile(belongs, code[code.index(start.line) + 1 :])]
        placeholder = _PLACEHOLDERS[block][1]
        keywords = {"language 1": DECLARATION_WORDS, "step x: again": ("step",), _STATEMENT: STATEMENT_WORDS}
        keyword = intended_keyword(line, keywords.get(placeholder, ())) or ""
        if keyword in _PLACEHOLDERS and (length := self._heading_length(own, keyword)):
            own, placeholder = own[:length], _PLACEHOLDERS[keyword][0]
        self._replace(own, margin + placeholder)

    def _heading_length(self, own: list[int], keyword: str) -> int:
        """Return how many of these lines are a heading, or 0 if it is not clear that the others are its block."""
        ends = (at for at, index in enumerate(own, 1) if keyword == "example" or code_of(self.lines[index])[-1] == ":")
        length = next(ends, len(own))
        depths = [depth_of(self.lines[index]) for index in own]
        if length == len(own) or not depths[0] < depths[length] == min(depths[length:]):
            return 0
        return length if length == 1 or depths[length - 1] >= depths[length] else 0

    def _replace(self, own: list[int], placeholder: str) -> None:
        self.lines[own[0] : own[-1] + 1] = [""] * (own[-1] + 1 - own[0])
        self._set(own[0], placeholder)
        self.broken[own[0]] = own[-1]

    def _set(self, index: int, line: str) -> None:
        self.lines[index] = line
        self.shifts[index] = len(margin_of(self.written[index])) - len(margin_of(line))
