"""The words that every game has: what can be asked of a player, a tile, a cell and so on.

A new word is one entry here, and its function in `_kernel/words`. A feature also has what its segments have, such as
`borders` and their facts; the checker derives that from the words of a segment.
"""

from __future__ import annotations

from tilewright._compiler.ir.primitives import FIGURES_IN_ZONE, TILES_IN_ZONE, ListPrimitive, Primitive
from tilewright._data.records import MAX_PLAYERS
from tilewright._kernel import arithmetic, operators, sizes
from tilewright._kernel.board import cells
from tilewright._kernel.board.geometry import DIRECTIONS, SIDES
from tilewright._kernel.words import of_cells, of_features, of_players, of_tiles
from tilewright._program.grid import SQUARE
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
    TERRAIN,
    TILE,
    TRUTH,
    ZONE,
    Type,
    list_of,
)

# The directions to a cell's neighbours: first its sides, then its corners.
_BESIDE, _DIAGONAL, _AROUND = (0, SIDES), (SIDES, DIRECTIONS), (0, DIRECTIONS)
_PLAYERS, _TILES, _CELLS, _SIDES = list_of(PLAYER), list_of(TILE), list_of(CELL), list_of(SIDE)
_SEGMENTS, _FEATURES, _FIGURES = list_of(SEGMENT), list_of(FEATURE), list_of(FIGURE)

# The words that stand on their own.
GLOBAL_WORDS: dict[str, Primitive] = {
    "seats": ListPrimitive(of_players.all_seats, (), _PLAYERS, count=of_players.count_seats),
    "mover": Primitive(of_players.player_to_move, (), PLAYER),
    "abs": Primitive(arithmetic.magnitude, (NUMBER,), NUMBER, folds=True),
    "figures": ListPrimitive(of_players.all_figures, (), _FIGURES),
    "sides": ListPrimitive(operators.numbers_up_to, (), _SIDES, constants=(SIDES,)),
    **{
        name: Primitive(operators.itself, (), SIDE, constants=(n,), folds=True)
        for n, name in enumerate(SQUARE.side_names, 1)
    },
    **{f"p{n}": Primitive(of_players.player_in_seat, (), PLAYER, constants=(n,)) for n in range(1, MAX_PLAYERS + 1)},
}

# The words that follow a dot, by the type of what stands before it. That is also their first parameter.
WORDS: dict[Type, dict[str, Primitive]] = {
    PLAYER: {
        "score": Primitive(of_players.score_of, (PLAYER,), NUMBER),
        "seat": Primitive(operators.itself, (PLAYER,), NUMBER),
        "next": Primitive(of_players.player_after, (PLAYER,), PLAYER, constants=(1,)),
        "previous": Primitive(of_players.player_after, (PLAYER,), PLAYER, constants=(-1,)),
        "opponents": ListPrimitive(of_players.opponents_of, (PLAYER,), _PLAYERS),
        "figures": ListPrimitive(of_players.figures_of_player, (PLAYER,), _FIGURES),
        "supply": ListPrimitive(of_players.supply_of, (PLAYER,), _FIGURES),
    },
    TILE: {
        "design": Primitive(of_tiles.design_of, (TILE,), DESIGN),
        "cell": Primitive(of_tiles.cell_of_tile, (TILE,), CELL),
        "rotation": Primitive(of_tiles.rotation_of, (TILE,), ROTATION),
        "board": Primitive(of_tiles.board_of_tile, (TILE,), BOARD),
        "position": Primitive(of_tiles.position_in_zone, (TILE,), NUMBER, cost=sizes.TILES),
        "looks": ListPrimitive(of_tiles.looks_of, (TILE,), list_of(ROTATION), max_rounds=SIDES),
        "edge": Primitive(of_tiles.edge_of_tile, (TILE, SIDE, ROTATION), TERRAIN),
        "clashes": ListPrimitive(of_tiles.clashing_sides, (TILE, CELL, ROTATION), _SIDES, any=of_tiles.has_clashes),
        "segments": ListPrimitive(of_features.segments_of_tile, (TILE,), _SEGMENTS, max_rounds=sizes.MAX_SEGMENTS),
        "segments_of": ListPrimitive(
            of_features.segments_of_terrain,
            (TILE, TERRAIN),
            _SEGMENTS,
            max_rounds=sizes.MAX_SEGMENTS,
            any=of_features.has_terrain,
        ),
        "features": ListPrimitive(of_features.features_of_tile, (TILE,), _FEATURES, max_rounds=sizes.MAX_SEGMENTS),
        "figures": ListPrimitive(of_players.figures_on_tile, (TILE,), _FIGURES),
        "beside": ListPrimitive(of_tiles.neighbouring_tiles, (TILE,), _TILES, constants=_BESIDE),
        "diagonal": ListPrimitive(of_tiles.neighbouring_tiles, (TILE,), _TILES, constants=_DIAGONAL),
        "around": ListPrimitive(of_tiles.neighbouring_tiles, (TILE,), _TILES, constants=_AROUND),
    },
    DESIGN: {
        "tiles": ListPrimitive(of_tiles.tiles_of_design, (DESIGN,), _TILES, max_rounds=sizes.MAX_COPIES),
        "tile": Primitive(of_tiles.first_tile_of, (DESIGN,), TILE),
    },
    SEGMENT: {
        "kind": Primitive(of_features.kind_of_segment, (SEGMENT,), TERRAIN),
        "tile": Primitive(of_features.tile_of_segment, (SEGMENT,), TILE),
        "feature": Primitive(of_features.feature_of_segment, (SEGMENT,), FEATURE),
        "sides": ListPrimitive(of_features.sides_of_segment, (SEGMENT,), _SIDES),
        "borders": ListPrimitive(of_features.borders_of, (SEGMENT,), _SEGMENTS, max_rounds=sizes.MAX_SEGMENTS),
    },
    FEATURE: {
        "kind": Primitive(of_features.kind_of_segment, (FEATURE,), TERRAIN),
        "tile": Primitive(of_features.tile_of_segment, (FEATURE,), TILE),
        "open_ends": Primitive(of_features.open_ends_of, (FEATURE,), NUMBER),
        "closed": Primitive(of_features.is_closed, (FEATURE,), TRUTH),
        "segments": ListPrimitive(
            of_features.segments_of_feature, (FEATURE,), _SEGMENTS, count=of_features.count_segments
        ),
        "tiles": ListPrimitive(of_features.tiles_of_feature, (FEATURE,), _TILES, max_rounds=sizes.SEGMENTS),
        "figures": ListPrimitive(of_features.figures_on_feature, (FEATURE,), _FIGURES, any=of_features.has_figures),
    },
    FIGURE: {
        "kind": Primitive(of_players.kind_of_figure, (FIGURE,), FIGURE_KIND),
        "owner": Primitive(of_players.owner_of_figure, (FIGURE,), PLAYER),
        "tile": Primitive(of_players.tile_of_figure, (FIGURE,), TILE),
        "cell": Primitive(of_players.cell_of_figure, (FIGURE,), CELL),
        "segment": Primitive(of_players.segment_of_figure, (FIGURE,), SEGMENT),
        "feature": Primitive(of_players.feature_of_figure, (FIGURE,), FEATURE),
    },
    CELL: {
        "x": Primitive(cells.cell_x, (CELL,), NUMBER),
        "y": Primitive(cells.cell_y, (CELL,), NUMBER),
        "board": Primitive(of_cells.board_of_cell, (CELL,), BOARD),
        "tile": Primitive(of_cells.tile_in_cell, (CELL,), TILE),
        "facing": Primitive(of_cells.edge_facing, (CELL, SIDE), TERRAIN),
        "towards": Primitive(of_cells.cell_beyond, (CELL, SIDE), CELL),
        "beside": ListPrimitive(of_cells.neighbouring_cells, (CELL,), _CELLS, constants=_BESIDE),
        "diagonal": ListPrimitive(of_cells.neighbouring_cells, (CELL,), _CELLS, constants=_DIAGONAL),
        "around": ListPrimitive(of_cells.neighbouring_cells, (CELL,), _CELLS, constants=_AROUND),
    },
    SIDE: {
        "clockwise": Primitive(of_cells.side_turned, (SIDE,), SIDE, constants=(1,)),
        "opposite": Primitive(of_cells.side_turned, (SIDE,), SIDE, constants=(2,)),
        "anticlockwise": Primitive(of_cells.side_turned, (SIDE,), SIDE, constants=(3,)),
    },
    ROTATION: {"degrees": Primitive(of_tiles.degrees_of, (ROTATION,), NUMBER)},
    BOARD: {
        "owner": Primitive(of_tiles.owner_of_zone, (BOARD,), PLAYER),
        "at": Primitive(cells.cell_at, (BOARD, NUMBER, NUMBER), CELL),
        "tiles": TILES_IN_ZONE,
        "figures": FIGURES_IN_ZONE,
        "frontier": ListPrimitive(of_cells.frontier_of, (BOARD,), _CELLS, count=of_cells.count_frontier),
        "cells": ListPrimitive(of_cells.cells_of_board, (BOARD,), _CELLS, max_rounds=sizes.LARGEST_BOARD),
        "features": ListPrimitive(of_features.features_of_board, (BOARD,), _FEATURES),
    },
    ZONE: {"owner": Primitive(of_tiles.owner_of_zone, (ZONE,), PLAYER)},
}
