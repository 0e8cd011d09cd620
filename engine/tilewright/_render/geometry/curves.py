"""Points and Bezier curves on a tile, which runs from 0,0 in the north-west to 100,100."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tilewright._program.grid import SQUARE
from tilewright._render.svg import TILE, number

Point = tuple[float, float]
Curve = tuple[Point, ...]  # A straight line has two points. A curve has one or two control points between them.
CENTRE: Point = (50, 50)
_SPACING = 3


def turned(point: Point, turns: int) -> Point:
    """Turn a point clockwise around the centre of a square tile."""
    x, y = point
    for _ in range(SQUARE.turns(turns)):
        x, y = TILE - y, x
    return x, y


def turned_curve(curve: Iterable[Point], turns: int) -> Curve:
    return tuple(turned(point, turns) for point in curve)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def point_on(curve: Curve, share: float) -> Point:
    while len(curve) > 1:
        curve = tuple(between(start, end, share) for start, end in pairwise(curve))
    return curve[0]


def points_along(curves: Iterable[Curve]) -> list[Point]:
    points: list[Point] = []
    for curve in curves:
        steps = math.ceil(sum(math.dist(*pair) for pair in pairwise(curve)) / _SPACING) or 1
        points += [point_on(curve, step / steps) for step in range(steps + 1)]
    return points


def nearest(points: Iterable[Point], target: Point) -> Point:
    return min(points, key=lambda point: math.dist(point, target))


def distance(point: Point, others: Iterable[Point]) -> float:
    return min([math.dist(point, other) for other in others], default=TILE)


def encloses(outline: Sequence[Point], point: Point) -> bool:
    x, y = point
    edges = pairwise([*outline, outline[0]])
    return sum((b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in edges) % 2 == 1


def path_data(curves: Iterable[Curve], turns: int) -> str:
    """Write turned curves as the `d` of an SVG path."""
    parts, pen = [], None
    for curve in curves:
        start, *rest = (f"{number(x)} {number(y)}" for x, y in turned_curve(curve, turns))
        parts.append(("" if start == pen else f"M{start}") + "LQC"[len(rest) - 1] + " ".join(rest))
        pen = rest[-1]
    return "".join(parts)
