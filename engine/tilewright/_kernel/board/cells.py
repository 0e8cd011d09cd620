"""Cells, the sites that are kept for them, and each board's frontier.

A cell is one number: board, y and x, from the high bits to the low.
"""

from __future__ import annotations

from tilewright._kernel.memory import (
    BOARD_STRIDE,
    BUCKET_MASK,
    BUCKET_STRIDE,
    EDGE_KINDS,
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

AXIS_BITS = 12
AXIS_MASK = (1 << AXIS_BITS) - 1
ORIGIN = 1 << (AXIS_BITS - 1)
FARTHEST = ORIGIN - 2
BOARD_SHIFT = 2 * AXIS_BITS
POSITION_MASK = (1 << BOARD_SHIFT) - 1
EDGE_BITS = 5
EDGE_MASK = (1 << EDGE_BITS) - 1


def cell_x(cell: int) -> int:
    return (cell & AXIS_MASK) - ORIGIN if cell else 0


def cell_y(cell: int) -> int:
    return (cell >> AXIS_BITS & AXIS_MASK) - ORIGIN if cell else 0


def cell_at(board: int, x: int, y: int) -> int:
    if board and board_west[board] <= x <= board_east[board] and board_north[board] <= y <= board_south[board]:
        return board << BOARD_SHIFT | (y + ORIGIN) << AXIS_BITS | (x + ORIGIN)
    return 0


def cell_towards(cell: int, direction: int) -> int:
    """The neighbour in one of the eight directions of `side_step`, or none beyond the rim."""
    other = cell + side_step[direction]
    return cell_at(cell >> BOARD_SHIFT, (other & AXIS_MASK) - ORIGIN, (other >> AXIS_BITS & AXIS_MASK) - ORIGIN)


def bucket_of(cell: int) -> int:
    """Rows and boards are wound round the buckets, so that cells near each other never share one."""
    return cell + (cell >> AXIS_BITS) * BUCKET_STRIDE + (cell >> BOARD_SHIFT) * BOARD_STRIDE & BUCKET_MASK


def site_of(cell: int) -> int:
    site = bucket_first[bucket_of(cell)]
    while site * (site_cell[site] - cell):  # one branch, and seldom taken
        site = site_chain[site]
    return site


def tile_towards(cell: int, direction: int) -> int:
    return site_tile[site_of(cell + side_step[direction])]


def claim_site(cell: int) -> int:
    """The cell's site; a new one starts on the frontier."""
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
    """One terrain out of four packed ones; sides count from 1."""
    return edges >> (side - 1) * EDGE_BITS & EDGE_MASK if side else 0


def clashing_edges(tile: int, site: int, rotation: int) -> int:
    return face_edges[tile_faces[tile] + (rotation & 3)] & site_mask[site] ^ site_demand[site]


def fitting_bits(tile: int, site: int) -> int:
    """Gives a bit for each rotation in which the tile fits its neighbours."""
    return (
        design_fits[tile_fits[tile] + site_north_south[site]]
        & design_fits[tile_fits[tile] + EDGE_KINDS * EDGE_KINDS + site_east_west[site]]
    )


def count_neighbour(site: int, side: int, amount: int) -> None:
    """Add 1 + the terrain that a site faces on a side, or take that away again."""
    weighted = amount * EDGE_KINDS if side & 2 else amount
    if side & 1:
        site_east_west[site] += weighted
    else:
        site_north_south[site] += weighted
