"""Names the stretches of a flat array: the parts of an observation, and the ranges of an action mask."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tilewright._program import Program
from tilewright._program.types import BOARD, FIGURE_ZONE, ZONE, Type

Number = TypeVar("Number", bound=np.generic)
_OWN_KINDS = ("place", "spot", "step")  # Observations have these kinds, and a game may use the same names.


@dataclass(frozen=True)
class Part:
    where: slice
    shape: tuple[int, ...]
    kind: str  # This says what its numbers stand for, such as `tile` or `number`.

    def of(self, array: NDArray[Number]) -> NDArray[Number]:
        """Return this part of a flat array, or of each array in a batch, in its own shape."""
        return array[..., self.where].reshape(array.shape[:-1] + self.shape)


def size_of(layout: dict[str, Part]) -> int:
    return next(reversed(layout.values())).where.stop if layout else 0


def add_part(layout: dict[str, Part], name: str, shape: tuple[int, ...], kind: str) -> Part:
    start = size_of(layout)
    layout[name] = Part(slice(start, start + prod(shape)), shape, kind)
    return layout[name]


def kind_name(program: Program, kind: Type) -> str:
    """Return what the layouts call a type of the rules."""
    if kind in (BOARD, ZONE, FIGURE_ZONE):
        return "place"
    if kind.item:
        return f"{kind.name} of {kind_name(program, kind.item)}"
    is_plain = not kind.module or (kind.module == program.game and kind.name not in _OWN_KINDS)
    return kind.name if is_plain else f"{kind.module}.{kind.name}"
