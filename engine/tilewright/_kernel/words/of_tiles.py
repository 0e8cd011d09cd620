"""The words about tiles, their designs, and the zones that hold them."""

from __future__ import annotations

from collections.abc import Iterator

from tilewright._kernel.board.cells import clashing_edges, edge_of, fitting_bits, site_of, tile_towards
from tilewright._kernel.board.geometry import (
    DEGREES_PER_TURN,
    SIDES,
    TURN_MASK,
)
from tilewright._kernel.memory import (
    design_tiles,
    face_edges,
    lowest_bit,
    tile_cell,
    tile_design,
    tile_faces,
    tile_looks,
    tile_looks_end,
    tile_next,
    tile_previous,
    tile_rotation,
    tile_zone,
    zone_first,
    zone_owner,
    zone_size,
)
from tilewright._program.grid import BOARD_SHIFT


def design_of(tile: int) -> int:
    return tile_design[tile]


def cell_of_tile(tile: int) -> int:
    return tile_cell[tile]


def board_of_tile(tile: int) -> int:
    return tile_cell[tile] >> BOARD_SHIFT


def rotation_of(tile: int) -> int:
    return tile_rotation[tile]


def degrees_of(rotation: int) -> int:
    return (rotation & TURN_MASK) * DEGREES_PER_TURN


def position_in_zone(tile: int) -> int:
    position = 0
    while tile:
        position += 1
        tile = tile_previous[tile]
    return position


def looks_of(tile: int) -> Iterator[int]:
    for rotation in range(tile_looks[tile], tile_looks_end[tile]):
        yield rotation


def fitting_looks(tile: int, cell: int) -> Iterator[int]:
    bits = fitting_bits(tile, site_of(cell))
    while bits:
        rotation = lowest_bit[bits]
        bits &= bits - 1
        yield rotation


def is_fitting_look(tile: int, cell: int, rotation: int) -> int:
    return fitting_bits(tile, site_of(cell)) >> rotation & 1


def edge_of_tile(tile: int, side: int, rotation: int) -> int:
    return edge_of(face_edges[tile_faces[tile] + (rotation & TURN_MASK)], side)


def clashing_sides(tile: int, cell: int, rotation: int) -> Iterator[int]:
    for side in range(1, SIDES + 1):
        if edge_of(clashing_edges(tile, site_of(cell), rotation), side):
            yield side


def has_clashes(tile: int, cell: int, rotation: int) -> int:
    return clashing_edges(tile, site_of(cell), rotation) != 0


def neighbouring_tiles(first: int, stop: int, tile: int) -> Iterator[int]:
    for direction in range(first, stop):
        other = tile_towards(tile_cell[tile], direction)
        if other:
            yield other


def tiles_of_design(design: int) -> Iterator[int]:
    for tile in range(design_tiles[design], design_tiles[design + 1]):
        yield tile


def first_tile_of(design: int) -> int:
    return design_tiles[design] if design_tiles[design] < design_tiles[design + 1] else 0


def tiles_in_zone(zone: int) -> Iterator[int]:
    tile = zone_first[zone]
    while tile:
        yield tile
        tile = tile_next[tile]


def count_tiles(zone: int) -> int:
    return zone_size[zone]


def has_tiles(zone: int) -> int:
    return zone_size[zone] > 0


def is_in_zone(zone: int, tile: int) -> int:
    return tile != 0 and tile_zone[tile] == zone


def owner_of_zone(zone: int) -> int:
    return zone_owner[zone]
