"""Cells, the sites that are kept for them, and each board's frontier.

A board may be endless, so only the cells that hold a tile or lie beside one get a row in the arrays. That row is the
cell's *site*, and a hash table finds it. The *frontier* of a board is the list of its empty sites.
"""

from __future__ import annotations

from tilewright._kernel.board.geometry import (
    EDGE_BITS,
    EDGE_MASK,
    HALF_TURN,
    TURN_MASK,
)
from tilewright._kernel.memory import (
    board_east,
    board_north,
    board_south,
    board_west,
    bucket_first,
    design_fits,
    face_edges,
    frontier,
    frontier_size,
    frontier_start,
    side_step,
    site_cell,
    site_chain,
    site_demand,
    site_east_west,
    site_mask,
    site_north_south,
    site_slot,
    site_spare,
    site_tile,
    sites_used,
    tile_faces,
    tile_fits,
)
from tilewright._kernel.sizes import BOARD_STRIDE, BUCKET_MASK, BUCKET_STRIDE, EDGE_KINDS
from tilewright._program.grid import (
    AXIS_BITS,
    AXIS_MASK,
    BOARD_SHIFT,
    ORIGIN,
)


def cell_x(cell: int) -> int:
    return (cell & AXIS_MASK) - ORIGIN if cell else 0


def cell_y(cell: int) -> int:
    return (cell >> AXIS_BITS & AXIS_MASK) - ORIGIN if cell else 0


def cell_at(board: int, x: int, y: int) -> int:
    if board and board_west[board] <= x <= board_east[board] and board_north[board] <= y <= board_south[board]:
        return board << BOARD_SHIFT | (y + ORIGIN) << AXIS_BITS | (x + ORIGIN)
    return 0


def cell_towards(cell: int, direction: int) -> int:
    """Return the neighbour in one of the eight directions of `side_step`, or none beyond the rim."""
    other = cell + side_step[direction]
    return cell_at(cell >> BOARD_SHIFT, (other & AXIS_MASK) - ORIGIN, (other >> AXIS_BITS & AXIS_MASK) - ORIGIN)


def bucket_of(cell: int) -> int:
    """Rows and boards are wound round the buckets, so that cells near each other never share one."""
    return cell + (cell >> AXIS_BITS) * BUCKET_STRIDE + (cell >> BOARD_SHIFT) * BOARD_STRIDE & BUCKET_MASK


def site_of(cell: int) -> int:
    """Return the cell's site, or 0 if it has none."""
    site = bucket_first[bucket_of(cell)]
    while site * (site_cell[site] - cell):  # this makes two tests with one branch
        site = site_chain[site]
    return site


def tile_towards(cell: int, direction: int) -> int:
    return site_tile[site_of(cell + side_step[direction])]


def claim_site(cell: int) -> int:
    """Return the cell's site. If it has none yet, it gets one, which starts on the frontier."""
    site = site_of(cell)
    if site == 0:
        site = site_spare[0]
        if site:
            site_spare[0] = site_chain[site]
        else:
            sites_used[0] += 1
            site = sites_used[0]
        bucket = bucket_of(cell)
        site_cell[site] = cell
        site_chain[site] = bucket_first[bucket]
        bucket_first[bucket] = site
        join_frontier(site)
    return site


def release_site(site: int) -> None:
    leave_frontier(site)
    bucket = bucket_of(site_cell[site])
    other = bucket_first[bucket]
    if other == site:
        bucket_first[bucket] = site_chain[site]
    else:
        while site_chain[other] != site:
            other = site_chain[other]
        site_chain[other] = site_chain[site]
    site_cell[site] = 0
    site_chain[site] = site_spare[0]
    site_spare[0] = site


def join_frontier(site: int) -> None:
    board = site_cell[site] >> BOARD_SHIFT
    site_slot[site] = frontier_start[board] + frontier_size[board]
    frontier[site_slot[site]] = site
    frontier_size[board] += 1


def leave_frontier(site: int) -> None:
    board = site_cell[site] >> BOARD_SHIFT
    frontier_size[board] -= 1
    last = frontier[frontier_start[board] + frontier_size[board]]
    frontier[site_slot[site]] = last
    site_slot[last] = site_slot[site]


def edge_of(edges: int, side: int) -> int:
    """Take one side's terrain out of packed edges. Sides count from 1 here."""
    return edges >> (side - 1) * EDGE_BITS & EDGE_MASK if side else 0


def clashing_edges(tile: int, site: int, rotation: int) -> int:
    """Return packed edges that are 0 on each side where the tile would fit."""
    return face_edges[tile_faces[tile] + (rotation & TURN_MASK)] & site_mask[site] ^ site_demand[site]


def fitting_bits(tile: int, site: int) -> int:
    """Return a bit for each rotation in which the tile fits its neighbours."""
    return (
        design_fits[tile_fits[tile] + site_north_south[site]]
        & design_fits[tile_fits[tile] + EDGE_KINDS * EDGE_KINDS + site_east_west[site]]
    )


def count_neighbour(site: int, direction: int, amount: int) -> None:
    """Note which terrain a site faces, for `fitting_bits`. The amount is 1 + the terrain, or minus that to undo it."""
    weighted = amount * EDGE_KINDS if direction & HALF_TURN else amount
    if direction & 1:
        site_east_west[site] += weighted
    else:
        site_north_south[site] += weighted
