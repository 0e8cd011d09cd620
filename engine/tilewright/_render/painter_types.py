"""The data that a plugin's painters are given. Points are `[x, y]` on a tile that runs from 0,0 to 100,100."""

from __future__ import annotations

from typing import TypedDict

from tilewright._data.views import NamedState
from tilewright._program import ShownValue


class PainterSegment(TypedDict):
    """A segment of a tile that has been turned already."""

    kind: str
    ports: list[str]  # These are the sides or half sides that it reaches.
    facts: dict[str, ShownValue]  # Facts that have their default value are left out.
    point: list[int]  # A figure stands here. For a segment inside its tile, this is its centre.
    path: str  # This is SVG path data for the course of a thin segment, or for the outline of an area.
    edge: str  # This is SVG path data for the parts of that outline that cross the tile.
    along: list[list[int]]  # These points follow the course or the edge at short steps.
    meets: str | None  # For a thin segment with one side, this is the kind of segment at its other end.
    room: list[list[int]]  # These are the free places in an area, each as `[x, y, radius]`, from north to south.


class PainterTile(TypedDict):
    """A tile in one rotation."""

    id: str
    name: str  # It may be empty.
    rotation: int  # This is in degrees, clockwise.
    facts: dict[str, ShownValue]  # Facts that are 0, no, none or empty are left out.
    effects: list[str]
    segments: list[PainterSegment]  # They are in the order in which they are painted.


class PainterFact(TypedDict):
    """Something that is printed on a tile or on a segment."""

    name: str
    value: ShownValue


class PainterFigure(TypedDict):
    """A figure. Its `kind`, `owner` and `state` are as in a view."""

    kind: str
    owner: int | None
    colour: str
    on: str | None  # This is the kind of the segment that it stands on.
    state: NamedState
