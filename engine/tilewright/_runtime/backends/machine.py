"""What the two back ends have in common."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from tilewright._errors import Problem, RulesError, mistake
from tilewright._kernel import memory
from tilewright._kernel.budget import FULL_TANK, ROUND
from tilewright._kernel.play.driver import LONGEST_GAME
from tilewright._program import Ask, Program
from tilewright._program.types import LARGEST_NUMBER

State: TypeAlias = "list[int] | array[int]"
# Calls a plugin's function, given its number, the game's state and its arguments in a row.
Host: TypeAlias = Callable[[int, State, Sequence[int]], int]

_FAULTS = {
    memory.OVERFLOW: f"A number grew too large here. Numbers stay within {LARGEST_NUMBER} of zero.",
    memory.DIVISION_BY_ZERO: "This divided by zero. Guard it with `if` or `when`.",
    memory.ENDLESS: f"This did the work of {FULL_TANK // ROUND:,} rounds without waiting for a move. "
    "Make sure that it ends, and that lists within lists are short.",
    memory.TOO_LONG: f"The game is not over after {LONGEST_GAME:,} moves. Make sure that it ends.",
    memory.LIST_FULL: "This list grew too long. Narrow it with `where` or `distinct`.",
    memory.IS_NONE: "Something that this line needs was none. Check first that it `exists`.",
    memory.CELL_TAKEN: "There was a tile in that cell already. `move` it away first.",
    memory.OFF_BOARD: "The cell was none, or beyond the rim of its board.",
    memory.NOT_LAID: "A figure can stand only on a tile that lies on a board.",
    memory.STUCK: "No move was legal here, so the game cannot go on. Skip the step with `when`, or add a default.",
    memory.TOO_MANY_MOVES: "This step has too many legal moves. Split the decision into two steps.",
    memory.NOT_OWN: "While all move at once, each can use only what he `has` and his own secret zones. "
    "Note the plan with `each player has`, and carry it out in a later step.",
}


class Unplayable(RulesError):
    """The test `playable` failed. Only the tracer can say which part of it."""


class Machine(ABC):
    """A loaded program. It has one set of scratch arrays, so hold `lock` from filling them to reading them."""

    name: str

    def __init__(self, program: Program, host: Host) -> None:
        self.program = program
        self.host = host
        self.lock = threading.RLock()

    @abstractmethod
    def state_from(self, numbers: Iterable[int]) -> State: ...

    @abstractmethod
    def call(self, entry: str, state: State, *args: int) -> int:
        """Run one of the kernel's entries on a game's state. If a rule fails, the state is left half changed."""

    @abstractmethod
    def want(self, keys: Sequence[int]) -> None:
        """Name the move to look for next, by filling the scratch array `wanted`."""

    @abstractmethod
    def read(self, scratch: str, start: int, stop: int) -> Sequence[int]: ...

    @abstractmethod
    def fill(self, scratch: str, words: bytes) -> None:
        """Fill a scratch array from the bytes of 32-bit numbers."""

    def stuck(self, ask: Ask) -> RulesError:
        return mistake(_FAULTS[memory.STUCK], ask.origin.place)

    def endless(self, ask: Ask) -> RulesError:
        return mistake("The game goes on for ever here, with no player having to move.", ask.origin.place)

    def failure(self, fault: int, location: int) -> RulesError:
        if fault == memory.OUT_OF_BOUNDS:
            return mistake("The compiled rules reached outside their memory. This is a bug in tilewright.")
        where = self.program.locations[location]
        if fault == memory.UNPLAYABLE:
            return Unplayable(Problem("The game cannot be played with these tiles and players.", where.place))
        return mistake(where.message or _FAULTS[fault], where.place, *where.related)
