"""Plays a record quickly: its moves go to the kernel in one piece, and no history is kept."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence

from tilewright._errors import RulesError
from tilewright._kernel.memory import SCRIPT_LINES
from tilewright._runtime.backends.machine import Machine, State
from tilewright._runtime.notation import Notation, Unreadable, split

_MAX_REMEMBERED = 200_000


class _Unusual(Exception):
    """A move needs more than this quick way can do, such as a seat before it."""


class Script(dict[str, bytes]):
    """Maps each move's text to its row of the kernel's `script`. A row is made when its text is first met."""

    def __init__(self, notation: Notation) -> None:
        super().__init__()
        self.notation = notation
        program = notation.program
        shapes = Counter((word, len(kinds)) for word, kinds in program.forms)
        self.actions = {
            (action.word, len(action.arguments)): action
            for ask in program.move_asks
            for action in ask.actions.values()
            if shapes[action.word, len(action.arguments)] == 1
        }

    def __missing__(self, text: str) -> bytes:
        seat, word, arguments = split(text)
        action = self.actions.get((word, len(arguments)))
        if seat or action is None:
            raise _Unusual
        row = [self.notation.program.forms.index(action.form), *self.notation.read(action, arguments)[1:]]
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        self[text] = array("i", row + [0] * (self.notation.row - len(row))).tobytes()
        return self[text]

    def play(self, machine: Machine, state: State, moves: Sequence[str]) -> bool:
        """Play the moves, and tell whether that worked.

        If anything is wrong or unusual, the state is of no use afterwards, and a RecordReader must play the record.
        """
        try:
            for start in range(0, len(moves), SCRIPT_LINES):
                piece = moves[start : start + SCRIPT_LINES]
                with machine.lock:
                    machine.fill("script", b"".join(map(self.__getitem__, piece)))
                    if not machine.call("play_script", state, len(piece)):
                        return False
        except (_Unusual, Unreadable, RulesError):
            return False
        return True
