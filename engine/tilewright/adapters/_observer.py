"""Writes a seat's view as one flat array, straight from the state."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import prod

import numpy as np
from numpy.typing import NDArray

from tilewright._program import Variable, Zone
from tilewright._program.types import BOARD, FIGURE, PLAYER, SEGMENT, TILE, ZONE
from tilewright._runtime.notation import Notation
from tilewright._runtime.state_reader import StateReader
from tilewright.adapters._cells import area_of, numbers_of, tiles_in
from tilewright.adapters._codes import WIDTHS, Codes, Sight
from tilewright.adapters._layout import Part, add_part, kind_name, size_of

Shape = tuple[int, ...]
Values = Callable[[Sight], Sequence[int]]
Rows = Callable[[Sight], Iterable[Sequence[int]]]
_PREFIXES = {
    None: "state",
    PLAYER: "player_state",
    FIGURE: "figure_state",
    TILE: "tile_state",
    SEGMENT: "segment_state",
}


class Observer:
    def __init__(self, notation: Notation, players: int, max_begun: int) -> None:
        self.program, self.players, self.codes = notation.program, players, Codes(notation, players)
        self.layout: dict[str, Part] = {}
        self.writers: list[tuple[int, int, str, Rows]] = []
        self.copied_from: list[int] = []
        self.copied_to: list[int] = []
        self.tile_count = self.program.sizes["TILE_COUNT"]
        self.figures = range(1, self.program.constants("player_figures")[players + 1])
        self.first_segments = self.program.constants("tile_segments")
        self.max_segments = max((end - first for first, end in pairwise(self.first_segments)), default=0)

        self.add_progress(max_begun)
        for zone in self.program.zones:
            if zone.type == BOARD:
                self.add_board(zone)
            elif zone.type == ZONE:
                self.add_zone(zone)
        if self.figures:
            self.add_figures()
        self.add_variables()
        self.size = size_of(self.layout)
        self.targets = np.array(self.copied_to)

    def observe(self, reading: StateReader, seat: int, begun: Sequence[int]) -> NDArray[np.int32]:
        """The state must hold no move that is a secret to the seat."""
        sight, state = Sight(self.codes, reading, seat, begun), reading.state
        observation = np.zeros(self.size, np.int32)
        observation[self.targets] = [state[source] for source in self.copied_from]
        for start, stride, kind, rows in self.writers:
            for row in rows(sight):
                if any(row):
                    numbers = sight.coded(kind, row)
                    observation[start : start + len(numbers)] = numbers
                start += stride
        return observation

    # Three ways to fill a part. What is not written stays 0.

    def add_rows(self, name: str, outer: Shape, inner: Shape, kind: str, rows: Rows) -> None:
        inner += (WIDTHS[kind],) if kind in WIDTHS else ()
        part = add_part(self.layout, name, outer + inner, kind)
        self.writers.append((part.where.start, prod(inner), kind, rows))

    def add(self, name: str, shape: Shape, kind: str, values: Values) -> None:
        self.add_rows(name, (), shape, kind, lambda sight: (values(sight),))

    def add_copy(self, name: str, shape: Shape, kind: str, array: str, first: int) -> None:
        where, start = add_part(self.layout, name, shape, kind).where, self.program.offset(array) + first
        self.copied_to += range(where.start, where.stop)
        self.copied_from += range(start, start + prod(shape))

    # The parts

    def add_progress(self, max_begun: int) -> None:
        by_seat, seats = (self.players,), range(1, self.players + 1)
        waiting_at, asked = self.program.offset("waiting_at"), self.program.offset("asked")

        def to_move(sight: Sight) -> list[int]:
            movers = [sight.state[asked + fiber] for fiber in (0, *seats) if sight.state[waiting_at + fiber]]
            return [seat in movers for seat in seats]

        def step(sight: Sight) -> list[int]:
            return [next(filter(None, (sight.state[waiting_at + fiber] for fiber in (sight.seat, 0, *seats))), 0)]

        self.add("player", (), "player", lambda sight: [sight.seat])
        self.add("to_move", by_seat, "truth", to_move)
        self.add("step", (), "step", step)
        if max_begun:
            self.add("begun", (max_begun,), "number", lambda sight: [1 + action for action in sight.begun])
        self.add_copy("is_over", (), "truth", "is_over", 0)
        self.add_copy("winners", by_seat, "truth", "is_winner", 1)
        self.add_copy("scores", by_seat, "number", "score", 1)
        for row, name in enumerate(self.program.categories):
            first = row * self.program.sizes["SEATS"] + 1
            self.add_copy(f"categories.{name}", by_seat, "number", "category_score", first)

    def add_board(self, board: Zone) -> None:
        numbers, name = numbers_of(board, self.players), f"boards.{board.name}"
        outer, inner = (self.players,) if board.per_player else (), (min(area_of(board), self.tile_count),)

        def of_tiles(array: str) -> Rows:
            start = self.program.offset(array)
            return lambda sight: ([sight.state[start + tile] for tile in sight.laid[number]] for number in numbers)

        self.add_rows(f"{name}:tile", outer, inner, "tile", lambda sight: (sight.laid[number] for number in numbers))
        self.add_rows(f"{name}:cell", outer, inner, "cell", of_tiles("tile_cell"))
        self.add_rows(f"{name}:rotation", outer, inner, "rotation", of_tiles("tile_rotation"))

    def add_zone(self, zone: Zone) -> None:
        numbers, name = numbers_of(zone, self.players), f"zones.{zone.name}"
        outer = (self.players,) if zone.per_player else ()

        def visible(sight: Sight) -> Iterable[list[int]]:
            return (tiles_in(sight.reading, number) for number in numbers if sight.visible[number])

        self.add_copy(f"{name}:count", outer, "number", "zone_size", zone.number)
        if zone.seen_by != "nobody":
            self.add_rows(f"{name}:tiles", outer if zone.seen_by == "all" else (), (self.tile_count,), "tile", visible)

    def add_figures(self) -> None:
        shape, end = (len(self.figures),), self.figures.stop
        kinds, owners = (self.program.constants(array)[1:end] for array in ("figure_kind", "figure_owner"))
        tiles, segments, cells = map(self.program.offset, ("figure_tile", "figure_segment", "tile_cell"))

        def standing(sight: Sight) -> list[int]:
            return [sight.state[cells + tile] for tile in sight.state[tiles + 1 : tiles + end]]

        self.add("figures:kind", shape, "figure_kind", lambda _: kinds)
        self.add("figures:owner", shape, "player", lambda _: owners)
        self.add_copy("figures:place", shape, "place", "figure_zone", 1)
        self.add("figures:cell", shape, "cell", standing)
        self.add("figures:spot", shape, "spot", lambda sight: sight.state[segments + 1 : segments + end])

    def add_variables(self) -> None:
        variables = [variable for variable in self.program.variables if variable.name and variable.owner in _PREFIXES]
        if any(variable.owner == SEGMENT for variable in variables):
            self.add("segment_state:spot", (self.tile_count, self.max_segments), "spot", self.segments_laid)
        used: Counter[str] = Counter()
        for variable in variables:
            module = "" if variable.module == self.program.game else f"{variable.module}."
            name = f"{_PREFIXES[variable.owner]}.{module}{variable.name}"
            used[name] += 1
            self.add_variable(name if used[name] == 1 else f"{name}#{used[name]}", variable)

    def segments_laid(self, sight: Sight) -> list[int]:
        """Each tile's, filled up with none."""
        firsts, most = self.first_segments, self.max_segments
        return [s if s < firsts[t + 1] else 0 for t in sight.all_laid for s in range(firsts[t], firsts[t] + most)]

    def rows_of(self, variable: Variable) -> tuple[Shape, Values]:
        """The shape of a variable's owners, and which of its rows a seat sees."""
        if variable.owner == TILE:
            return (self.tile_count,), lambda sight: sight.all_laid
        if variable.owner == SEGMENT:
            return (self.tile_count, self.max_segments), self.segments_laid
        if variable.owner:
            owners = range(1, self.players + 1) if variable.owner == PLAYER else self.figures
            return (len(owners),), lambda _: owners
        if not variable.resume_point:
            return (), lambda _: (0,)
        busy, counter = self.program.offset("fiber_busy"), self.program.offset(variable.resume_point)

        def while_running(sight: Sight) -> Sequence[int]:
            row = sight.seat if variable.in_fibers and sight.state[busy + sight.seat] else 0
            return (row,) if sight.state[counter + row] else ()

        return (), while_running

    def add_variable(self, name: str, variable: Variable) -> None:
        (outer, rows), kind = self.rows_of(variable), kind_name(self.program, variable.type.element)
        offset, size = self.program.offset(variable.array), variable.row_size

        def firsts(sight: Sight) -> list[int]:
            return [sight.state[offset + row * size] if row or not outer else 0 for row in rows(sight)]

        def after_first(sight: Sight, count: int | None = None) -> Iterable[Sequence[int]]:
            starts = (offset + row * size + 1 for row in rows(sight))
            return (sight.state[at : at + (sight.state[at - 1] if count is None else count)] for at in starts)

        if variable.resume_point:
            self.add(f"{name}:running", (), "truth", lambda sight: [len(rows(sight))])
        if variable.index:
            count = self.players if variable.index == PLAYER else size - 1
            self.add_rows(name, outer, (count,), kind, lambda sight: after_first(sight, count))
        elif variable.type.is_list:
            self.add(f"{name}:count", outer, "number", firsts)
            self.add_rows(name, outer, (size - 1,), kind, after_first)
        else:
            self.add(name, outer, kind, firsts)
