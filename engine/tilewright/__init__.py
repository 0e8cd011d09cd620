"""A rules language and engine for tile-laying games and their house rules.

The names in `__all__` are the public interface; everything else in the package is private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from tilewright._errors import IllegalMove, RecordError, Refusal, RulesError, TilewrightError
from tilewright._version import VERSION

if TYPE_CHECKING:
    from tilewright._host import hookimpl
    from tilewright._play.game import Game
    from tilewright._play.notation import Move
    from tilewright._play.records import replay, score
    from tilewright._play.rules import Rules, load
    from tilewright._text import decode

__version__ = VERSION
__all__ = [
    "Game",
    "IllegalMove",
    "Move",
    "RecordError",
    "Refusal",
    "Rules",
    "RulesError",
    "TilewrightError",
    "decode",
    "hookimpl",
    "load",
    "replay",
    "score",
]

_LAZY = {
    "Game": "_play.game",
    "Move": "_play.notation",
    "Rules": "_play.rules",
    "decode": "_text",
    "hookimpl": "_host",
    "load": "_play.rules",
    "replay": "_play.records",
    "score": "_play.records",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "adapters":
            return import_module("tilewright.adapters")
        if name not in _LAZY:
            raise AttributeError(f"module 'tilewright' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"tilewright.{_LAZY[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
