"""A fact is a constant that tiles, segments, figures or kinds show."""

from __future__ import annotations

from dataclasses import dataclass, field

from tilewright._errors import Place
from tilewright._program import FactValue
from tilewright._program.types import Type


@dataclass(slots=True, eq=False)
class Fact:
    """One field of an `each ... shows` line."""

    name: str
    type: Type
    owner: Type
    default: FactValue
    table: str  # The code reads the values from the table of this name.
    module: str
    place: Place
    # These are the values for figures and kinds, by their number. Designs and segments carry their own.
    values: dict[int, FactValue] = field(default_factory=dict)
