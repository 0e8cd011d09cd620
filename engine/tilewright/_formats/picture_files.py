"""Writes a picture in the format that its file's name asks for."""

from __future__ import annotations

from tilewright._formats.outputs import Output
from tilewright._pictures.png import has_font, png_of

PICTURE_SUFFIXES = (".svg", ".png")


def write_picture(svg: str, output: Output) -> str | None:
    """Gives a warning, if there is cause for one."""
    is_png = output.path.suffix.lower() == ".png"
    output.write(png_of(svg) if is_png else svg.encode())
    if is_png and not has_font():
        return "No font was found, so the picture has no text. Install one such as DejaVu Sans, or write .svg."
    return None
