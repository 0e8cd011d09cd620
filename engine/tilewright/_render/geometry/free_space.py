"""Finds room on a tile: where figures stand, where facts are printed, and what is left for scenery."""

from __future__ import annotations

import math
from collections import deque

from tilewright._render.geometry.curves import (
    CENTRE,
    Point,
    distance,
    encloses,
    nearest,
    point_on,
    points_along,
    turned,
)
from tilewright._render.geometry.designs import DrawnSegment, SegmentShape
from tilewright._render.geometry.outlines import INSIDE_RADIUS, Outlines

_STEP = 5
_LATTICE: list[Point] = [(x, y) for y in range(_STEP, 100, _STEP) for x in range(_STEP, 100, _STEP)]
_LINE_RADIUS = 4
_MARK_SIZE = 20
_SCENERY_SIZE = 17


class FreeSpace:
    """The room on one unturned design, judged on a lattice of points."""

    def __init__(self, outlines: Outlines) -> None:
        self.outlines = outlines
        self.clearance = self._clearances()
        self.areas = self._areas()
        self.stands = {segment: self._stand(segment) for segment in outlines.segments}  # Figures stand here.
        self.marks: list[Point] = []

    def _clearances(self) -> dict[Point, float]:
        """Return how far each point of the lattice is from all that is drawn."""
        outlines = self.outlines
        edges = points_along(curve for outline in outlines.of.values() for curve in outline.edge)
        lines = points_along(
            curve for line in outlines.with_shape(SegmentShape.LINE) for curve in outlines.of[line].path
        )
        insides = [outlines.of[segment].centre for segment in outlines.with_shape(SegmentShape.INSIDE)]
        # Painters like to put something where a line ends in the open.
        stubs = [outlines.of[line] for line in outlines.with_shape(SegmentShape.LINE) if len(line.sides) == 1]
        insides += [stub.path[-1][-1] for stub in stubs if stub.meets is None]
        return {
            point: min(
                distance(point, edges) - 3,
                distance(point, lines) - _LINE_RADIUS,
                distance(point, insides) - INSIDE_RADIUS,
                *point,
                100 - max(point),
            )
            for point in _LATTICE
        }

    def _areas(self) -> dict[DrawnSegment, list[Point]]:
        areas: dict[DrawnSegment, list[Point]] = {}
        free = [point for point in _LATTICE if self.clearance[point] > 0]
        for segment in self.outlines.with_shape(SegmentShape.WIDE, SegmentShape.PATCH):
            around = points_along(self.outlines.of[segment].path)[::2]
            areas[segment] = [point for point in free if encloses(around, point)]
            free = sorted(set(free) - set(areas[segment]))
        fillers = self.outlines.with_shape(SegmentShape.FILLER)
        owners = _flooded(free, fillers)
        for segment in fillers:
            areas[segment] = [point for point in free if owners.get(point) is (segment if segment.halves else None)]
        return areas

    def _stand(self, segment: DrawnSegment) -> Point:
        outline = self.outlines.of[segment]
        if segment.shape is SegmentShape.INSIDE:
            return outline.centre
        if segment.shape is SegmentShape.LINE:
            if len(segment.sides) == 1:
                return point_on(outline.path[-1], 0.3 if outline.meets else 0.4)
            others = [
                self.outlines.of[line] for line in self.outlines.with_shape(SegmentShape.LINE) if line is not segment
            ]
            crossing = points_along(curve for other in others for curve in other.path)
            shares = (0.5, 0.2, 0.8) if len(segment.sides) == 2 else (1, 0.4)
            choices = [point_on(outline.path[0], share) for share in shares]
            return max(choices, key=lambda point: min(distance(point, crossing), 16))
        points = self.areas[segment] or [_near_half(segment.halves[0]) if segment.halves else CENTRE]
        middle = (sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points))
        return max(points, key=lambda point: min(self.clearance.get(point, 0), 18) - math.dist(point, middle) / 20)

    def place_for_mark(self, segment: DrawnSegment | None) -> Point:
        """Take a place for a fact of this segment or of the tile, if possible one that no figure will hide."""
        points, near = _LATTICE, CENTRE if segment is None else self.stands[segment]
        if segment in self.areas:
            points = self.areas[segment] or points
        elif segment is not None:
            walled = {point for wide in self.outlines.with_shape(SegmentShape.WIDE) for point in self.areas[wide]}
            points = [point for point in _LATTICE if point not in walled] or points
        stands = list(self.stands.values())

        def merit(point: Point) -> float:
            apart = 2 * min(distance(point, self.marks), _MARK_SIZE + 4) + 0.7 * min(distance(point, stands), 24)
            return apart + min(self.clearance[point], 10) - math.dist(point, near) / 5

        uncut = [point for point in points if min(point) >= _MARK_SIZE / 2 and max(point) <= 100 - _MARK_SIZE / 2]
        self.marks.append(max(uncut or points, key=merit))
        return self.marks[-1]

    def scenery(self, segment: DrawnSegment) -> list[tuple[Point, float]]:
        """Return points of an area that lie apart from each other and from the marks, each with its clearance."""
        chosen: dict[Point, float] = {}
        roomy = [point for point in self.areas.get(segment, ()) if self.clearance[point] >= 6]
        # The odd multipliers shuffle the lattice, so that scenery does not stand in rows.
        for point in sorted(roomy, key=lambda p: (self.clearance[p] > 12, (p[0] * 37 + p[1] * 61 + len(roomy)) % 23)):
            if distance(point, chosen) >= _SCENERY_SIZE and distance(point, self.marks) >= _MARK_SIZE:
                chosen[point] = self.clearance[point]
        return list(chosen.items())


def _near_half(half: int) -> Point:
    return turned((65 if half % 2 else 35, _STEP), half // 2)


def _flooded(free: list[Point], fillers: list[DrawnSegment]) -> dict[Point, DrawnSegment]:
    """Spread each area from its half sides until it meets something drawn or another area. Return who got what."""
    owners = {nearest(free, _near_half(half)): area for area in fillers for half in area.halves if free}
    open_points, queue = set(free) - owners.keys(), deque(owners)
    while queue:
        x, y = queue.popleft()
        for beside in ((x + _STEP, y), (x - _STEP, y), (x, y + _STEP), (x, y - _STEP)):
            if beside in open_points:
                open_points.remove(beside)
                owners[beside] = owners[x, y]
                queue.append(beside)
    return owners
