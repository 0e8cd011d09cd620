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
    from tilewright._data.annotations import JsonValue
    from tilewright._data.events import CounterEvent, EndEvent, Event, FigureEvent, MoveEvent, ScoreEvent, TilesEvent
    from tilewright._data.ledger import LedgerEntry, Term
    from tilewright._data.moves import (
        CellArgument,
        MoveArgument,
        MoveOption,
        NameArgument,
        NumberArgument,
        SegmentArgument,
        TileArgument,
        TruthArgument,
    )
    from tilewright._data.places import GamePlace
    from tilewright._data.records import Record, TotalsRecord
    from tilewright._data.results import GameStanding, Outcome, Row, ScoreError, ScoreResult, SourceLine, Standing
    from tilewright._data.views import BoardView, FigureView, LaidTile, NamedState, View, ZoneView
    from tilewright._lab.api import compare, simulate, sweep
    from tilewright._lab.reports.results import CompareResult, SimulateResult, SweepResult
    from tilewright._lab.result_types import (
        CompareData,
        DifferenceRow,
        MeanRow,
        SideData,
        SideFindings,
        SimulateData,
        SweepData,
        TileRow,
        UsageRow,
    )
    from tilewright._plugins import hookimpl
    from tilewright._render.painter_types import PainterFact, PainterFigure, PainterSegment, PainterTile
    from tilewright._runtime.notation import Move
    from tilewright._scoring.api import ScoreResults, score, score_files

__version__ = VERSION
__all__ = [
    "BoardView",
    "CellArgument",
    "CompareData",
    "CompareResult",
    "CounterEvent",
    "DifferenceRow",
    "EndEvent",
    "Event",
    "FigureEvent",
    "FigureView",
    "Game",
    "GamePlace",
    "GameStanding",
    "IllegalMove",
    "JsonValue",
    "LaidTile",
    "LedgerEntry",
    "MeanRow",
    "Move",
    "MoveArgument",
    "MoveEvent",
    "MoveOption",
    "NameArgument",
    "NamedState",
    "NumberArgument",
    "Outcome",
    "PainterFact",
    "PainterFigure",
    "PainterSegment",
    "PainterTile",
    "Record",
    "RecordError",
    "Refusal",
    "Row",
    "Rules",
    "RulesError",
    "ScoreError",
    "ScoreEvent",
    "ScoreResult",
    "ScoreResults",
    "SegmentArgument",
    "SideData",
    "SideFindings",
    "SimulateData",
    "SimulateResult",
    "SourceLine",
    "Standing",
    "SweepData",
    "SweepResult",
    "Term",
    "TileArgument",
    "TileRow",
    "TilesEvent",
    "TilewrightError",
    "TotalsRecord",
    "TruthArgument",
    "UsageRow",
    "View",
    "ZoneView",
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
_LAZY_NAMES = {
    "_api.game": ["Game"],
    "_api.records": ["replay"],
    "_api.rules": ["Rules", "load"],
    "_common.text": ["decode"],
    "_data.annotations": ["JsonValue"],
    "_data.events": ["CounterEvent", "EndEvent", "Event", "FigureEvent", "MoveEvent", "ScoreEvent", "TilesEvent"],
    "_data.ledger": ["LedgerEntry", "Term"],
    "_data.moves": [
        "CellArgument",
        "MoveArgument",
        "MoveOption",
        "NameArgument",
        "NumberArgument",
        "SegmentArgument",
        "TileArgument",
        "TruthArgument",
    ],
    "_data.places": ["GamePlace"],
    "_data.records": ["Record", "TotalsRecord"],
    "_data.results": ["GameStanding", "Outcome", "Row", "ScoreError", "ScoreResult", "SourceLine", "Standing"],
    "_data.views": ["BoardView", "FigureView", "LaidTile", "NamedState", "View", "ZoneView"],
    "_lab.api": ["compare", "simulate", "sweep"],
    "_lab.reports.results": ["CompareResult", "SimulateResult", "SweepResult"],
    "_lab.result_types": [
        "CompareData",
        "DifferenceRow",
        "MeanRow",
        "SideData",
        "SideFindings",
        "SimulateData",
        "SweepData",
        "TileRow",
        "UsageRow",
    ],
    "_plugins": ["hookimpl"],
    "_render.painter_types": ["PainterFact", "PainterFigure", "PainterSegment", "PainterTile"],
    "_runtime.notation": ["Move"],
    "_scoring.api": ["ScoreResults", "score", "score_files"],
}
_MODULE_OF = {name: module for module, names in _LAZY_NAMES.items() for name in names}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "adapters":
            return import_module("tilewright.adapters")
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'tilewright' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"tilewright.{_MODULE_OF[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
