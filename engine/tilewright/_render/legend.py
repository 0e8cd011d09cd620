"""Draws the legend. It names the kinds that no plugin paints, as their plain look does not explain itself."""

from __future__ import annotations

from tilewright._render import plain_art
from tilewright._render.art import Art
from tilewright._render.geometry.designs import SegmentShape
from tilewright._render.painter_types import PainterSegment
from tilewright._render.svg import FAINT_INK, Box, Document, clipped, in_rows, line_of_text, moved

_SIZE = 36
_BLANK = PainterSegment(kind="", ports=[], facts={}, point=[], path="", edge="", along=[], meets=None, room=[])
_COURSE: PainterSegment = {**_BLANK, "path": "M0 50H100", "along": [[100, 50]], "ports": ["E", "W"]}
_AREA: PainterSegment = {**_BLANK, "path": "M0 0H100V100H0Z", "room": [[42, 41, 0], [58, 50, 0], [43, 59, 0]]}


def legend(art: Art, document: Document, width: float) -> Box:
    kinds = {
        s.kind: s for design in art.designs.values() for s in design.segments if s.shape is not SegmentShape.INSIDE
    }
    samples = []
    for kind, segment in sorted(kinds.items()):
        if not art.painters.has(f"segment {kind}"):
            svg = plain_art.segment(
                _COURSE if segment.shape is SegmentShape.LINE else _AREA, segment.shape, segment.kind_number
            )
            middle = moved(plain_art.GROUND + svg, -90, -90, 2.8)  # The pattern is shown as large as on a tile.
            samples.append((kind, document.tile(middle, size=_SIZE)))
    for kind in art.figure_kinds:
        if not art.painters.has(f"figure {kind}"):
            samples.append((kind, document.figure(art.figure(kind, None), _SIZE / 2, _SIZE / 2)))
    return in_rows((_labelled(kind, svg) for kind, svg in samples), width)


def _labelled(kind: str, sample: str) -> Box:
    label = line_of_text(clipped(kind, 12, 200), 12, FAINT_INK)
    return Box(sample + moved(label.svg, _SIZE + 5, 10), _SIZE + 5 + label.width, _SIZE)
