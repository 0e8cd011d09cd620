"""Writes SVG: escaped text, boxes that can be arranged, and a document that defines each shape once."""

from __future__ import annotations

import hashlib
import html
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

INK, FAINT_INK, PAPER, CARD, RULE = "#2b2620", "#6b6252", "#f4eee0", "#fffcf4", "#d6cbb2"
TILE = 100  # This is the width and the height of a tile.
GAP = 14
_FONTS = "Helvetica,Arial,'Liberation Sans','DejaVu Sans','Noto Sans',sans-serif"


def printable(text: str) -> str:
    """Replace control characters and lone surrogates, which XML cannot hold even when they are escaped."""
    return "".join(c if c.isprintable() or c == "\u200d" else " " if c.isspace() else "\ufffd" for c in text)


def escaped(text: str) -> str:
    return html.escape(printable(text))


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def text_width(text: str, size: float) -> float:
    """Guess the width generously, as the reader's font is not known."""
    return size * sum(1.05 if c in "WM@" or unicodedata.east_asian_width(c) in "WF" else 0.62 for c in text)


def clipped(text: str, size: float, width: float) -> str:
    if text_width(text, size) <= width:
        return text
    text = text[: int(2 * width / size)]
    while text and text_width(text + "\u2026", size) > width:
        text = text[:-1]
    return text + "\u2026"


def text(words: str, x: float, y: float, size: float, anchor: str = "", fill: str = INK, bold: bool = False) -> str:
    style = (f' text-anchor="{anchor}"' if anchor else "") + (' font-weight="bold"' if bold else "")
    place = f'x="{number(x)}" y="{number(y)}"'
    return f'<text {place} font-size="{number(size)}" fill="{fill}"{style}>{escaped(words)}</text>'


def moved(svg: str, x: float, y: float, scale: float = 1) -> str:
    if not svg or (x, y, scale) == (0, 0, 1):
        return svg
    return f'<g transform="translate({number(x)} {number(y)}){f" scale({scale})" if scale != 1 else ""}">{svg}</g>'


class Box(NamedTuple):
    """A part of a picture, with its top left corner at 0,0."""

    svg: str = ""
    width: float = 0
    height: float = 0


def line_of_text(words: str, size: float, fill: str = INK, bold: bool = False) -> Box:
    width = text_width(words, size) * (1.1 if bold else 1)
    return Box(text(words, 0, size, size, fill=fill, bold=bold), width, 1.3 * size)


def in_rows(boxes: Iterable[Box], width: float, gap: float = GAP) -> Box:
    """Arrange boxes from left to right, in as many rows as the width requires. Empty boxes take no room."""
    parts: list[str] = []
    x = y = right = bottom = 0.0
    for box in boxes:
        if not box.svg:
            continue
        if x and x + box.width > width:
            x, y = 0, bottom + gap
        parts.append(moved(box.svg, x, y))
        right, bottom = max(right, x + box.width), max(bottom, y + box.height)
        x += box.width + gap
    return Box("".join(parts), right, bottom)


def in_column(boxes: Iterable[Box], gap: float = GAP) -> Box:
    return in_rows(boxes, 0, gap)


class Document:
    """An SVG file in the making. Ids are digests of what they name, so that pictures on one page never clash."""

    def __init__(self, shared: str) -> None:
        self.shared = shared
        self.definitions: dict[str, str] = {}

    def _defined(self, tag: str, svg: str, attributes: str = "") -> str:
        name = "tw" + hashlib.blake2s((tag + svg).encode(), digest_size=6).hexdigest()
        self.definitions[name] = f'<{tag} id="{name}"{attributes}>{svg}</{tag}>'
        return name

    def tile(self, svg: str, x: float = 0, y: float = 0, size: float = TILE) -> str:
        name = self._defined("symbol", svg, f' viewBox="0 0 {TILE} {TILE}"')
        return f'<use href="#{name}" x="{number(x)}" y="{number(y)}" width="{size}" height="{size}"/>'

    def figure(self, svg: str, x: float, y: float) -> str:
        return f'<use href="#{self._defined("g", svg)}" x="{number(x)}" y="{number(y)}"/>'

    def finished(self, content: Box, title: str, margin: int = 18, paper: bool = True) -> str:
        width, height = round(content.width) + 2 * margin, round(content.height) + 2 * margin
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}" stroke-linejoin="round">'
            f"<title>{escaped(title)}</title>\n<defs>{self.shared}\n"
            + "\n".join(self.definitions.values())
            + f'</defs>\n<rect width="{width}" height="{height}" fill="{PAPER if paper else "none"}"/>\n'
            f"{moved(content.svg, margin, margin)}</svg>\n"
        )
