"""Finds out whether a syntax error comes from a wrong indentation, or from a missing colon at the end of a heading.

The parser notices these late, and often on a correct line. So each likely repair is tried on the lines around the
error, and the one with which the parser gets furthest tells which line is at fault.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from tilewright._compiler.syntax.diagnosis import ENDS_EARLY, NO_COLON
from tilewright._compiler.syntax.keywords import DECLARATION_WORDS, EXAMPLE_WORDS, intended_keyword
from tilewright._compiler.syntax.layout import MISALIGNED
from tilewright._compiler.syntax.source import Attempt, LineStart, code_of, depth_of, margin_of
from tilewright._errors import Place, Problem

_LINES_AHEAD = 10


class Repair(NamedTuple):
    """A change to a line, or to several that follow each other."""

    line: int  # This is the index of the line at fault.
    changes: Mapping[int, str]
    is_colon: bool = False
    is_doubtful: bool = False  # A doubtful line could as well belong to another block.


class RepairFinder:
    """Looks for the repair of one syntax error. `code` has the indexes of the lines with code, without the header."""

    def __init__(self, lines: Sequence[str], code: Sequence[int], failed: Attempt) -> None:
        self.lines = lines
        self.code = code
        self.failed = failed
        self.starts = failed.line_starts()
        self.depths = [depth_of(lines[index]) for index in code]
        # Like all positions in this class, this is an index of `code` and `depths`.
        self.stop = min(bisect_left(code, failed.stopped_at), len(code) - 1)
        message = failed.problem.message if failed.problem else ""
        self.is_misaligned, self.ends_early = message == MISALIGNED, message.startswith(ENDS_EARLY)

    def best(self, try_out: Callable[[Mapping[int, str], int, int], Attempt | None]) -> Repair | None:
        """Return the likeliest repair that works. `try_out` parses a range of lines with some changes to them."""
        repairs = list(self._candidates())
        if not repairs:
            return None
        first = self.code[max(bisect_left(self.code, min(repair.line for repair in repairs)) - 1, 0)]
        last = self.code[min(self.stop + _LINES_AHEAD, len(self.code) - 1)]
        if self.ends_early and self.stop + 1 < len(self.code):
            # The next line may be a continuation that is not indented. If so, it is no valid line by itself.
            alone = try_out({self.code[self.stop]: ""}, first, last)
            if alone and alone.problem and alone.line_starts()[-1].line == self.code[self.stop + 1]:
                repairs.append(self._moved([self.stop + 1], self.depths[self.stop] + 2))
        working = []
        for repair in repairs:
            attempt = try_out(repair.changes, first, last)
            if attempt and (reach := self._reach(repair, attempt)) > max(self.code[self.stop], repair.line):
                working.append((reach, repair, [token.type for token in attempt.tokens]))
        if not working:
            return None
        frequency = Counter(self.depths)

        def likelihood(repair: Repair) -> tuple[int, ...]:
            """The odd one out is a single line, at a depth that few others have."""
            depth = depth_of(self.lines[repair.line])
            return repair.is_colon, len(repair.changes) == 1, -frequency[depth], depth % 2 or not depth, repair.line

        furthest, best, tokens = max(working, key=lambda each: (each[0], likelihood(each[1])))
        rivals = [other for reach, repair, other in working if (reach, repair.line) == (furthest, best.line)]
        return best._replace(is_doubtful=not best.is_colon and any(other != tokens for other in rivals))

    def _candidates(self) -> Iterator[Repair]:
        stop, start = self.stop, bisect_left(self.code, self.starts[-1].line)
        suspects = {stop - 1, stop}
        if start < stop:
            above = self.code[stop - 1]
            yield Repair(above, {above: code_of(self.lines[above]) + ":"}, is_colon=True)
        if start < stop or self.is_misaligned:
            # The line at fault may be the one that has set the margin which this line does not keep.
            outer = next((at for at in reversed(range(stop)) if self.depths[at] <= self.depths[stop]), -1)
            suspects |= {start, outer, outer + 1}
        # A declaration that has slipped into a tile's face is noticed only some lines later.
        suspects |= {at for at in range(max(stop - 4, 0), stop) if self._is_swallowed(self.code[at], self.starts)}
        for suspect in sorted(at for at in suspects if 0 <= at <= stop):
            for depth in self._depths_for(suspect):
                yield self._moved(range(suspect, suspect + 1), depth)
        # Several lines may have been pasted in at the wrong depth.
        run = list(takewhile(lambda at: self.depths[at] >= self.depths[stop], range(stop, len(self.code))))
        for depth in self._depths_for(stop) if len(run) > 1 else ():
            yield self._moved(run, depth)

    def _depths_for(self, at: int) -> list[int]:
        """Return the depths of the blocks around a line, and one that continues the line above. Near ones are first."""
        above = self.depths[:at][::-1]
        below = self.depths[at + 1 : max(at, self.stop) + _LINES_AHEAD]
        depths = {*accumulate(above, min), *accumulate(below, min), *(depth + 2 for depth in above[:1])}
        return sorted(depths - {self.depths[at]}, key=lambda depth: (abs(depth - self.depths[at]), depth))[:6]

    def _moved(self, run: Sequence[int], depth: int) -> Repair:
        shift, lines = depth - self.depths[run[0]], {self.code[at]: self.lines[self.code[at]] for at in run}
        changes = {index: " " * (depth_of(line) + shift) + line.lstrip(" \t") for index, line in lines.items()}
        return Repair(self.code[run[0]], changes)

    def _reach(self, repair: Repair, attempt: Attempt) -> int:
        """Return the index of the first line that an attempt could not read, or -1 if its success means nothing."""
        starts = attempt.line_starts()
        if not starts or any(self._is_swallowed(index, starts) for index in (repair.line, self.code[self.stop])):
            return -1
        return starts[-1].line if attempt.problem else len(self.lines)

    def _is_swallowed(self, index: int, starts: Sequence[LineStart]) -> bool:
        """Say whether a line that starts like a line of its own was read as part of one that takes almost any words."""
        own = next((start for start in reversed(starts) if start.line <= index), starts[0])
        continued = own.keyword if own.line < index else ""
        is_in_face = own.parent is not None and own.parent.keyword == "tile" and own.keyword == "name"
        if continued in ("play", "setup"):
            return intended_keyword(self.lines[index], (*DECLARATION_WORDS, *EXAMPLE_WORDS)) is not None
        takes_any_words = is_in_face or continued in ("tile", "segment", "figure", "kinds")
        return takes_any_words and intended_keyword(self.lines[index], DECLARATION_WORDS) is not None

    def problem_of(self, repair: Repair) -> Problem:
        """Say what is wrong with the line that a repair changes."""
        source, index = self.failed.source, repair.line
        written = source.lines[index]
        if repair.is_colon:
            place = Place(source.first.file, index + 1, len(code_of(written)) + 1, written)
            return Problem(NO_COLON, place)
        at, depth = bisect_left(self.code, index), depth_of(repair.changes[index])
        place = Place(source.first.file, index + 1, len(margin_of(written)) + 1, written)
        if self.is_misaligned and at == self.stop:
            return Problem(MISALIGNED, place)
        fault = "This line is indented too far." if depth < self.depths[at] else "This line is not indented far enough."
        above = next((other for other in reversed(range(at)) if self.depths[other] <= depth), None)
        below = next((other for other in range(at + 1, len(self.code)) if self.depths[other] <= depth), None)
        for other in (above, below):
            if other is not None and self.depths[other] == depth and self.code[other] not in repair.changes:
                return Problem(f"{fault} Line it up with line {self.code[other] + 1}.", place)
        advice = "" if above is None else f" Indent it a little more than line {self.code[above] + 1}."
        return Problem(fault + advice, place)
