"""Numbers the cells, for the numbers of actions. A move's text names no board, so neither does a cell's number."""

from __future__ import annotations

from tilewright._program import Program
from tilewright._program.grid import POSITION_MASK
from tilewright._program.types import BOARD
from tilewright._runtime.state_layout import StateLayout
from tilewright._runtime.state_reader import StateReader

LARGEST_SMALL_BOARD = 1024  # A board with more cells is numbered by the tiles on it.


class CellNumbers:
    """Gives each cell that a move can name a digit.

    The cells of the small boards come first, row by row. Then each tile on a large board, in the order laid, has a
    digit for its own cell and one for the neighbour on each side. A position is a cell without its board.
    """

    def __init__(self, program: Program, players: int) -> None:
        self.grid = grid = program.grid
        self.tile_cell = StateLayout(program).tile_cell
        boards = [zone for zone in program.zones if zone.type == BOARD]
        self.large_boards = [n for board in boards if board.area > LARGEST_SMALL_BOARD for n in board.numbers(players)]
        self.fixed_positions = sorted(
            {
                grid.cell(x, y)
                for west, north, east, south in (board.bounds for board in boards if board.area <= LARGEST_SMALL_BOARD)
                for y in range(north, south + 1)
                for x in range(west, east + 1)
            }
        )
        self.fixed_digits = {position: digit for digit, position in enumerate(self.fixed_positions)}
        self.steps = (0, *grid.cell_steps()[: grid.side_count])
        self.count = len(self.fixed_positions) + (len(self.steps) * program.tile_count if self.large_boards else 0)

    def anchors(self, reader: StateReader) -> list[int]:
        """Return the positions of the tiles on the large boards."""
        state, cells = reader.state, self.tile_cell
        return [state[cells + tile] & POSITION_MASK for board in self.large_boards for tile in reader.tiles_in(board)]

    def digits(self, reader: StateReader) -> dict[int, int]:
        """Return the digit of each position.

        Where several fit, a fixed one goes before a tile's own, that before a side's, and an earlier tile's first.
        """
        first_digits = range(len(self.fixed_positions), self.count, len(self.steps))
        latest_first = list(zip(self.anchors(reader), first_digits, strict=False))[::-1]
        sides = list(enumerate(self.steps))[1:]
        digits = {anchor + step: first + side for anchor, first in latest_first for side, step in sides}
        digits.update(latest_first)
        digits.update(self.fixed_digits)
        return digits

    def position(self, digit: int, reader: StateReader) -> int | str:
        """Return the position of a digit, or a description if the tile that it goes by is not laid yet."""
        if digit < len(self.fixed_positions):
            return self.fixed_positions[digit]
        anchors, (tile, side) = self.anchors(reader), divmod(digit - len(self.fixed_positions), len(self.steps))
        if tile < len(anchors):
            return anchors[tile] + self.steps[side]
        return f"({self.grid.side_names[side - 1]} of tile {tile})" if side else f"(tile {tile})"
