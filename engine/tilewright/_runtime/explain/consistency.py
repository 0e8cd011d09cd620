"""Checks a finished position that comes without its moves, and finds the setup line to blame."""

from __future__ import annotations

import copy

from tilewright._errors import IllegalMove
from tilewright._program.types import FIGURE, NUMBER, TILE, Type
from tilewright._runtime.match import Match

_WHERE = {TILE: "tile_cell", FIGURE: "figure_tile"}


def require_consistent(match: Match) -> None:
    runtime = match.runtime
    if runtime.program.has_consistent and (failure := runtime.tracer.why_false("is_consistent", match.state)):
        refusal, named = failure
        number = next(filter(None, (_line_of(match, kind, value) for kind, value in named)), len(match.setup))
        raise IllegalMove(match.setup[number - 1], number, refusal, "setup line")


def _line_of(match: Match, kind: Type, value: int) -> int:
    """The line that put a tile or figure in its place, or the last that names anything else; 0 if there is none."""
    runtime, lines = match.runtime, list(enumerate(match.setup_keys, 1))
    if kind in _WHERE:
        again = copy.copy(match)
        again.state = runtime.opening(match.players, len(lines))
        for number, keys in lines:
            again.apply(0, keys, number)
            if again.reading().at(_WHERE[kind], value) == match.reading().at(_WHERE[kind], value):
                return number
    for number, (action, *arguments) in reversed(lines):
        kinds = runtime.program.actions[action - 1].form[1]
        if kind != NUMBER and (kind, value) in zip(kinds, arguments, strict=False):
            return number
    return 0
