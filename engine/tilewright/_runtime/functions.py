"""Calls the Python functions that plugins or the program offer to the rules."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from dataclasses import dataclass

from tilewright._errors import mistake, shortened
from tilewright._plugins import catalogue
from tilewright._program.types import LARGEST_NUMBER, TRUTH
from tilewright._runtime.notation import Notation
from tilewright._runtime.state_reader import StateReader
from tilewright._selection import Selection


@dataclass(frozen=True, slots=True)
class Functions:
    """The machine calls this with a function's number, the game's state, and the arguments in one row."""

    notation: Notation
    selection: Selection

    def __call__(self, number: int, state: Sequence[int], row: Sequence[int]) -> int:
        function = self.notation.program.functions[number]
        name, place = function.origin.rule, function.origin.place
        reader, values = StateReader(self.notation, state), iter(row)
        arguments = [
            reader.data(kind, [next(values) for _ in range(next(values))] if kind.is_list else next(values), None)
            for kind in function.parameters
        ]
        own = dict(self.selection.functions).get(name)
        try:
            result: object = (own.call if own else catalogue().functions[name])(*arguments)
        except Exception as error:  # A stranger's code may raise anything.
            raise mistake(f"The function `{name}` failed: {type(error).__name__}: {error}", place) from error
        largest = 1 if function.gives == TRUTH else LARGEST_NUMBER
        # NumPy and pandas have numbers of their own.
        value: object = result.item() if hasattr(result, "item") and not isinstance(result, Sized) else result
        if not isinstance(value, int) or abs(value) > largest:
            wanted = "True or False" if largest == 1 else f"a whole number within {largest:,} of zero"
            raise mistake(f"The function `{name}` gave {shortened(repr(result))}, not {wanted}.", place)
        return int(value)
