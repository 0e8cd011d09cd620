"""Joins segments into features, and keeps track of the figures on each."""

from __future__ import annotations

from tilewright._kernel.board.cells import cell_towards, tile_towards
from tilewright._kernel.board.geometry import (
    HALF_TURN,
    PORTS,
    SIDE_BITS,
    SIDES,
    TURN_MASK,
)
from tilewright._kernel.memory import (
    bit_count,
    face_port,
    feature_figure,
    feature_open,
    feature_size,
    figure_next,
    figure_segment,
    segment_kind,
    segment_next,
    segment_ports,
    segment_root,
    segment_twin,
    tile_cell,
    tile_faces,
    tile_rotation,
    tile_segments,
)
from tilewright._program.grid import POINTS_PER_SIDE


def isolate_segments(tile: int) -> None:
    """Make each of the tile's segments a feature of its own, with no figure."""
    for segment in range(tile_segments[tile], tile_segments[tile + 1]):
        segment_root[segment] = segment
        segment_next[segment] = 0
        feature_size[segment] = 1
        feature_open[segment] = (
            bit_count[segment_ports[segment] & SIDE_BITS] + bit_count[segment_ports[segment] >> SIDES]
        )
        feature_figure[segment] = 0


def merge(large: int, small: int) -> None:
    """Make one feature of two. The larger keeps its root, so that few segments need a new one."""
    segment = small
    last = small
    while segment:
        segment_root[segment] = large
        last = segment
        segment = segment_next[segment]
    segment_next[last] = segment_next[large]
    segment_next[large] = small
    feature_size[large] += feature_size[small]
    feature_open[large] += feature_open[small]
    figure = feature_figure[small]
    while figure:
        following = figure_next[figure]
        link_figure(figure)
        figure = following


def meet(tile: int, own: int, other: int, facing: int) -> None:
    """Two ports meet. `own` and `facing` count segments from 1 on their tiles; 0 is a port that none reaches."""
    first = segment_root[tile_segments[tile] + own - 1] if own else 0
    second = segment_root[tile_segments[other] + facing - 1] if facing else 0
    if first:
        feature_open[first] -= 1
    if second:
        feature_open[second] -= 1
    if first != second and segment_kind[first] == segment_kind[second]:
        if feature_size[first] > feature_size[second]:
            merge(first, second)
        else:
            merge(second, first)


def join_across(tile: int, direction: int, other: int) -> None:
    """Join the tile to its neighbour in a direction. Beyond the rim, that is none."""
    own = (tile_faces[tile] + (tile_rotation[tile] & TURN_MASK)) * PORTS + direction * POINTS_PER_SIDE
    facing = (tile_faces[other] + (tile_rotation[other] & TURN_MASK)) * PORTS + (
        direction ^ HALF_TURN
    ) * POINTS_PER_SIDE
    facing += POINTS_PER_SIDE - 1  # both tiles count clockwise, so the neighbour's points run the other way
    for port in range(POINTS_PER_SIDE):
        if face_port[own + port] or face_port[facing - port]:
            meet(tile, face_port[own + port], other, face_port[facing - port])


def join_once(tile: int) -> None:
    """Make the tile's share of the joins on its board: those to the east and south, and those with the rim."""
    for direction in range(SIDES):
        other = tile_towards(tile_cell[tile], direction)
        if (other and 0 < direction <= HALF_TURN) or not cell_towards(tile_cell[tile], direction):
            join_across(tile, direction, other)


def is_first_on_tile(segment: int) -> int:
    """Whether no earlier segment of its tile belongs to its feature."""
    twin = segment_twin[segment]
    while twin:
        if segment_root[twin] == segment_root[segment]:
            return 0
        twin = segment_twin[twin]
    return 1


def link_figure(figure: int) -> None:
    """A feature's figures are kept in the order of their numbers, whatever its history."""
    feature = segment_root[figure_segment[figure]]
    previous = 0
    following = feature_figure[feature]
    while following and following < figure:
        previous = following
        following = figure_next[following]
    figure_next[figure] = following
    if previous:
        figure_next[previous] = figure
    else:
        feature_figure[feature] = figure


def unlink_figure(figure: int) -> None:
    feature = segment_root[figure_segment[figure]]
    previous = feature_figure[feature]
    if previous == figure:
        feature_figure[feature] = figure_next[figure]
    else:
        while figure_next[previous] != figure:
            previous = figure_next[previous]
        figure_next[previous] = figure_next[figure]
    figure_next[figure] = 0
