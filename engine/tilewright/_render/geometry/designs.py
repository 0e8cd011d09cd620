"""A game's designs in the terms in which they are drawn."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from tilewright._program import PrintedSegment, Program, ShownValue
from tilewright._render.svg import printable


class SegmentShape(Enum):
    """How a segment lies on its tile. Segments are painted in this order."""

    FILLER = "filler"  # It covers what the others leave, as open land does.
    PATCH = "patch"  # It is any other area that reaches half sides.
    LINE = "line"  # It runs from the middles of sides, as a path does.
    WIDE = "wide"  # It takes whole sides, as a wood does.
    INSIDE = "inside"  # It reaches no edge, as a hut does.


@dataclass(frozen=True, slots=True, eq=False)
class DrawnSegment:
    kind: str
    kind_number: int
    shape: SegmentShape
    sides: tuple[int, ...]  # Sides are numbered clockwise from the north.
    halves: tuple[int, ...]  # Half sides are numbered clockwise from NNW. A wide segment has both of each side.
    borders: tuple[int, ...]  # These are indexes into its design's segments.
    facts: dict[str, ShownValue]
    ports: tuple[list[str], ...]  # For each number of turns, these are the ports that it reaches.
    spots: tuple[str, ...]  # For each number of turns, this is its name in a move.


@dataclass(frozen=True, slots=True, eq=False)
class DrawnDesign:
    id: str
    name: str
    count: int
    segments: tuple[DrawnSegment, ...]
    facts: dict[str, ShownValue]
    effects: tuple[str, ...]


def drawn_designs(program: Program) -> dict[str, DrawnDesign]:
    """Return the designs by their ids, with only such text as a picture can hold."""
    return {
        design.id: DrawnDesign(
            design.id,
            printable(design.title),
            design.count,
            tuple(_drawn_segment(program, segment) for segment in design.segments),
            program.shown_facts(design.facts),
            tuple(map(printable, design.effects)),
        )
        for design in program.designs
    }


def _drawn_segment(program: Program, segment: PrintedSegment) -> DrawnSegment:
    grid, terrain = program.grid, segment.terrain
    covered = grid.covered_points(segment.points) if terrain.wide else segment.points
    sides = tuple(side for side, point in enumerate(grid.middle_points) if point in covered)
    halves = tuple(half for half, point in enumerate(grid.half_points) if point in covered)
    if terrain.fills:
        shape = SegmentShape.FILLER
    elif sides:
        shape = SegmentShape.WIDE if terrain.wide else SegmentShape.LINE
    else:
        shape = SegmentShape.PATCH if halves else SegmentShape.INSIDE
    return DrawnSegment(
        terrain.name,
        terrain.number,
        shape,
        sides,
        halves,
        segment.borders,
        program.shown_facts(segment.facts),
        tuple(grid.port_names(segment.points, turns) for turns in range(grid.side_count)),
        tuple(segment.spot(grid, turns) for turns in range(grid.side_count)),
    )
