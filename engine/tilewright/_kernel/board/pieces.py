"""Moves tiles and figures between zones and boards."""

from __future__ import annotations

from tilewright._kernel.arithmetic import present
from tilewright._kernel.board.cells import (
    cell_towards,
    claim_site,
    count_neighbour,
    edge_of,
    join_frontier,
    leave_frontier,
    release_site,
    site_of,
)
from tilewright._kernel.board.features import isolate_segments, join_across, join_once, link_figure, unlink_figure
from tilewright._kernel.board.geometry import (
    EDGE_BITS,
    EDGE_MASK,
    HALF_TURN,
    SIDES,
    TURN_MASK,
)
from tilewright._kernel.budget import charge
from tilewright._kernel.memory import (
    CELL_TAKEN,
    NOT_LAID,
    NOT_OWN,
    OFF_BOARD,
    Fault,
    face_edges,
    fiber,
    figure_segment,
    figure_tile,
    figure_zone,
    move_count,
    player_count,
    segment_root,
    side_step,
    site_demand,
    site_mask,
    site_tile,
    supposing,
    tile_cell,
    tile_faces,
    tile_looks,
    tile_looks_end,
    tile_next,
    tile_pool,
    tile_previous,
    tile_rotation,
    tile_segments,
    tile_zone,
    together_count,
    zone_first,
    zone_last,
    zone_size,
    zone_viewers,
)
from tilewright._kernel.sizes import FIGURE_COUNT, HAS_SECRETS, SEATS
from tilewright._program.grid import BOARD_SHIFT
from tilewright._program.layout import ZONE_BITS


def move_figure(figure: int, zone: int) -> None:
    """Take the figure from wherever it is to a zone, or home for zone 0."""
    if figure:
        if figure_segment[figure]:
            unlink_figure(figure)
        figure_segment[figure] = 0
        figure_tile[figure] = 0
        figure_zone[figure] = zone


def stand_figure(figure: int, tile: int, segment: int, location: int) -> None:
    if tile_cell[present(tile, location)] == 0:
        raise Fault(NOT_LAID, location)
    move_figure(present(figure, location), tile_zone[tile])
    figure_tile[figure] = tile
    figure_segment[figure] = segment
    if segment:
        link_figure(figure)


def enter_zone(tile: int, zone: int) -> None:
    source = tile_zone[tile]
    following = tile_next[tile]
    previous = tile_previous[tile]
    if source:
        zone_size[source] -= 1
        if previous:
            tile_next[previous] = following
        else:
            zone_first[source] = following
        if following:
            tile_previous[following] = previous
        else:
            zone_last[source] = previous
    last = zone_last[zone]
    tile_zone[tile] = zone
    tile_next[tile] = 0
    tile_previous[tile] = last
    if last:
        tile_next[last] = tile
    else:
        zone_first[zone] = tile
    zone_last[zone] = tile
    zone_size[zone] += 1
    if HAS_SECRETS:
        lose_sight(tile, source, zone_viewers[source] & ~zone_viewers[zone])


def lose_sight(tile: int, source: int, players: int) -> None:
    """Tiles that a player loses sight of together, from one zone, form a new pool."""
    for player in range(1, player_count[0] + 1):
        if players >> player & 1:
            moment = together_count[0] * 2 if fiber[0] else move_count[0] * 2 + 1
            tile_pool[tile * SEATS + player] = ((moment & 0x1FFFFF) + 1) << ZONE_BITS | source


def is_own_secret(zone: int) -> int:
    return zone_viewers[zone] == 1 << fiber[0]


def move_tile(tile: int, zone: int, location: int) -> None:
    if tile:
        if fiber[0] and not supposing[0] and not (is_own_secret(tile_zone[tile]) and is_own_secret(zone)):
            raise Fault(NOT_OWN, location)
        if tile_cell[tile]:
            lift_tile(tile, location)
        enter_zone(tile, present(zone, location))


def put_tile(tile: int, cell: int, rotation: int, location: int) -> None:
    if cell == 0:
        raise Fault(OFF_BOARD, location)
    if tile_cell[present(tile, location)]:
        lift_tile(tile, location)
    here = claim_site(cell)
    if site_tile[here]:
        raise Fault(CELL_TAKEN, location)
    leave_frontier(here)
    site_tile[here] = tile
    enter_zone(tile, cell >> BOARD_SHIFT)
    tile_cell[tile] = cell
    tile_rotation[tile] = tile_looks[tile] + (rotation & (tile_looks_end[tile] - tile_looks[tile] - 1))
    isolate_segments(tile)
    edges = face_edges[tile_faces[tile] + (rotation & TURN_MASK)]
    for direction in range(SIDES):
        beside = cell_towards(cell, direction)
        if beside:
            other = claim_site(beside)
            shift = (direction ^ HALF_TURN) * EDGE_BITS
            site_demand[other] |= (edges >> direction * EDGE_BITS & EDGE_MASK) << shift
            site_mask[other] |= EDGE_MASK << shift
            count_neighbour(other, direction ^ HALF_TURN, edge_of(edges, direction + 1) + 1)
            if site_tile[other]:
                join_across(tile, direction, site_tile[other])
        else:
            join_across(tile, direction, 0)


def lift_tile(tile: int, location: int) -> None:
    """Take the tile off its board. Figures on it go home, and the board's features are derived anew."""
    charge(zone_size[tile_zone[tile]] * 100 + FIGURE_COUNT * 4, location)
    for figure in range(1, FIGURE_COUNT + 1):
        if figure_tile[figure] == tile:
            move_figure(figure, 0)
    cell = tile_cell[tile]
    here = site_of(cell)
    site_tile[here] = 0
    join_frontier(here)
    if site_mask[here] == 0:
        release_site(here)
    for direction in range(SIDES):
        other = site_of(cell + side_step[direction])
        if other:
            count_neighbour(other, direction ^ HALF_TURN, -edge_of(site_demand[other], (direction ^ HALF_TURN) + 1) - 1)
            site_demand[other] &= ~(EDGE_MASK << (direction ^ HALF_TURN) * EDGE_BITS)
            site_mask[other] &= ~(EDGE_MASK << (direction ^ HALF_TURN) * EDGE_BITS)
            if site_mask[other] == 0 and site_tile[other] == 0:
                release_site(other)
    tile_cell[tile] = 0
    tile_rotation[tile] = 0
    for segment in range(tile_segments[tile], tile_segments[tile + 1]):
        segment_root[segment] = 0
    derive_features(cell >> BOARD_SHIFT)


def derive_features(board: int) -> None:
    for joining in range(2):
        tile = zone_first[board]
        while tile:
            if tile_cell[tile] and joining:
                join_once(tile)
            elif tile_cell[tile]:
                isolate_segments(tile)
            tile = tile_next[tile]
    for figure in range(1, FIGURE_COUNT + 1):
        if figure_segment[figure] and figure_zone[figure] == board:
            link_figure(figure)


def own_seat(player: int, location: int) -> int:
    """While all move at once, each may touch only what is his."""
    if fiber[0] and player != fiber[0]:
        raise Fault(NOT_OWN, location)
    return player


def zone_of(player: int, first: int) -> int:
    """Return a player's own zone, of those that are numbered from `first` in seat order."""
    return first + player - 1 if player else 0


def secret_zone_of(player: int, first: int, location: int) -> int:
    return zone_of(own_seat(player, location), first)
