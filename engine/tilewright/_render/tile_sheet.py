"""Draws all of a game's tiles, with their ids and counts."""

from __future__ import annotations

import math

from tilewright._render.art import art_of
from tilewright._render.legend import legend
from tilewright._render.svg import FAINT_INK, GAP, TILE, Box, clipped, in_column, in_rows, line_of_text, text
from tilewright._runtime.runtime import Runtime


def picture_of_tiles(runtime: Runtime) -> str:
    art = art_of(runtime)
    document, boxes = art.document(), []
    for design in art.designs.values():
        count = f" \u00d7{design.count}" if design.count != 1 else ""
        label = design.id + count
        size = 12 if len(label) < 14 else 9
        label = clipped(design.id, size, TILE + GAP - 7 * len(count)) + count
        svg = document.tile(art.tile(design.id).svg) + text(label, TILE / 2, TILE + 14, size, "middle")
        boxes.append(Box(svg, TILE, TILE + 16))
    title = f"{runtime.program.game}: {sum(design.count for design in art.designs.values())} tiles"
    width = (TILE + GAP) * max(6, math.ceil(math.sqrt(1.3 * len(boxes))))
    page = in_column([line_of_text(title, 15, FAINT_INK), in_rows(boxes, width), legend(art, document, width)])
    return document.finished(page, title)
