"""What compiling gives: plain data, which is all that the rest of the engine knows of the rules."""

from tilewright._program.actions import Action, Ask, Form
from tilewright._program.declarations import EVERY_ROW, HOLE, HostFunction, Parameter, PositionLine
from tilewright._program.designs import Design, FactValue, PrintedFact, PrintedSegment, ShownValue, Terrain
from tilewright._program.grid import Grid
from tilewright._program.layout import Variable, Zone, index_mask
from tilewright._program.program import Code, Program, Purpose
from tilewright._program.sources import Location, Note, Origin, RuleCounter

__all__ = [
    "EVERY_ROW",
    "HOLE",
    "Action",
    "Ask",
    "Code",
    "Design",
    "FactValue",
    "Form",
    "Grid",
    "HostFunction",
    "Location",
    "Note",
    "Origin",
    "Parameter",
    "PositionLine",
    "PrintedFact",
    "PrintedSegment",
    "Program",
    "Purpose",
    "RuleCounter",
    "ShownValue",
    "Terrain",
    "Variable",
    "Zone",
    "index_mask",
]
