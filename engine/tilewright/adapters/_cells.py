"""Numbers the cells. A move's text names no board, so neither does a cell's number."""

from __future__ import annotations

from tilewright._kernel.board.cells import AXIS_BITS, ORIGIN, POSITION_MASK
from tilewright._program import Program, Zone
from tilewright._program.types import BOARD, SIDE_NAMES
from tilewright._runtime.state_reader import StateReader

LARGEST_GRID = 1024
_STEPS = (0, -(1 << AXIS_BITS), 1, 1 << AXIS_BITS, -1)  # a tile's own cell, then north, east, south and west


def area_of(board: Zone) -> int:
    west, north, east, south = board.bounds
    return (east - west + 1) * (south - north + 1)


def numbers_of(zone: Zone, players: int) -> range:
    return range(zone.number, zone.number + (players if zone.per_player else 1))


def tiles_in(reading: StateReader, zone: int) -> list[int]:
    """As `StateReader.tiles_in`, in a fifth of the time."""
    state, following = reading.state, reading.program.offset("tile_next")
    tiles, tile = [], reading.at("zone_first", zone)
    while tile:
        tiles.append(tile)
        tile = state[following + tile]
    return tiles


class Cells:
    """First the cells of the small boards, row by row; then five for each tile on the large ones."""

    def __init__(self, program: Program, players: int) -> None:
        boards = [zone for zone in program.zones if zone.type == BOARD]
        self.large = [n for board in boards if area_of(board) > LARGEST_GRID for n in numbers_of(board, players)]
        self.grid = sorted(
            {
                (y + ORIGIN) << AXIS_BITS | x + ORIGIN
                for west, north, east, south in (board.bounds for board in boards if area_of(board) <= LARGEST_GRID)
                for y in range(north, south + 1)
                for x in range(west, east + 1)
            }
        )
        self.grid_digits = {position: digit for digit, position in enumerate(self.grid)}
        self.count = len(self.grid) + (len(_STEPS) * program.sizes["TILE_COUNT"] if self.large else 0)

    def anchors(self, reading: StateReader) -> list[int]:
        state, cells = reading.state, reading.program.offset("tile_cell")
        return [state[cells + tile] & POSITION_MASK for board in self.large for tile in tiles_in(reading, board)]

    def digits(self, reading: StateReader) -> dict[int, int]:
        """By position. The grid goes before a tile's own cell, that before a side, and an earlier tile first."""
        anchors, stride = self.anchors(reading), len(_STEPS)
        latest_first = list(zip(anchors, range(len(self.grid), self.count, stride), strict=False))[::-1]
        sides = list(enumerate(_STEPS))[1:]
        digits = {anchor + step: first + side for anchor, first in latest_first for side, step in sides}
        digits.update(latest_first)
        digits.update(self.grid_digits)
        return digits

    def position(self, digit: int, reading: StateReader) -> int | str:
        """In words, if the tile that it goes by is not laid yet."""
        if digit < len(self.grid):
            return self.grid[digit]
        anchors, (tile, side) = self.anchors(reading), divmod(digit - len(self.grid), len(_STEPS))
        if tile < len(anchors):
            return anchors[tile] + _STEPS[side]
        return f"({SIDE_NAMES[side - 1]} of tile {tile})" if side else f"(tile {tile})"
