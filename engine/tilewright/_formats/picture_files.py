"""Writes a picture in the format that its file's name asks for."""

from __future__ import annotations

from pathlib import Path

from tilewright._formats.files import replacing
from tilewright._pictures.png import has_font, png_of

PICTURE_SUFFIXES = (".svg", ".png")


def write_picture(svg: str, path: Path) -> str | None:
    """Gives a warning, if there is cause for one."""
    is_png = path.suffix.lower() == ".png"
    data = png_of(svg) if is_png else svg.encode()
    with replacing(path) as draft:
        draft.write_bytes(data)
    if is_png and not has_font():
        return "No font was found, so the picture has no text. Install one such as DejaVu Sans, or write .svg."
    return None
