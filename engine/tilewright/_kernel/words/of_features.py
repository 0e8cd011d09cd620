"""The words about segments and features. A feature is known by its root segment, so some serve for both."""

from __future__ import annotations

from collections.abc import Iterator

from tilewright._kernel.board.features import is_first_on_tile
from tilewright._kernel.board.geometry import (
    SIDES,
)
from tilewright._kernel.memory import (
    border_segment,
    feature_figure,
    feature_open,
    feature_size,
    figure_next,
    segment_borders,
    segment_kind,
    segment_next,
    segment_root,
    segment_tile,
    tile_segments,
    tile_terrains,
    tile_zone,
)
from tilewright._kernel.play.moves import ports_on_board
from tilewright._kernel.sizes import SEGMENTS


def segments_of_tile(tile: int) -> Iterator[int]:
    for segment in range(tile_segments[tile], tile_segments[tile + 1]):
        yield segment


def has_terrain(tile: int, terrain: int) -> int:
    return tile_terrains[tile] >> terrain & 1


def segments_of_terrain(tile: int, terrain: int) -> Iterator[int]:
    if has_terrain(tile, terrain):
        for segment in range(tile_segments[tile], tile_segments[tile + 1]):
            if segment_kind[segment] == terrain:
                yield segment


def features_of_tile(tile: int) -> Iterator[int]:
    for segment in range(tile_segments[tile], tile_segments[tile + 1]):
        feature = segment_root[segment]
        if feature and is_first_on_tile(segment):
            yield feature


def features_of_board(board: int) -> Iterator[int]:
    for segment in range(1, SEGMENTS):
        if segment_root[segment] == segment and tile_zone[segment_tile[segment]] == board:
            yield segment


def kind_of_segment(segment: int) -> int:
    return segment_kind[segment]


def tile_of_segment(segment: int) -> int:
    return segment_tile[segment]


def feature_of_segment(segment: int) -> int:
    return segment_root[segment]


def sides_of_segment(segment: int) -> Iterator[int]:
    for side in range(1, SIDES + 1):
        if ports_on_board(segment) >> (side - 1) & 1:
            yield side


def borders_of(segment: int) -> Iterator[int]:
    for index in range(segment_borders[segment], segment_borders[segment + 1]):
        yield border_segment[index]


def open_ends_of(feature: int) -> int:
    return feature_open[feature]


def is_closed(feature: int) -> int:
    return feature != 0 and feature_open[feature] == 0


def segments_of_feature(feature: int) -> Iterator[int]:
    segment = feature
    while segment:
        yield segment
        segment = segment_next[segment]


def count_segments(feature: int) -> int:
    return feature_size[feature]


def tiles_of_feature(feature: int) -> Iterator[int]:
    segment = feature
    while segment:
        if is_first_on_tile(segment):
            yield segment_tile[segment]
        segment = segment_next[segment]


def figures_on_feature(feature: int) -> Iterator[int]:
    figure = feature_figure[feature]
    while figure:
        yield figure
        figure = figure_next[figure]


def has_figures(feature: int) -> int:
    return feature_figure[feature] != 0
