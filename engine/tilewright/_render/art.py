"""Paints a game's tiles and figures: with the plugins' art where there is some, and otherwise plainly."""

from __future__ import annotations

import functools
from typing import NamedTuple

from tilewright._data.pieces import SpotInfo
from tilewright._data.views import NamedState
from tilewright._errors import UsageError, suggestion
from tilewright._program.types import FIGURE_KIND
from tilewright._render import plain_art
from tilewright._render.geometry.curves import Point, path_data, points_along, turned
from tilewright._render.geometry.designs import DrawnDesign, DrawnSegment, SegmentShape, drawn_designs
from tilewright._render.geometry.free_space import FreeSpace
from tilewright._render.geometry.outlines import Outlines
from tilewright._render.painter_types import PainterFact, PainterFigure, PainterSegment, PainterTile
from tilewright._render.painters import Painters
from tilewright._render.svg import INK, TILE, Box, Document, moved, text
from tilewright._runtime.runtime import Runtime

# Each seat has a colour, and a flag that says whether it is so light that the seat's number is written in black.
_SEATS = (
    *(("#c8281e", False), ("#1d5fb8", False), ("#f6cf2e", True), ("#1c7a3d", False)),
    *(("#2a2a2e", False), ("#f3a3c8", True), ("#7440a8", False), ("#f58a1f", True)),
    *(("#6fd3e0", True), ("#7a4a25", False), ("#bfe05a", True), ("#ffffff", True)),
)
SEAT_COLOURS = [colour for colour, _ in _SEATS]
_PAINTING_ORDER = list(SegmentShape)
_UNOWNED = "#b9b4aa"
_SEAM = f'<rect width="{TILE}" height="{TILE}" fill="none" stroke="{INK}" stroke-opacity=".35"/>'


class TilePicture(NamedTuple):
    svg: str  # The picture is 100 by 100.
    spots: dict[str, tuple[int, int]]  # A figure stands at these points, by the names that moves give the segments.


class _Plan(NamedTuple):
    """What all rotations of a design share."""

    space: FreeSpace
    marks: list[tuple[str, Point]]  # These are the pictures of its facts, with their places.
    scenery: dict[DrawnSegment, list[tuple[Point, float]]]


class Art:
    """Paints the tiles and figures of one set of rules, and remembers the tiles that it has painted."""

    def __init__(self, runtime: Runtime) -> None:
        self.grid = runtime.program.grid
        self.designs = drawn_designs(runtime.program)
        self.figure_kinds = runtime.program.kinds[FIGURE_KIND]
        self.painters = Painters(runtime.program.game)
        self._plans: dict[str, _Plan] = {}
        self._tiles: dict[tuple[str, int], TilePicture] = {}

    def document(self) -> Document:
        return Document(self.painters.defs)

    def tile(self, tile_id: str, rotation: int = 0) -> TilePicture:
        """Paint a fragment for `Document.tile`. Each rotation is painted anew, so that the art stands upright."""
        key = tile_id, self.grid.turns_of_degrees(rotation)
        if key not in self._tiles:
            self._tiles[key] = self._painted(self.designs[tile_id], key[1])
        return self._tiles[key]

    def spots(self, tile_id: str, rotation: int) -> dict[str, SpotInfo]:
        """Describe the segments of a turned tile, by the names that moves give them."""
        design, turns = self.designs[tile_id], self.grid.turns_of_degrees(rotation)
        plan = self._plan(design)
        return {
            segment.spots[turns]: {
                "kind": segment.kind,
                "point": list(_standing(segment, plan, turns)),
                "shape": segment.shape.value,
                "path": path_data(plan.space.outlines.of[segment].path, turns),
            }
            for segment in reversed(design.segments)
        }

    def figure(self, kind: str, owner: int | None, on: str | None = None, state: NamedState | None = None) -> str:
        """Paint a fragment around 0,0, for `Document.figure`. `on` is the kind of the figure's segment."""
        colour = _UNOWNED if owner is None else _SEATS[owner][0]
        data = PainterFigure(kind=kind, owner=owner, colour=colour, on=on, state=state or {})
        svg = self.painters.paint(f"figure {kind}", data)
        if svg is None:
            svg = plain_art.figure(colour, self.figure_kinds.index(kind) + 1)
        return svg if owner is None else svg + _seat_number(owner, 12)

    def _plan(self, design: DrawnDesign) -> _Plan:
        if design.id not in self._plans:
            space, marks = FreeSpace(Outlines(design)), []
            owners = [*((segment, segment.facts) for segment in design.segments), (None, design.facts)]
            for owner, name, value in ((owner, *fact) for owner, facts in owners for fact in facts.items()):
                svg = self.painters.paint(f"fact {name}", PainterFact(name=name, value=value), tile=design.id)
                if svg != "":
                    marks.append((svg or plain_art.fact(name, value), space.place_for_mark(owner)))
            self._plans[design.id] = _Plan(space, marks, {s: space.scenery(s) for s in design.segments})
        return self._plans[design.id]

    def _painted(self, design: DrawnDesign, turns: int) -> TilePicture:
        plan = self._plan(design)
        # What a variant adds lies beneath the game's own lines, which bridge it.
        order = sorted(
            design.segments, key=lambda segment: (_PAINTING_ORDER.index(segment.shape), -segment.kind_number)
        )
        segments = [_segment_data(segment, plan, turns) for segment in order]
        tile: PainterTile = {
            "id": design.id,
            "name": design.name,
            "rotation": self.grid.degrees(turns),
            "facts": design.facts,
            "effects": list(design.effects),
            "segments": segments,
        }

        def layer(plain: str, part: str, *data: PainterSegment) -> str:
            svg = self.painters.paint(part, *data, tile, tile=design.id)
            return plain if svg is None else svg

        layers = [layer(plain_art.GROUND, "ground")]
        for segment, data in zip(order, segments, strict=True):
            layers.append(
                layer(plain_art.segment(data, segment.shape, segment.kind_number), f"segment {segment.kind}", data)
            )
        layers.append(layer(plain_art.face(tile), "face"))
        layers += [moved(svg, *turned(point, turns)) for svg, point in plan.marks]
        spots = {s.spots[turns]: _standing(s, plan, turns) for s in reversed(design.segments)}
        return TilePicture("".join(layers) + _SEAM, spots)


def _rounded(point: Point, turns: int) -> tuple[int, int]:
    x, y = turned(point, turns)
    return round(x), round(y)


def _standing(segment: DrawnSegment, plan: _Plan, turns: int) -> tuple[int, int]:
    """Return where a figure stands. That is in front of a segment inside the tile, so as not to hide it."""
    x, y = _rounded(plan.space.stands[segment], turns)
    return (x + 11, y + 9) if segment.shape is SegmentShape.INSIDE else (x, y)


def _segment_data(segment: DrawnSegment, plan: _Plan, turns: int) -> PainterSegment:
    outline = plan.space.outlines.of[segment]
    along = points_along(outline.path if segment.shape is SegmentShape.LINE else outline.edge)
    room = [[*_rounded(point, turns), round(clearance)] for point, clearance in plan.scenery[segment]]
    return {
        "kind": segment.kind,
        "ports": segment.ports[turns],
        "facts": segment.facts,
        "point": list(_rounded(plan.space.stands[segment], turns)),
        "path": path_data(outline.path, turns),
        "edge": path_data(outline.edge, turns),
        "along": [list(_rounded(point, turns)) for point in along],
        "meets": outline.meets,
        "room": sorted(room, key=lambda place: (place[1], place[0])),
    }


def _seat_number(player: int, size: float) -> str:
    return text(str(player + 1), 0, 0.36 * size, size, "middle", INK if _SEATS[player][1] else "#fff", bold=True)


def seat_badge(player: int) -> str:
    """Draw a disc around 0,0 with the seat's colour and number."""
    return f'<circle r="12" fill="{_SEATS[player][0]}" stroke="{INK}"/>{_seat_number(player, 15)}'


@functools.lru_cache(maxsize=4)
def art_of(runtime: Runtime) -> Art:
    return Art(runtime)


def picture_of_tile(runtime: Runtime, tile_id: str, rotation: int = 0) -> TilePicture:
    """Draw one design as a document of its own."""
    art = art_of(runtime)
    if tile_id not in art.designs:
        raise UsageError(f"These rules have no tile `{tile_id}`.{suggestion(tile_id, art.designs)}")
    document, tile = art.document(), art.tile(tile_id, rotation)
    return tile._replace(svg=document.finished(Box(document.tile(tile.svg), TILE, TILE), tile_id, margin=0))
