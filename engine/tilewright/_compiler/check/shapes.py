"""The geometry of a tile: what follows from its segments, and which tiles cannot exist."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import combinations

from tilewright._errors import Place, mistake
from tilewright._program.types import PORTS

FactValue = int | tuple[int, ...]
# The rim has twelve points, clockwise: the first half of a side, its middle, its second half.
RIM = ("NNW", "N", "NNE", "ENE", "E", "ESE", "SSE", "S", "SSW", "WSW", "W", "WNW")
SIDES, HALVES = PORTS[:4], PORTS[4:]


@dataclass(frozen=True, slots=True)
class Terrain:
    """A kind of segment."""

    name: str
    number: int
    ports: tuple[str, ...]  # those that it may reach
    wide: bool = False  # it takes a whole side, not just the middle
    fills: bool = False  # it covers what the others leave

    @property
    def heading(self) -> str:
        """Its column in a sheet of tiles."""
        return self.name + "s" * (self.ports != () and not self.name.endswith("y"))


@dataclass(slots=True, eq=False)
class Segment:
    terrain: Terrain
    points: frozenset[int]  # on the rim
    place: Place
    facts: dict[object, FactValue] = field(default_factory=dict)
    stated_borders: list[tuple[str, Place]] = field(default_factory=list)
    borders: list[Segment] = field(default_factory=list)

    def covers(self) -> set[int]:
        return {point + offset for point in self.points for offset in ((-1, 0, 1) if self.terrain.wide else (0,))}


class Shape:
    def __init__(self, segments: list[Segment], filler: Terrain | None, place: Place) -> None:
        self.segments = segments
        self.rim: dict[int, Segment] = {}
        for segment in segments:
            self._claim(segment)
        self._refuse_crossings()
        if filler:
            if not any(segment.terrain is filler for segment in segments):
                self._fill(filler, place)
            if bare := [RIM[point] for point in range(12) if point % 3 != 1 and point not in self.rim]:
                raise mistake(f"Nothing reaches {' '.join(bare)}. Add that to a {filler.name}.", place)
        self._find_borders()

    def _claim(self, segment: Segment) -> None:
        for point in sorted(segment.covers()):
            other = self.rim.setdefault(point, segment)
            if other is not segment:
                both = f"a {other.terrain.name} and a {segment.terrain.name}"
                raise mistake(f"Two segments, {both}, reach {RIM[point]}. Only one can.", segment.place)

    def _refuse_crossings(self) -> None:
        """Thin segments can bridge each other; areas cannot."""
        areas = [s for s in self.segments if s.terrain.wide or s.terrain.ports == HALVES]
        for first, second in combinations(self.segments, 2):
            if (first in areas or second in areas) and len({_arc(first.points, p) for p in second.points}) > 1:
                both = f"This {second.terrain.name} would have to cross the {first.terrain.name}"
                raise mistake(f"{both} of its tile. Split one of them.", second.place)

    def _fill(self, filler: Terrain, place: Place) -> None:
        """Derive the areas between the other segments, where only one drawing is plausible."""
        walls = [segment.points for segment in self.segments if len(segment.points) > 1]
        stubs = [s for s in self.segments if len(s.points) == 1 and not s.terrain.wide]
        free = [point for point in range(12) if point % 3 != 1 and point not in self.rim]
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
        """Neighbours on the rim border each other. A segment off the rim borders all, unless it names some."""
        around = [self.rim[point] for point in sorted(self.rim)]
        pairs = list(zip(around, around[1:] + around[:1], strict=True))
        for segment in self.segments:
            if not segment.points and not segment.stated_borders:
                pairs += [(segment, other) for other in self.segments]
            for port, place in segment.stated_borders:
                if port not in RIM or RIM.index(port) not in self.rim:
                    raise mistake(f"No segment of this tile reaches `{port}`.", place)
                pairs.append((segment, self.rim[RIM.index(port)]))
        for segment in self.segments:
            touching = {other for pair in pairs if segment in pair for other in pair} - {segment}
            segment.borders = [other for other in self.segments if other in touching]

    def edges(self, turns: int) -> list[int]:
        """The terrain on each side, or 0."""
        found = [self.rim.get((side - turns) % 4 * 3 + 1) or self.rim.get((side - turns) % 4 * 3) for side in range(4)]
        return [segment.terrain.number if segment else 0 for segment in found]

    def ports(self, turns: int) -> list[int]:
        """For each point of the rim, the number of the segment that can join there, or 0."""
        numbers = {(p + 3 * turns) % 12: n for n, segment in enumerate(self.segments, 1) for p in segment.points}
        return [numbers.get(point, 0) for point in range(12)]

    def looks(self) -> int:
        """How many rotations can be told apart."""

        def picture(turns: int) -> list[object]:
            def outline(segment: Segment) -> tuple[int, list[int]]:
                return segment.terrain.number, sorted((point + 3 * turns) % 12 for point in segment.points)

            ordered = sorted(self.segments, key=outline)
            return [(outline(s), s.facts, sorted(map(outline, s.borders))) for s in ordered]

        return next((turns for turns in (1, 2) if picture(turns) == picture(0)), 4)


def _arc(wall: frozenset[int], point: int) -> int:
    """Into which of the arcs between a wall's ends the point falls."""
    return sum(end < point for end in wall) % max(len(wall), 1)
