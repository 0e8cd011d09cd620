"""A rules language and engine for tile-laying games and their house rules.

The names in `__all__` are the public interface; everything else in the package is private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from tilewright._errors import IllegalMove, RecordError, Refusal, RulesError, TilewrightError
from tilewright._version import VERSION

if TYPE_CHECKING:
    from tilewright._api.game import Game
    from tilewright._api.records import replay
    from tilewright._api.rules import Rules, load
    from tilewright._common.text import decode
    from tilewright._lab.api import compare, simulate, sweep
    from tilewright._lab.reports.results import CompareResult, SimulateResult, SweepResult
    from tilewright._plugins import hookimpl
    from tilewright._runtime.notation import Move
    from tilewright._scoring.api import ScoreResults, score, score_files
    from tilewright._scoring.results import ScoreResult
    from tilewright._scoring.standings import Standing

__version__ = VERSION
__all__ = [
    "CompareResult",
    "Game",
    "IllegalMove",
    "Move",
    "RecordError",
    "Refusal",
    "Rules",
    "RulesError",
    "ScoreResult",
    "ScoreResults",
    "SimulateResult",
    "Standing",
    "SweepResult",
    "TilewrightError",
    "compare",
    "decode",
    "hookimpl",
    "load",
    "replay",
    "score",
    "score_files",
    "simulate",
    "sweep",
]

_LAZY = {
    "CompareResult": "_lab.reports.results",
    "Game": "_api.game",
    "Move": "_runtime.notation",
    "Rules": "_api.rules",
    "ScoreResult": "_scoring.results",
    "ScoreResults": "_scoring.api",
    "SimulateResult": "_lab.reports.results",
    "Standing": "_scoring.standings",
    "SweepResult": "_lab.reports.results",
    "compare": "_lab.api",
    "decode": "_common.text",
    "hookimpl": "_plugins",
    "load": "_api.rules",
    "replay": "_api.records",
    "score": "_scoring.api",
    "score_files": "_scoring.api",
    "simulate": "_lab.api",
    "sweep": "_lab.api",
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
