"""Gives a picture in the format that its file's name asks for."""

from __future__ import annotations

import logging

from tilewright._render.png import has_font, png_of

PICTURE_SUFFIXES = (".svg", ".png")
_log = logging.getLogger("tilewright")


def picture_bytes(svg: str, suffix: str) -> bytes:
    if suffix != ".png":
        return svg.encode()
    data = png_of(svg)
    if not has_font():
        advice = "Install one such as DejaVu Sans, or write .svg."
        _log.warning(f"warning: No font was found, so the picture has no text. {advice}")
    return data
