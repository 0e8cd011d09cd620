"""The words that every game has: what can be asked of a player, a tile, a cell and so on."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tilewright._compiler.check.forms import FIGURES_IN_ZONE, TILES_IN_ZONE
from tilewright._compiler.ir.nodes import Walk
from tilewright._program.types import (
    BOARD,
    CELL,
    DESIGN,
    FEATURE,
    FIGURE,
    FIGURE_KIND,
    NUMBER,
    PLAYER,
    ROTATION,
    SEGMENT,
    SIDE,
    SIDE_NAMES,
    TERRAIN,
    TILE,
    TRUTH,
    ZONE,
    Type,
    list_of,
)


@dataclass(frozen=True, slots=True)
class Word:
    """Its meaning is kernel code or a Walk, in which `{0}` is the thing asked and `{1}` the first argument."""

    type: Type
    meaning: str | Walk
    parameters: tuple[Type, ...] = ()


def _list(item: Type, walk: Walk, *parameters: Type) -> Word:
    return Word(list_of(item), walk, parameters)


def _neighbours(item: Type, element: str) -> dict[str, Word]:
    directions = {"beside": ("0", "4"), "diagonal": ("4", "8"), "around": ("0", "8")}
    return {
        name: _list(item, Walk(first, stop=stop, element=element, keep="{x}"))
        for name, (first, stop) in directions.items()
    }


def _span(starts: str, keep: str = "", element: str = "{i}", most: str = "") -> Walk:
    return Walk(f"{starts}[{{0}}]", stop=f"{starts}[{{0}} + 1]", keep=keep, element=element, most=most)


_CLASHES = "clashing_edges({0}, site_of({1}), {2})"
_HAS_TERRAIN = "tile_terrains[{0}] >> {1} & 1"
_SEATS = Walk("1", stop="player_count[0] + 1", count="player_count[0]")

GLOBAL_WORDS: dict[str, Word] = {
    "seats": _list(PLAYER, _SEATS),
    "mover": Word(PLAYER, "asked[fiber[0]]"),
    "abs": Word(NUMBER, "magnitude({0})", (NUMBER,)),
    "figures": _list(FIGURE, Walk("1", stop="figures_in_play() + 1", rounds="figures_in_play()")),
    "sides": _list(SIDE, Walk("1", stop="5")),
    **{name: Word(SIDE, str(number)) for number, name in enumerate(SIDE_NAMES, 1)},
    **{f"p{seat}": Word(PLAYER, f"{seat} if player_count[0] >= {seat} else 0") for seat in range(1, 13)},
}

WORDS: dict[Type, dict[str, Word]] = {
    PLAYER: {
        "score": Word(NUMBER, "score[{0}]"),
        "seat": Word(NUMBER, "{0}"),
        "next": Word(PLAYER, "player_after({0}, 1)"),
        "previous": Word(PLAYER, "player_after({0}, -1)"),
        "opponents": _list(PLAYER, Walk("1", stop="player_count[0]", element="player_after({0}, {i})")),
        "figures": _list(FIGURE, _span("player_figures")),
        "supply": _list(FIGURE, _span("player_figures", "figure_zone[{x}] == 0")),
    },
    TILE: {
        "design": Word(DESIGN, "tile_design[{0}]"),
        "cell": Word(CELL, "tile_cell[{0}]"),
        "rotation": Word(ROTATION, "tile_rotation[{0}]"),
        "board": Word(BOARD, "tile_cell[{0}] >> BOARD_SHIFT"),
        "position": Word(NUMBER, "position_in_zone({0})"),
        "looks": _list(ROTATION, Walk("tile_looks[{0}]", stop="tile_looks_end[{0}]", most=4)),
        "edge": Word(TERRAIN, "edge_of(face_edges[tile_faces[{0}] + ({2} & 3)], {1})", (SIDE, ROTATION)),
        "clashes": _list(
            SIDE, Walk("1", stop="5", keep=f"edge_of({_CLASHES}, {{x}})", any=f"{_CLASHES} != 0"), CELL, ROTATION
        ),
        "segments": _list(SEGMENT, _span("tile_segments", most="MAX_SEGMENTS")),
        "segments_of": _list(
            SEGMENT,
            replace(
                _span("tile_segments", "segment_kind[{x}] == {1}", most="MAX_SEGMENTS"),
                only_if=_HAS_TERRAIN,
                any=_HAS_TERRAIN,
            ),
            TERRAIN,
        ),
        "features": _list(
            FEATURE, _span("tile_segments", "{x} and is_first_on_tile({i})", "segment_root[{i}]", "MAX_SEGMENTS")
        ),
        "figures": _list(FIGURE, replace(FIGURES_IN_ZONE, keep="figure_tile[{x}] == {0}")),
        **_neighbours(TILE, "tile_towards(tile_cell[{0}], {i})"),
    },
    DESIGN: {
        "tiles": _list(TILE, _span("design_tiles", most="MAX_COPIES")),
        "tile": Word(TILE, "design_tiles[{0}] if design_tiles[{0}] < design_tiles[{0} + 1] else 0"),
    },
    SEGMENT: {
        "kind": Word(TERRAIN, "segment_kind[{0}]"),
        "tile": Word(TILE, "segment_tile[{0}]"),
        "feature": Word(FEATURE, "segment_root[{0}]"),
        "sides": _list(SIDE, Walk("1", stop="5", keep="ports_on_board({0}) >> ({x} - 1) & 1")),
        "borders": _list(SEGMENT, _span("segment_borders", element="border_segment[{i}]", most="MAX_SEGMENTS")),
    },
    FEATURE: {
        "kind": Word(TERRAIN, "segment_kind[{0}]"),
        "tile": Word(TILE, "segment_tile[{0}]"),
        "open_ends": Word(NUMBER, "feature_open[{0}]"),
        "closed": Word(TRUTH, "is_closed({0})"),
        "segments": _list(SEGMENT, Walk("{0}", "segment_next[{i}]", count="feature_size[{0}]")),
        "tiles": _list(
            TILE,
            Walk(
                "{0}", "segment_next[{i}]", element="segment_tile[{i}]", keep="is_first_on_tile({i})", most="SEGMENTS"
            ),
        ),
        "figures": _list(FIGURE, Walk("feature_figure[{0}]", "figure_next[{i}]", any="feature_figure[{0}] != 0")),
    },
    FIGURE: {
        "kind": Word(FIGURE_KIND, "figure_kind[{0}]"),
        "owner": Word(PLAYER, "figure_owner[{0}]"),
        "tile": Word(TILE, "figure_tile[{0}]"),
        "cell": Word(CELL, "tile_cell[figure_tile[{0}]]"),
        "segment": Word(SEGMENT, "figure_segment[{0}]"),
        "feature": Word(FEATURE, "segment_root[figure_segment[{0}]]"),
    },
    CELL: {
        "x": Word(NUMBER, "cell_x({0})"),
        "y": Word(NUMBER, "cell_y({0})"),
        "board": Word(BOARD, "{0} >> BOARD_SHIFT"),
        "tile": Word(TILE, "site_tile[site_of({0})]"),
        "facing": Word(TERRAIN, "edge_of(site_demand[site_of({0})], {1})", (SIDE,)),
        "towards": Word(CELL, "cell_towards({0}, {1} - 1) if {1} else 0", (SIDE,)),
        **_neighbours(CELL, "cell_towards({0}, {i})"),
    },
    SIDE: {
        "clockwise": Word(SIDE, "side_turned({0}, 1)"),
        "opposite": Word(SIDE, "side_turned({0}, 2)"),
        "anticlockwise": Word(SIDE, "side_turned({0}, 3)"),
    },
    ROTATION: {"degrees": Word(NUMBER, "({0} & 3) * 90")},
    BOARD: {
        "owner": Word(PLAYER, "zone_owner[{0}]"),
        "at": Word(CELL, "cell_at({0}, {1}, {2})", (NUMBER, NUMBER)),
        "tiles": _list(TILE, TILES_IN_ZONE),
        "figures": _list(FIGURE, FIGURES_IN_ZONE),
        "frontier": _list(
            CELL,
            Walk(
                "frontier_start[{0}]",
                stop="frontier_start[{0}] + frontier_size[{0}]",
                through="frontier[{i}]",
                element="site_cell[{i}]",
                count="frontier_size[{0}]",
            ),
        ),
        "cells": _list(CELL, Walk("first_cell({0}, {site})", "cell_after({i}, {0})", most="LARGEST_BOARD")),
        "features": _list(
            FEATURE,
            Walk(
                "1",
                stop="SEGMENTS",
                keep="segment_root[{x}] == {x} and tile_zone[segment_tile[{x}]] == {0}",
                rounds="SEGMENTS",
            ),
        ),
    },
    ZONE: {"owner": Word(PLAYER, "zone_owner[{0}]")},
}
