"""Paints whatever no plugin paints. Kinds differ in pattern or shape as well as in colour."""

from __future__ import annotations

import math

from tilewright._program import ShownValue
from tilewright._render.geometry.designs import SegmentShape
from tilewright._render.painter_types import PainterSegment, PainterTile
from tilewright._render.svg import CARD, INK, clipped, moved, number, text, text_width

GROUND = '<rect width="100" height="100" fill="#dfe3b8"/>'
BACK = (
    '<rect width="100" height="100" rx="5" fill="#7d6b55"/>'
    '<g fill="none" stroke="#cdbb9b" stroke-width="2"><rect x="7" y="7" width="86" height="86" rx="3"/>'
    '<path d="M50 9 91 50 50 91 9 50Z"/></g>'
)
_HUES = (  # Each hue has a light and a dark shade.
    ("#9fcbe8", "#2f6690"),
    ("#e8c08a", "#8a5a22"),
    ("#b5d38f", "#4c7230"),
    ("#d9b3d6", "#7a4577"),
    ("#f0a99a", "#9c3d2c"),
    ("#9fd8c8", "#2b7563"),
    ("#cfcac0", "#57524a"),
)
_DASHES = ("9 5", "0.1 6", "100 0", "12 5 0.1 5", "3 5")
_MOTIFS = ("m-4 0q2-4 4 0t4 0", "m-3 0h6m-3-3v6", "m-3 2 3-5 3 5", "m-2-2h4v4h-4z", "m-3 3 6-6", "m-3-2h6m-6 4h6")
_PAWN = "M-10 13Q-10 3-6-3A7.5 7.5 0 1 1 6-3Q10 3 10 13Z"


def segment(data: PainterSegment, shape: SegmentShape, kind_number: int) -> str:
    index = kind_number - 1
    light, dark = _HUES[index % len(_HUES)]
    path = data["path"]
    if shape is SegmentShape.LINE:
        course = (
            f'<path d="{path}" stroke="{dark}" stroke-width="13"/><path d="{path}" stroke="{light}" stroke-width="10"/>'
        )
        dashes = f'stroke-width="2" stroke-linecap="round" stroke-dasharray="{_DASHES[index % len(_DASHES)]}"'
        x, y = data["along"][-1]
        end = f'<circle cx="{x}" cy="{y}" r="10" fill="{light}" stroke="{dark}" stroke-width="2"/>'
        return (
            f'<g fill="none">{course}<path d="{path}" stroke="{dark}" {dashes}/>{end * (len(data["ports"]) == 1)}</g>'
        )
    if shape is SegmentShape.INSIDE:
        plate = f'<path d="{_polygon(5 + index % 4, 19)}" fill="{light}" stroke="{dark}" stroke-width="2"/>'
        return moved(plate + text(clipped(data["kind"], 8, 33), 0, 3, 8, "middle"), *data["point"])
    motifs = "".join(f"M{x} {y}{_MOTIFS[index % len(_MOTIFS)]}" for x, y, _ in data["room"])
    pattern = f'<path d="{motifs}" fill="none" stroke="{dark}" opacity=".55"/>' if motifs else ""
    edge_width = 3.5 if shape is SegmentShape.WIDE else 1.5
    edge = f'<path d="{data["edge"]}" fill="none" stroke="{dark}" stroke-width="{edge_width}"/>'
    return (
        pattern
        if shape is SegmentShape.FILLER
        else f'<path d="{path}" fill="{light}"/>{pattern}{edge * bool(data["edge"])}'
    )


def face(tile: PainterTile) -> str:
    return text(clipped(tile["name"] or tile["id"], 8, 40), 3, 10, 8)


def in_words(value: ShownValue, joint: str = "+") -> str:
    return joint.join(in_words(item, "/") for item in value) if isinstance(value, list) else str(value)


def fact(name: str, value: ShownValue) -> str:
    lines = [clipped(line, 7, 38) for line in ([name] if value is True else [name, in_words(value)])]
    width, height = max(text_width(line, 7) for line in lines) + 4, 8 * len(lines) + 4
    box = f'x="{number(-width / 2)}" y="{-height // 2}" width="{number(width)}" height="{height}"'
    words = (text(line, 0, 8 * row + 8.5 - height / 2, 7, "middle") for row, line in enumerate(lines))
    return f'<rect {box} rx="3" fill="{CARD}" stroke="{INK}" stroke-width=".6"/>{"".join(words)}'


def figure(colour: str, kind_number: int) -> str:
    shape = _PAWN if kind_number == 1 else _polygon(3 + (kind_number - 1) % 5, 15 if kind_number % 5 == 1 else 13)
    halo = f'<path d="{shape}" fill="none" stroke="#fff" stroke-width="4.5"/>'
    return f'{halo}<path d="{shape}" fill="{colour}" stroke="{INK}" stroke-width="1.3"/>'


def _polygon(corners: int, radius: float) -> str:
    angles = (math.tau * corner / corners for corner in range(corners))
    return "M" + " ".join(f"{number(radius * math.sin(a))} {number(-radius * math.cos(a))}" for a in angles) + "Z"
