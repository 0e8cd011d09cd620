"""Writes a seat's view as one flat array, straight from the state."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import prod
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright._program import Variable, Zone
from tilewright._program.types import BOARD, FIGURE, PLAYER, SEGMENT, TILE, ZONE
from tilewright._runtime.notation import Notation
from tilewright._runtime.state_reader import StateReader
from tilewright.adapters._codes import WIDTHS, SeatState, ValueCodes
from tilewright.adapters._layout import Part, add_part, kind_name, size_of

Shape = tuple[int, ...]
Values = Callable[[SeatState], Sequence[int]]
Rows = Callable[[SeatState], Iterable[Sequence[int]]]
_PREFIXES = {
    None: "state",
    PLAYER: "player_state",
    FIGURE: "figure_state",
    TILE: "tile_state",
    SEGMENT: "segment_state",
}


class _Writer(NamedTuple):
    """How to fill one part of an observation."""

    start: int
    stride: int  # Each row starts so far after the one before.
    kind: str
    rows: Rows


class Observer:
    """Lays out the observations of one game, and fills them in. Numbers that no part writes stay 0."""

    def __init__(self, notation: Notation, players: int, max_begun: int) -> None:
        self.program, self.players, self.codes = notation.program, players, ValueCodes(notation, players)
        self.layout: dict[str, Part] = {}
        self.offsets = self.codes.layout
        self.writers: list[_Writer] = []
        # Some numbers go from these places of the state to these places of the observation just as they are.
        self.copied_from: list[int] = []
        self.copied_to: list[int] = []
        self.tile_count = self.program.tile_count
        self.figures = self.offsets.figures(players)
        self.first_segments = self.offsets.first_segment_of_tile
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
        self.copied = itemgetter(*self.copied_from)
        self.targets = np.array(self.copied_to)

    def observe(self, reader: StateReader, seat: int, begun: Sequence[int]) -> NDArray[np.int32]:
        """Return a seat's observation. The state must hold no move that is a secret to that seat."""
        seen, state = SeatState(self.codes, reader, seat, begun), reader.state
        observation = np.zeros(self.size, np.int32)
        observation[self.targets] = self.copied(state)
        for start, stride, kind, rows in self.writers:
            for row in rows(seen):
                if any(row):
                    numbers = seen.coded(kind, row)
                    observation[start : start + len(numbers)] = numbers
                start += stride
        return observation

    def add_rows(self, name: str, outer: Shape, inner: Shape, kind: str, rows: Rows) -> None:
        """Add a part that has a row of the shape `inner` for each place in the shape `outer`."""
        inner += (WIDTHS[kind],) if kind in WIDTHS else ()
        part = add_part(self.layout, name, outer + inner, kind)
        self.writers.append(_Writer(part.where.start, prod(inner), kind, rows))

    def add(self, name: str, shape: Shape, kind: str, values: Values) -> None:
        """Add a part that is a single row."""
        self.add_rows(name, (), shape, kind, lambda seen: (values(seen),))

    def add_copy(self, name: str, shape: Shape, kind: str, start: int) -> None:
        """Add a part that is a copy of the state's numbers from an offset on."""
        where = add_part(self.layout, name, shape, kind).where
        self.copied_to += range(where.start, where.stop)
        self.copied_from += range(start, start + prod(shape))

    def add_progress(self, max_begun: int) -> None:
        by_seat, seats = (self.players,), range(1, self.players + 1)
        waiting_at, asked = self.offsets.waiting_at, self.offsets.asked

        def to_move(seen: SeatState) -> list[int]:
            movers = [seen.state[asked + fiber] for fiber in (0, *seats) if seen.state[waiting_at + fiber]]
            return [seat in movers for seat in seats]

        def step(seen: SeatState) -> list[int]:
            return [next(filter(None, (seen.state[waiting_at + fiber] for fiber in (seen.seat, 0, *seats))), 0)]

        self.add("player", (), "player", lambda seen: [seen.seat])
        self.add("to_move", by_seat, "truth", to_move)
        self.add("step", (), "step", step)
        if max_begun:
            self.add("begun", (max_begun,), "number", lambda seen: [1 + action for action in seen.begun])
        self.add_copy("is_over", (), "truth", self.offsets.is_over)
        self.add_copy("winners", by_seat, "truth", self.offsets.is_winner + 1)
        self.add_copy("scores", by_seat, "number", self.offsets.score + 1)
        for row, name in enumerate(self.program.categories):
            self.add_copy(f"categories.{name}", by_seat, "number", self.offsets.category_score(row) + 1)

    def add_board(self, board: Zone) -> None:
        numbers, name = board.numbers(self.players), f"boards.{board.name}"
        outer, inner = (self.players,) if board.per_player else (), (min(board.area, self.tile_count),)

        def of_tiles(start: int) -> Rows:
            return lambda seen: ([seen.state[start + tile] for tile in seen.laid[number]] for number in numbers)

        self.add_rows(f"{name}:tile", outer, inner, "tile", lambda seen: (seen.laid[number] for number in numbers))
        self.add_rows(f"{name}:cell", outer, inner, "cell", of_tiles(self.offsets.tile_cell))
        self.add_rows(f"{name}:rotation", outer, inner, "rotation", of_tiles(self.offsets.tile_rotation))

    def add_zone(self, zone: Zone) -> None:
        numbers, name = zone.numbers(self.players), f"zones.{zone.name}"
        outer = (self.players,) if zone.per_player else ()

        def visible(seen: SeatState) -> Iterable[list[int]]:
            return (seen.reader.tiles_in(number) for number in numbers if seen.visible[number])

        self.add_copy(f"{name}:count", outer, "number", self.offsets.zone_size + zone.number)
        if zone.seen_by != "nobody":
            self.add_rows(f"{name}:tiles", outer if zone.seen_by == "all" else (), (self.tile_count,), "tile", visible)

    def add_figures(self) -> None:
        shape, end = (len(self.figures),), self.figures.stop
        kinds, owners = self.offsets.kind_of_figure[1:end], self.offsets.owner_of_figure[1:end]
        tiles, segments, cells = self.offsets.figure_tile, self.offsets.figure_segment, self.offsets.tile_cell

        def standing(seen: SeatState) -> list[int]:
            return [seen.state[cells + tile] for tile in seen.state[tiles + 1 : tiles + end]]

        self.add("figures:kind", shape, "figure_kind", lambda _: kinds)
        self.add("figures:owner", shape, "player", lambda _: owners)
        self.add_copy("figures:place", shape, "place", self.offsets.figure_zone + 1)
        self.add("figures:cell", shape, "cell", standing)
        self.add("figures:spot", shape, "spot", lambda seen: seen.state[segments + 1 : segments + end])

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

    def segments_laid(self, seen: SeatState) -> list[int]:
        """Return the segments of the laid tiles, with zeros to give every tile the same number."""
        firsts, most = self.first_segments, self.max_segments
        return [s if s < firsts[t + 1] else 0 for t in seen.all_laid for s in range(firsts[t], firsts[t] + most)]

    def rows_of(self, variable: Variable) -> tuple[Shape, Values]:
        """Return the shape of a variable's owners, and a function that says which of its rows a seat sees."""
        if variable.owner == TILE:
            return (self.tile_count,), lambda seen: seen.all_laid
        if variable.owner == SEGMENT:
            return (self.tile_count, self.max_segments), self.segments_laid
        if variable.owner:
            owners = range(1, self.players + 1) if variable.owner == PLAYER else self.figures
            return (len(owners),), lambda _: owners
        if not variable.resume_point:
            return (), lambda _: (0,)
        busy, resume_point = self.offsets.fiber_busy, self.offsets.resume_point_of(variable)

        def while_running(seen: SeatState) -> Sequence[int]:
            row = seen.seat if variable.in_fibers and seen.state[busy + seen.seat] else 0
            return (row,) if seen.state[resume_point + row] else ()

        return (), while_running

    def add_variable(self, name: str, variable: Variable) -> None:
        (outer, rows), kind = self.rows_of(variable), kind_name(self.program, variable.type.element)
        offset, size = self.offsets.rows_of(variable), variable.row_size

        def firsts(seen: SeatState) -> list[int]:
            return [seen.state[offset + row * size] if row or not outer else 0 for row in rows(seen)]

        def after_first(seen: SeatState, count: int | None = None) -> Iterable[Sequence[int]]:
            starts = (offset + row * size + 1 for row in rows(seen))
            return (seen.state[at : at + (seen.state[at - 1] if count is None else count)] for at in starts)

        if variable.resume_point:
            self.add(f"{name}:running", (), "truth", lambda seen: [len(rows(seen))])
        if variable.index:
            count = self.players if variable.index == PLAYER else size - 1
            self.add_rows(name, outer, (count,), kind, lambda seen: after_first(seen, count))
        elif variable.type.is_list:
            self.add(f"{name}:count", outer, "number", firsts)
            self.add_rows(name, outer, (size - 1,), kind, after_first)
        else:
            self.add(name, outer, kind, firsts)
