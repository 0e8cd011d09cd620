"""The geometry of one tile: what follows from its segments, and which tiles cannot exist."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from tilewright._compiler.check.facts import Fact
from tilewright._errors import Place, mistake
from tilewright._program import FactValue, Grid, Terrain


@dataclass(slots=True, eq=False)
class Segment:
    """A segment while its tile is being checked."""

    terrain: Terrain
    points: frozenset[int]  # These are the rim points that it reaches.
    place: Place
    facts: dict[Fact, FactValue] = field(default_factory=dict)
    stated_borders: list[tuple[str, Place]] = field(default_factory=list)  # The rules name each by one of its ports.
    borders: list[Segment] = field(default_factory=list)  # `Shape` fills these in.


class Shape:
    """The segments of a tile, with the filler's areas and all borders derived. An impossible tile is a mistake."""

    def __init__(self, segments: list[Segment], filler: Terrain | None, place: Place, grid: Grid) -> None:
        self.grid = grid
        self.segments = segments
        self.rim: dict[int, Segment] = {}  # This is the segment that covers each rim point.
        for segment in segments:
            self._claim(segment)
        self._refuse_crossings()
        if filler:
            if not any(segment.terrain is filler for segment in segments):
                self._fill(filler, place)
            if bare := [grid.rim[point] for point in self._free_halves()]:
                raise mistake(f"Nothing reaches {' '.join(bare)}. Add that to a {filler.name}.", place)
        self._find_borders()

    def _free_halves(self) -> list[int]:
        return [point for point in self.grid.half_points if point not in self.rim]

    def _claim(self, segment: Segment) -> None:
        for point in sorted(self.grid.covered_points(segment.points) if segment.terrain.wide else segment.points):
            other = self.rim.setdefault(point, segment)
            if other is not segment:
                both = f"a {other.terrain.name} and a {segment.terrain.name}"
                raise mistake(f"Two segments, {both}, reach {self.grid.rim[point]}. Only one can.", segment.place)

    def _refuse_crossings(self) -> None:
        """Thin segments can bridge each other, but nothing can cross an area."""
        areas = [s for s in self.segments if s.terrain.wide or s.terrain.ports == self.grid.half_ports]
        for first, second in combinations(self.segments, 2):
            if (first in areas or second in areas) and len({_arc(first.points, p) for p in second.points}) > 1:
                both = f"This {second.terrain.name} would have to cross the {first.terrain.name}"
                raise mistake(f"{both} of its tile. Split one of them.", second.place)

    def _fill(self, filler: Terrain, place: Place) -> None:
        """Derive the areas between the other segments, where only one drawing is plausible."""
        walls = [segment.points for segment in self.segments if len(segment.points) > 1]
        stubs = [s for s in self.segments if len(s.points) == 1 and not s.terrain.wide]
        free = self._free_halves()
        wide = [segment for segment in self.segments if segment.terrain.wide]
        if 0 < len(stubs) < 3 and wide and len(free) > 2:
            message = (
                f"It is not clear where this {stubs[0].terrain.name} ends. List the tile's {filler.name} segments."
            )
            raise mistake(message, stubs[0].place)
        if len(stubs) > 1 or (stubs and wide):
            ends = wide if len(stubs) == 1 else []
            walls.append(frozenset(point for segment in (*stubs, *ends) for point in segment.points))
        areas: dict[tuple[int, ...], set[int]] = {}
        for point in free:
            areas.setdefault(tuple(_arc(wall, point) for wall in walls), set()).add(point)
        if not free and len(wide) > 1:
            areas[()] = set()
        for points in areas.values():
            self.segments.append(Segment(filler, frozenset(points), place))
            self._claim(self.segments[-1])

    def _find_borders(self) -> None:
        """Neighbours on the rim border each other. A segment off the rim borders all others, unless it names some."""
        names = self.grid.rim
        around = [self.rim[point] for point in sorted(self.rim)]
        pairs = list(zip(around, around[1:] + around[:1], strict=True))
        for segment in self.segments:
            if not segment.points and not segment.stated_borders:
                pairs += [(segment, other) for other in self.segments]
            for port, place in segment.stated_borders:
                if port not in names or names.index(port) not in self.rim:
                    raise mistake(f"No segment of this tile reaches `{port}`.", place)
                pairs.append((segment, self.rim[names.index(port)]))
        for segment in self.segments:
            touching = {other for pair in pairs if segment in pair for other in pair} - {segment}
            segment.borders = [other for other in self.segments if other in touching]

    def edges(self, turns: int) -> list[int]:
        """Return the number of the terrain on each side of the turned tile, or 0 for a blank edge."""
        middles = (self.grid.turned_point(middle, -turns) for middle in self.grid.middle_points)
        found = (self.rim.get(middle) or self.rim.get(middle - 1) for middle in middles)
        return [segment.terrain.number if segment else 0 for segment in found]

    def segments_on_rim(self, turns: int) -> list[int]:
        """Return for each rim point of the turned tile the number of the segment that can join there, or 0."""
        numbers = [0] * len(self.grid.rim)
        for number, segment in enumerate(self.segments, 1):
            for point in segment.points:
                numbers[self.grid.turned_point(point, turns)] = number
        return numbers

    @cached_property
    def distinct_rotations(self) -> int:
        """The number of rotations that can be told apart."""

        def picture(turns: int) -> list[object]:
            def outline(segment: Segment) -> tuple[int, list[int]]:
                return segment.terrain.number, sorted(self.grid.turned_point(point, turns) for point in segment.points)

            ordered = sorted(self.segments, key=outline)
            return [(outline(s), s.facts, sorted(map(outline, s.borders))) for s in ordered]

        unturned = picture(0)
        return next(turns for turns in reversed(self.grid.symmetries) if picture(turns) == unturned)


def _arc(wall: frozenset[int], point: int) -> int:
    """Return the number of the arc, between two of a wall's ends on the rim, in which a rim point lies."""
    return sum(end < point for end in wall) % max(len(wall), 1)
