"""Turns the pictures into PNG, with resvg."""

from __future__ import annotations

import re

from tilewright._common.extras import require_extra
from tilewright._errors import UsageError
from tilewright._render.svg import Box, Document, line_of_text

_ZOOM = 2
_LONGEST_SIDE = 4096  # This is in pixels.


def png_of(svg: str) -> bytes:
    require_extra("png", "PNG, unlike SVG,", "resvg_py")
    from resvg_py import svg_to_bytes

    width, height = (int(length) for length in re.findall(r'(?:width|height)="(\d+)"', svg)[:2])
    zoom = min(_ZOOM, _LONGEST_SIDE / max(width, height))
    try:
        return bytes(svg_to_bytes(svg_string=svg, zoom=zoom))
    except ValueError as error:
        raise UsageError(f"This picture cannot be made into a PNG ({error}). Write .svg.") from None


def has_font() -> bool:
    """Tell whether resvg finds a font. Without one, it leaves all text out and says nothing."""
    letter = line_of_text("A", 12)
    return png_of(Document("").finished(letter, "")) != png_of(Document("").finished(Box("", *letter[1:]), ""))
