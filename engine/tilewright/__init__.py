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
    from tilewright._data.events import Event
    from tilewright._data.ledger import LedgerEntry, Term
    from tilewright._data.moves import MoveArgument, MoveOption
    from tilewright._data.places import GamePlace
    from tilewright._data.records import Record, TotalsRecord
    from tilewright._data.results import ScoreError, ScoreResult, Standing
    from tilewright._data.views import View
    from tilewright._lab.api import compare, simulate, sweep
    from tilewright._lab.reports.results import CompareResult, SimulateResult, SweepResult
    from tilewright._lab.result_types import CompareData, SimulateData, SweepData
    from tilewright._plugins import hookimpl
    from tilewright._render.painter_types import PainterFact, PainterFigure, PainterSegment, PainterTile
    from tilewright._runtime.notation import Move
    from tilewright._scoring.api import ScoreResults, score, score_files

__version__ = VERSION
__all__ = [
    "CompareData",
    "CompareResult",
    "Event",
    "Game",
    "GamePlace",
    "IllegalMove",
    "LedgerEntry",
    "Move",
    "MoveArgument",
    "MoveOption",
    "PainterFact",
    "PainterFigure",
    "PainterSegment",
    "PainterTile",
    "Record",
    "RecordError",
    "Refusal",
    "Rules",
    "RulesError",
    "ScoreError",
    "ScoreResult",
    "ScoreResults",
    "SimulateData",
    "SimulateResult",
    "Standing",
    "SweepData",
    "SweepResult",
    "Term",
    "TilewrightError",
    "TotalsRecord",
    "View",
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

# Each of these names is imported from its module on first use, so that the command starts quickly.
_LAZY = {
    "CompareData": "_lab.result_types",
    "CompareResult": "_lab.reports.results",
    "Event": "_data.events",
    "Game": "_api.game",
    "GamePlace": "_data.places",
    "LedgerEntry": "_data.ledger",
    "Move": "_runtime.notation",
    "MoveArgument": "_data.moves",
    "MoveOption": "_data.moves",
    "PainterFact": "_render.painter_types",
    "PainterFigure": "_render.painter_types",
    "PainterSegment": "_render.painter_types",
    "PainterTile": "_render.painter_types",
    "Record": "_data.records",
    "Rules": "_api.rules",
    "ScoreError": "_data.results",
    "ScoreResult": "_data.results",
    "ScoreResults": "_scoring.api",
    "SimulateData": "_lab.result_types",
    "SimulateResult": "_lab.reports.results",
    "Standing": "_data.results",
    "SweepData": "_lab.result_types",
    "SweepResult": "_lab.reports.results",
    "Term": "_data.ledger",
    "TotalsRecord": "_data.records",
    "View": "_data.views",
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
