"""The words about cells, sides and boards."""

from __future__ import annotations

from collections.abc import Iterator

from tilewright._kernel.board.cells import cell_at, cell_towards, cell_x, cell_y, edge_of, site_of
from tilewright._kernel.board.geometry import (
    TURN_MASK,
)
from tilewright._kernel.budget import checked_stop
from tilewright._kernel.memory import (
    board_east,
    board_north,
    board_south,
    board_west,
    frontier,
    frontier_size,
    frontier_start,
    site_cell,
    site_demand,
    site_tile,
)
from tilewright._program.grid import BOARD_SHIFT


def board_of_cell(cell: int) -> int:
    return cell >> BOARD_SHIFT


def tile_in_cell(cell: int) -> int:
    return site_tile[site_of(cell)]


def edge_facing(cell: int, side: int) -> int:
    return edge_of(site_demand[site_of(cell)], side)


def cell_beyond(cell: int, side: int) -> int:
    return cell_towards(cell, side - 1) if side else 0


def neighbouring_cells(first: int, stop: int, cell: int) -> Iterator[int]:
    for direction in range(first, stop):
        other = cell_towards(cell, direction)
        if other:
            yield other


def side_turned(turns: int, side: int) -> int:
    return (side - 1 + turns & TURN_MASK) + 1 if side else 0


def frontier_of(board: int) -> Iterator[int]:
    for slot in range(frontier_start[board], frontier_start[board] + frontier_size[board]):
        site = frontier[slot]
        yield site_cell[site]


def count_frontier(board: int) -> int:
    return frontier_size[board]


def first_cell(board: int, location: int) -> int:
    area = (board_east[board] - board_west[board] + 1) * (board_south[board] - board_north[board] + 1)
    checked_stop(0, area, location)
    return cell_at(board, board_west[board], board_north[board])


def cells_of_board(board: int, location: int) -> Iterator[int]:
    cell = first_cell(board, location)
    while cell:
        yield cell
        cell = cell + 1 if cell_x(cell) < board_east[board] else cell_at(board, board_west[board], cell_y(cell) + 1)
