"""Any rules as a PettingZoo environment or an OpenSpiel game: `pettingzoo.env` and `openspiel.load`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["openspiel", "pettingzoo"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
