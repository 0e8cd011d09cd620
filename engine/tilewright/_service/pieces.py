"""What a front end needs to draw a game: its boards and zones, and the pictures of its tiles and figures."""

from __future__ import annotations

import functools

from tilewright._data.pieces import FigureInfo, Pieces, TileFace, TileInfo
from tilewright._program.types import BOARD, FIGURE_ZONE, TERRAIN
from tilewright._render.art import SEAT_COLOURS, Art, art_of, picture_of_tile
from tilewright._render.geometry.designs import DrawnDesign
from tilewright._render.svg import Box
from tilewright._runtime.runtime import Runtime

FIGURE_SIZE = 44


@functools.lru_cache(maxsize=4)
def pieces_of(runtime: Runtime) -> Pieces:
    program, art = runtime.program, art_of(runtime)
    boards = [zone for zone in program.zones if zone.type == BOARD]
    rotations = program.grid.degrees_by_turns if any(board.rotates for board in boards) else (0,)
    owners = [None, *range(program.players[1])]
    return {
        "game": program.game,
        "players": list(program.players),
        "colours": SEAT_COLOURS[: program.players[1]],
        "boards": [
            {
                "name": board.name,
                "per_player": board.per_player,
                "bounds": None if board.is_unbounded else list(board.bounds),
                "rotates": board.rotates,
            }
            for board in boards
        ],
        "zones": [
            {
                "name": zone.name,
                "per_player": zone.per_player,
                "holds": "figures" if zone.type == FIGURE_ZONE else "tiles",
            }
            for zone in program.zones
            if zone.type != BOARD
        ],
        "tiles": [_tile(runtime, art, design, rotations) for design in art.designs.values()],
        "figures": [_figure(art, kind, owner, program.kinds[TERRAIN]) for kind in art.figure_kinds for owner in owners],
    }


def _tile(runtime: Runtime, art: Art, design: DrawnDesign, rotations: tuple[int, ...]) -> TileInfo:
    faces: dict[str, TileFace] = {
        str(rotation): {
            "svg": picture_of_tile(runtime, design.id, rotation).svg,
            "spots": art.spots(design.id, rotation),
        }
        for rotation in rotations
    }
    return TileInfo(
        id=design.id,
        name=design.name,
        count=design.count,
        facts=dict(design.facts),
        effects=list(design.effects),
        faces=faces,
    )


def _figure(art: Art, kind: str, owner: int | None, terrains: list[str]) -> FigureInfo:
    def picture(on: str | None) -> str:
        document, middle = art.document(), FIGURE_SIZE / 2
        box = Box(document.figure(art.figure(kind, owner, on), middle, middle), FIGURE_SIZE, FIGURE_SIZE)
        return document.finished(box, kind, margin=0, paper=False)

    usual = art.figure(kind, owner)
    others = {terrain: picture(terrain) for terrain in terrains if art.figure(kind, owner, terrain) != usual}
    return {"kind": kind, "owner": owner, "svg": picture(None), "on": others}
