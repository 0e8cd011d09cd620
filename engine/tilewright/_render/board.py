"""Draws one board of a view: its tiles and figures, with coordinates along the rim."""

from __future__ import annotations

from collections import defaultdict

from tilewright._data.views import BoardView, FigureView
from tilewright._program import Zone
from tilewright._render.art import Art
from tilewright._render.geometry.curves import CENTRE, Point
from tilewright._render.svg import FAINT_INK, INK, RULE, TILE, Box, Document, moved, text

_MAX_SHOWN_WHOLE = 12  # Of a board with more cells across, only the part in use is drawn.
_RIM = 26
_SIDE_BY_SIDE = 15
_CORNERS = "M-2 18V-2H18M82-2H102V18M102 82V102H82M18 102H-2V82"
_LAST_LAID = (
    f'<g class="last-laid" fill="none" stroke-linecap="round"><path d="{_CORNERS}" stroke="#fff" stroke-width="7"/>'
    f'<path d="{_CORNERS}" stroke="{INK}" stroke-width="4"/></g>'
)


def board_box(art: Art, document: Document, board: Zone, tiles: BoardView, figures: list[FigureView]) -> Box:
    west, north, east, south = _extent(board, [tile["cell"] for tile in tiles])
    columns, rows = range(west, east + 1), range(north, south + 1)

    def corner(cell: list[int]) -> Point:
        return TILE * (cell[0] - west), TILE * (cell[1] - north)

    parts = [_grid(columns, rows)]
    parts += [document.tile(art.tile(tile["tile"], tile["rotation"]).svg, *corner(tile["cell"])) for tile in tiles]
    parts += [moved(_LAST_LAID, *corner(tile["cell"])) for tile in tiles[-1:]]

    laid = {tuple(tile["cell"]): tile for tile in tiles}
    crowds: defaultdict[Point, list[str]] = defaultdict(list)
    for figure in figures:
        tile, spot = laid[tuple(figure["cell"] or ())], figure["spot"] or ""
        segments = art.designs[tile["tile"]].segments
        turns = art.grid.turns_of_degrees(tile["rotation"])
        on = next((segment.kind for segment in segments if segment.spots[turns] == spot), None)
        x, y = art.tile(tile["tile"], tile["rotation"]).spots.get(spot, CENTRE)
        left, top = corner(tile["cell"])
        crowds[left + x, top + y].append(art.figure(figure["kind"], figure["owner"], on, figure["state"]))
    for (x, y), crowd in crowds.items():
        step = min(_SIDE_BY_SIDE, 60 / len(crowd))
        parts += [document.figure(svg, x + step * (n - (len(crowd) - 1) / 2), y) for n, svg in enumerate(crowd)]
    return Box(moved("".join(parts), _RIM, _RIM), TILE * len(columns) + 2 * _RIM, TILE * len(rows) + 2 * _RIM)


def _extent(board: Zone, cells: list[list[int]]) -> tuple[int, int, int, int]:
    west, north, east, south = board.bounds
    if max(east - west, south - north) < _MAX_SHOWN_WHOLE:
        return board.bounds
    xs, ys = zip(*(cells or [[min(max(0, west), east), min(max(0, north), south)]]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _grid(columns: range, rows: range) -> str:
    width, height = TILE * len(columns), TILE * len(rows)
    lines = [f"M{x} 0v{height}" for x in range(0, width + 1, TILE)]
    lines += [f"M0 {y}h{width}" for y in range(0, height + 1, TILE)]
    labels: list[tuple[int, float, float]] = [
        (x, TILE * (n + 0.5), y) for n, x in enumerate(columns) for y in (-8, height + 18)
    ]
    labels += [(y, x, TILE * (n + 0.5) + 5) for n, y in enumerate(rows) for x in (-15, width + 15)]
    return (
        f'<rect width="{width}" height="{height}" fill="#eae2ce"/><path d="{"".join(lines)}" stroke="{RULE}"/>'
        + "".join(text(str(label), x, y, 13, "middle", FAINT_INK) for label, x, y in labels)
    )
