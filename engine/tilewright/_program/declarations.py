"""What the rules declare for the world outside a game: parameters, plugins' functions, and sheets of positions."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tilewright._errors import Place
from tilewright._program.sources import Origin
from tilewright._program.types import Type

# In a `sheet of positions`, this word stands in place of a column for a line that applies to every row.
EVERY_ROW = "row"
# A hole in such a line is `{column}`, or `{column or value}` with a value to use when the cell is empty.
HOLE = re.compile(r"\{(\w+)(?: or ([\w-]+))?\}")


@dataclass(frozen=True, slots=True)
class Parameter:
    """A setting of a game or variant. Its values are given as a user would write them."""

    module: str
    name: str
    default: str
    value: str
    description: str
    is_file: bool


@dataclass(frozen=True, slots=True)
class HostFunction:
    """A plugin's Python function, as the rules declare it."""

    origin: Origin
    parameters: tuple[Type, ...]
    gives: Type


@dataclass(frozen=True, slots=True)
class PositionLine:
    """A line of a `sheet of positions`, which turns a row of a sheet into a setup move."""

    column: str  # The line applies to the rows that have something in this column. It may be EVERY_ROW.
    words: tuple[str, ...]  # If there are any, the line applies only to rows with one of them in that column.
    template: str  # This is the move, with holes for the row's cells.
    place: Place
