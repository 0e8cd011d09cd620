"""Named stretches of a flat array: the parts of an observation, and the blocks of an action mask."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod
from typing import Any

from numpy.typing import NDArray

from tilewright._program import Program
from tilewright._program.types import BOARD, FIGURE_ZONE, ZONE, Type

_OWN_KINDS = ("place", "spot", "step")  # of observations; a game may have kinds with these names too


@dataclass(frozen=True)
class Part:
    where: slice
    shape: tuple[int, ...]
    kind: str  # what its entries are

    def of(self, array: NDArray[Any]) -> NDArray[Any]:
        """This part of a flat array, or of each in a batch, in its shape."""
        return array[..., self.where].reshape(array.shape[:-1] + self.shape)


def size_of(layout: dict[str, Part]) -> int:
    return next(reversed(layout.values())).where.stop if layout else 0


def add_part(layout: dict[str, Part], name: str, shape: tuple[int, ...], kind: str) -> Part:
    start = size_of(layout)
    layout[name] = Part(slice(start, start + prod(shape)), shape, kind)
    return layout[name]


def kind_name(program: Program, kind: Type) -> str:
    if kind in (BOARD, ZONE, FIGURE_ZONE):
        return "place"
    if kind.item:
        return f"{kind.name} of {kind_name(program, kind.item)}"
    is_plain = not kind.module or (kind.module == program.game and kind.name not in _OWN_KINDS)
    return kind.name if is_plain else f"{kind.module}.{kind.name}"
