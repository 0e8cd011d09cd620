"""The arrays that the rules need besides the kernel's: their state, and room to work in."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from tilewright._compiler.ir.nodes import Frame, Slot
from tilewright._compiler.lower.locations import Locations
from tilewright._errors import mistake
from tilewright._program import Program, Variable
from tilewright._program.layout import Buffer
from tilewright._program.types import BOARD, CELL, FEATURE, FIGURE, PLAYER, ROTATION, SEGMENT, TILE, ZONE, Type

_MAX_NUMBERS = {"state": 1_000_000, "work": 16_000_000}
_OTHER_POPULATION = 128  # for a type such as number, whose values cannot be counted
_MIN_LIST_ROOM = 64  # for a list in the state
_TOO_LARGE = {
    "state": ("A game's state", "Use fewer tiles, or let them and the players have less."),
    "work": ("What these rules keep while they work", "Use fewer lists, or `suppose` less."),
}


class Array(NamedTuple):
    buffer: Buffer
    length: int


class Memory:
    def __init__(self, program: Program, locations: Locations) -> None:
        sizes, kinds = program.sizes, program.kinds
        self.locations = locations
        self.kinds = kinds
        self.populations = {
            PLAYER: sizes["SEATS"],
            TILE: sizes["TILES"],
            SEGMENT: sizes["SEGMENTS"],
            FEATURE: sizes["SEGMENTS"],
            FIGURE: sizes["FIGURE_COUNT"] + 1,
            CELL: sizes["CELLS"],
            ROTATION: sum(program.grid.symmetries),
            ZONE: sizes["ZONES"],
            BOARD: sizes["ZONES"],
            **{kind: len(names) + 1 for kind, names in kinds.items()},
        }
        self.arrays: dict[str, Array] = {}
        self.initial_values: dict[str, list[int]] = {}  # of the arrays that do not start as zeros
        self.variables: dict[Slot, Variable] = {}
        self.resume_points: dict[Frame, str] = {}
        self._array_counts: Counter[str] = Counter()
        self._reserved: Counter[str] = Counter()

    def population(self, kind: Type) -> int:
        """Return how many things of a type there can be, counting none as one."""
        return self.populations.get(kind, _OTHER_POPULATION)

    def is_numbered(self, kind: Type) -> bool:
        """Whether the things of a type count from 1 up to its population."""
        return kind in (TILE, SEGMENT, FEATURE, FIGURE, PLAYER) or kind in self.kinds

    def new_array(self, buffer: Buffer, length: int) -> str:
        name = f"{buffer}_{self._array_counts[buffer]}"
        self._array_counts[buffer] += 1
        self.reserve(buffer, length)
        self.arrays[name] = Array(buffer, length)
        return name

    def reserve(self, buffer: Buffer, length: int) -> None:
        self._reserved[buffer] += length
        if self._reserved[buffer] > _MAX_NUMBERS[buffer]:
            what, advice = _TOO_LARGE[buffer]
            message = f"{what} would be more than {_MAX_NUMBERS[buffer]:,} numbers. {advice}"
            raise mistake(message, self.locations.latest)

    def resume_point(self, frame: Frame) -> str:
        """Return the array that says where a flow goes on. It holds 0 while the flow is not running."""
        if frame not in self.resume_points:
            self.resume_points[frame] = self.new_array("state", self.population(PLAYER) if frame.in_fibers else 1)
        return self.resume_points[frame]

    def variable(self, slot: Slot, capacity: int = 0) -> Variable:
        """Return the slot's array and its shape. For a list, `capacity` can say exactly how long it gets."""
        if slot not in self.variables:
            self.variables[slot] = self._new_variable(slot, capacity)
        return self.variables[slot]

    def _new_variable(self, slot: Slot, capacity: int) -> Variable:
        self.locations.latest = slot.origin.place
        in_fibers = slot.frame is not None and slot.frame.in_fibers
        rows = self.population(slot.owner or PLAYER) if slot.owner or in_fibers else 1
        if slot.index:
            row_size = self.population(slot.index)
        else:
            row_size = (
                1 + (capacity or max(self.population(slot.type.element), _MIN_LIST_ROOM)) if slot.type.is_list else 1
            )
        array = self.new_array("state", rows * row_size)
        if slot.frame is None and slot.initial:
            self.initial_values[array] = [
                slot.initial if (row or not slot.owner) and (column or not slot.index) else 0
                for row in range(rows)
                for column in range(row_size)
            ]
        resume_point = self.resume_point(slot.frame) if slot.frame else ""
        return Variable(
            slot.name, slot.origin.module, slot.type, array, slot.owner, in_fibers, row_size, resume_point, slot.index
        )
