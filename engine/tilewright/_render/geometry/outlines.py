"""Derives where the segments of a square tile run, from the edges that they reach and from what borders what."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import pairwise

from tilewright._program.grid import SQUARE
from tilewright._render.geometry.curves import (
    CENTRE,
    Curve,
    Point,
    between,
    nearest,
    points_along,
    turned,
    turned_curve,
)
from tilewright._render.geometry.designs import DrawnDesign, DrawnSegment, SegmentShape

INSIDE_RADIUS = 19
_HALVES = len(SQUARE.half_points)
_WHOLE_TILE = [turned_curve(((0, 0), (100, 0)), turns) for turns in range(SQUARE.side_count)]


@dataclass(slots=True)
class Outline:
    path: list[Curve] = field(default_factory=list)  # This is a line's course, or the way around an area.
    edge: list[Curve] = field(default_factory=list)  # These are the parts of that way that cross the tile.
    meets: str | None = None  # This is the kind of segment at which a line ends.
    centre: Point = CENTRE  # Only a segment inside its tile has a centre of its own.


def _rim(halves: int) -> Point:
    """Return the point so many half sides clockwise from the north-west corner."""
    return turned((50 * (halves % 2), 0), halves // 2)


def _middle(side: int, inward: float = 0) -> Point:
    return turned((50, inward), side)


class Outlines:
    """The outlines of one unturned design. `of` holds the outline of each segment."""

    def __init__(self, design: DrawnDesign) -> None:
        self.segments = design.segments
        self.on_half = {half: segment for segment in self.segments for half in segment.halves}
        self.of = {segment: Outline() for segment in self.segments}
        for segment in self.with_shape(SegmentShape.FILLER):
            self.of[segment].path = _WHOLE_TILE
        for segment in self.with_shape(SegmentShape.WIDE, SegmentShape.PATCH):
            self._enclose(segment)
        for segment in self.with_shape(SegmentShape.LINE):
            if len(segment.sides) > 1:
                self.of[segment].path = _through(segment.sides)
        self._place_insides()
        self._end_stubs()

    def with_shape(self, *shapes: SegmentShape) -> list[DrawnSegment]:
        return [segment for segment in self.segments if segment.shape in shapes]

    def _bordering_both(self, first: DrawnSegment | None, second: DrawnSegment | None) -> list[DrawnSegment]:
        """Return the wide segments that border both areas, and so can be what separates them."""
        if first is None or second is None or first is second or SegmentShape.WIDE in (first.shape, second.shape):
            return []
        shared = (self.segments[index] for index in first.borders if index in second.borders)
        return [segment for segment in shared if segment.shape is SegmentShape.WIDE]

    def _enclose(self, segment: DrawnSegment) -> None:
        # Where two areas meet at a corner and yet are apart, an arm of a wide segment reaches in between them.
        arms = [
            corner
            for corner in range(0, _HALVES, 2)
            if self._bordering_both(self.on_half.get((corner - 1) % _HALVES), self.on_half.get(corner))[:1] == [segment]
        ]
        stops = sorted({*segment.halves, *((half + 1) % _HALVES for half in segment.halves), *arms})
        outline = self.of[segment]
        for start, end in pairwise([*stops, stops[0] + _HALVES]):
            if start in segment.halves:
                outline.path.append((_rim(start), _rim(end)))
                continue
            is_wide = segment.shape is SegmentShape.WIDE
            curve = self._wall(segment, start, end, bool(arms)) if is_wide else (_rim(start), CENTRE, _rim(end))
            outline.path.append(curve)
            outline.edge.append(curve)

    def _wall(self, segment: DrawnSegment, start: int, end: int, has_arm: bool) -> Curve:
        """Draw a wall from corner to corner, past the sides that a wide segment does not have."""
        side, skipped = start // 2, (end - start) // 2
        if skipped == 1:
            across = self.on_half.get(start)
            x, y = (
                (20, 62)
                if across and across.shape is SegmentShape.WIDE
                else (26, 41)
                if len(segment.sides) > 2
                else (30, 35)
            )
            return turned_curve(((0, 0), (x, y), (100 - x, y), (100, 0)), side)
        if skipped == 2:
            bow = -4 if has_arm else 11
            return turned_curve(((0, 0), (30 - bow, 30 + bow), (70 - bow, 70 + bow), (100, 100)), side)
        is_crowded = any(len(other.sides) > 1 for other in self.with_shape(SegmentShape.WIDE))
        depth = 27 if is_crowded else 37
        return turned_curve(((0, 0), (depth, 38), (depth, 62), (0, 100)), side)

    def _place_insides(self) -> None:
        """Put each inner segment as near to the centre as there is room, towards its area if it borders only one."""
        taken = [(point, 5.0) for outline in self.of.values() for point in points_along(outline.edge)]
        taken += [
            (point, 8.0) for line in self.with_shape(SegmentShape.LINE) for point in points_along(self.of[line].path)
        ]
        insides = self.with_shape(SegmentShape.INSIDE)
        places: list[Point] = [(x, y) for y in range(22, 79, 7) for x in range(22, 79, 7)]
        for segment in insides:
            areas = [self.segments[index] for index in segment.borders if self.segments[index].halves]
            rim = [_rim(half + end) for half in areas[0].halves for end in (0, 1)] if len(areas) == 1 else [CENTRE]
            pull = (sum(x for x, _ in rim) / len(rim), sum(y for _, y in rim) / len(rim))
            wanted = between(CENTRE, pull, 0.08) if len(insides) == 1 else (29, 29)

            def merit(place: Point, wanted: Point = wanted) -> float:
                room = min([INSIDE_RADIUS, *(math.dist(place, point) - size for point, size in taken)])
                return 4 * room - math.dist(place, wanted)

            self.of[segment].centre = max(places, key=merit)
            taken.append((self.of[segment].centre, INSIDE_RADIUS))

    def _end_stubs(self) -> None:
        """Lead each line that has only one side to an inner segment, a wide one, another such line, or the centre."""
        insides, loose = self.with_shape(SegmentShape.INSIDE), []
        for stub in (line for line in self.with_shape(SegmentShape.LINE) if len(line.sides) == 1):
            side = stub.sides[0]
            if insides:
                self._lead(stub, self.of[insides[0]].centre, insides[0].kind)
            elif walls := self._bordering_both(self.on_half.get(2 * side), self.on_half.get(2 * side + 1)):
                self._lead(stub, self._gate(walls[0], _middle(side, 40)), walls[0].kind)
            else:
                loose.append(stub)
        unlinked = [wide for wide in self.with_shape(SegmentShape.WIDE) if self._separates_areas(wide)]
        if len(loose) == 1 and unlinked:
            self._lead(loose[0], self._gate(unlinked[0], CENTRE), unlinked[0].kind)
            return
        for stub in loose:
            kinds = [other.kind for other in loose if other is not stub]
            self._lead(stub, CENTRE, stub.kind if stub.kind in kinds else next(iter(kinds), None))
        for wide in unlinked if loose else ():
            self.of[loose[0]].path.insert(0, (self._gate(wide, CENTRE), CENTRE))

    def _separates_areas(self, wide: DrawnSegment) -> bool:
        if len(wide.sides) > 1:
            return False
        before, after = (
            self.on_half.get((wide.halves[0] - 1) % _HALVES),
            self.on_half.get((wide.halves[1] + 1) % _HALVES),
        )
        return bool(self._bordering_both(before, after))

    def _gate(self, wide: DrawnSegment, towards: Point) -> Point:
        return nearest(points_along(self.of[wide].edge) or [CENTRE], towards)

    def _lead(self, stub: DrawnSegment, end: Point, meets: str | None) -> None:
        side = stub.sides[0]
        _, depth = turned(end, -side)
        self.of[stub].path, self.of[stub].meets = [(_middle(side), _middle(side, 0.75 * depth), end)], meets


def _through(sides: tuple[int, ...]) -> list[Curve]:
    if len(sides) > 2:
        return [(_middle(side), CENTRE) for side in sides]
    first, second = sides
    if second - first == 2:
        return [(_middle(first), _middle(second))]
    return [(_middle(first), _middle(first, 30), _middle(second, 30), _middle(second))]
