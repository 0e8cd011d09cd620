"""Asks the plugins for art, and checks that what they give is well-formed SVG."""

from __future__ import annotations

import copy
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from xml.parsers import expat

from tilewright._errors import TilewrightError, listing, shortened
from tilewright._plugins import catalogue
from tilewright._render.painter_types import PainterFact, PainterFigure, PainterSegment, PainterTile

_Data = PainterFact | PainterFigure | PainterSegment | PainterTile
_PART = re.compile(r"defs|ground|face|(segment|fact|figure) \w+")
_PARTS = "`defs`, `ground`, `face`, `segment KIND`, `fact NAME` and `figure KIND`"


class PainterError(TilewrightError):
    """A plugin's painter failed."""


class Painters:
    """The art that plugins offer for one game, by the part of a picture and then by plugin."""

    def __init__(self, game: str) -> None:
        self.offers: defaultdict[str, dict[str, str | Callable[..., str | None]]] = defaultdict(dict)
        for plugin, hook in catalogue().painters.items():
            with _blaming(plugin, f"to offer its art for {game}"):
                for part, art in (item for offered in hook(game=game) for item in offered.items()):
                    if not _PART.fullmatch(part):
                        raise ValueError(f"a picture has no part `{part}`; there are {_PARTS}")
                    self.offers[part][plugin] = art
        self.defs = "".join(self._painted(plugin, "defs", (), "") or "" for plugin in self.offers["defs"])

    def has(self, part: str) -> bool:
        return bool(self.offers[part])

    def paint(self, part: str, *data: _Data, tile: str = "") -> str | None:
        """Return the SVG for a part, or None if no plugin has art for it. `tile` is named in error messages."""
        plugins = list(self.offers[part])
        if len(plugins) > 1:
            raise PainterError(f"The plugins {listing(plugins)} each paint `{part}`. Uninstall one.")
        return self._painted(plugins[0], part, data, f" of the tile {tile}" if tile else "") if plugins else None

    def _painted(self, plugin: str, part: str, data: tuple[_Data, ...], where: str) -> str | None:
        art = self.offers[part][plugin]
        with _blaming(plugin, f"to paint `{part}`{where}"):
            svg = art(*copy.deepcopy(data)) if callable(art) else art
            if not isinstance(svg, str | None):
                raise TypeError(f"it gave {shortened(repr(svg), 40)}, not SVG text or None")
            try:
                expat.ParserCreate(namespace_separator=" ").Parse(f"<g>{svg or ''}</g>", True)
            except expat.ExpatError as error:
                raise ValueError(f"its SVG is not well-formed XML: {error}") from None
            return svg


@contextmanager
def _blaming(plugin: str, task: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A plugin's code may raise anything.
        cause = f"{type(error).__name__}: {error}"
        raise PainterError(f"The plugin `{plugin}` failed {task} ({cause}). Mend or uninstall it.") from error
