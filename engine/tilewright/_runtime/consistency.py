"""Checks a finished position that comes without its moves, and finds the setup line to blame."""

from __future__ import annotations

import copy

from tilewright._errors import IllegalMove
from tilewright._program.types import FIGURE, NUMBER, TILE, Type
from tilewright._runtime.match import Match

_POSITION_ARRAYS = {TILE: "tile_cell", FIGURE: "figure_tile"}


def require_consistent(match: Match) -> None:
    """Raise IllegalMove if the position that the setup lines built fails the rules' test `consistent`."""
    runtime = match.runtime
    if runtime.program.has_consistent and (failure := runtime.tracer.why_false("is_consistent", match.state)):
        lines = (_line_of(match, kind, value) for kind, value in failure.things)
        number = next(filter(None, lines), len(match.setup))
        raise IllegalMove(match.setup[number - 1], number, failure.refusal, is_setup_line=True)


def _line_of(match: Match, kind: Type, value: int) -> int:
    """Return the setup line that put a tile or figure in its place, or the last that names any other value, or 0."""
    runtime, lines = match.runtime, list(enumerate(match.setup_keys, 1))
    if array := _POSITION_ARRAYS.get(kind):
        again = copy.copy(match)
        again.state = runtime.opening(match.players, len(lines))
        for number, keys in lines:
            again.apply(0, keys, number)
            if again.state_reader().at(array, value) == match.state_reader().at(array, value):
                return number
    for number, (action, *arguments) in reversed(lines):
        kinds = runtime.program.actions[action - 1].form[1]
        if kind != NUMBER and (kind, value) in zip(kinds, arguments, strict=False):
            return number
    return 0
