"""What is printed on a game's tiles. A design is one kind of tile, of which the game may have several copies."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from tilewright._errors import Place
from tilewright._program.grid import Grid
from tilewright._program.types import Type

# A printed value as the game stores it: one number, or a tuple of numbers for a list.
FactValue: TypeAlias = int | tuple[int, ...]
# A printed value as JSON shows it: a kind goes by its name, and a choice is the list of its options.
ShownValue: TypeAlias = "bool | int | str | list[ShownValue]"


class Terrain(NamedTuple):
    """A kind of segment, as `segment path: on sides` declares it."""

    name: str
    number: int  # Terrains are numbered from 1.
    ports: tuple[str, ...]  # These are the ports that it may reach. There are none if it lies inside its tile.
    wide: bool = False  # A wide segment takes a whole side, and not just the middle.
    fills: bool = False  # A filling segment covers what the others leave.

    @property
    def heading(self) -> str:
        """The heading of its column in a sheet of tiles."""
        return self.name + "s" * (self.ports != () and not self.name.endswith("y"))

    @property
    def accepted_headings(self) -> tuple[str, ...]:
        """The headings, in small letters, that a sheet may give its column."""
        name = self.name.lower()
        return name, f"{name}s"


class PrintedFact(NamedTuple):
    """Something that tiles or segments show, as `each tile shows cost = 0` declares it."""

    name: str
    module: str  # Two variants may each declare a fact of the same name.
    type: Type
    default: FactValue


# Designs and segments have no slots, as frozen classes with slots take several times as long to unpickle.
@dataclass(frozen=True, eq=False)
class PrintedSegment:
    """One stretch of a terrain on a design, such as a path from the north to the east."""

    terrain: Terrain
    points: tuple[int, ...]  # These are the rim points that it reaches on the unturned tile, in order.
    borders: tuple[int, ...]  # These are the segments next to it, as indexes into its design's segments.
    states_borders: bool  # This is true if the rules list some of its borders.
    facts: dict[PrintedFact, FactValue]  # Only values that differ from the default are listed.

    def spot(self, grid: Grid, turns: int) -> str:
        """Return the name that moves give the segment when its tile lies with these turns."""
        if self.points:
            return grid.spot(self.points, turns)
        return "inner" if self.terrain.ports else self.terrain.name


@dataclass(frozen=True, eq=False)
class Design:
    """One `tile` line of the rules, or one row of a sheet of tiles."""

    id: str
    title: str  # This is empty if the rules give none.
    count: int  # A design that a variant drops stays, with a count of 0.
    place: Place
    segments: tuple[PrintedSegment, ...]
    edges: tuple[int, ...]  # This is the number of the terrain on each side of the unturned tile, or 0.
    distinct_rotations: int  # So many of its rotations look different.
    facts: dict[PrintedFact, FactValue]  # Every fact that tiles show is listed.
    effects: tuple[str, ...]  # These are the tile's own rules, as they were written.

    def turned_edges(self, turns: int) -> tuple[int, ...]:
        return self.edges[-turns:] + self.edges[:-turns]
