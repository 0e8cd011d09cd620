"""The geometry of a board: the sides of a tile, its ports and rotations, and the cells around a cell.

The terms, with the square as the example:

- A *side* is numbered from 0, clockwise from the north.
- A *rim point* is a place on a tile's edge that a segment can reach. Each side has three: its first half, its middle
  and its second half. They are numbered from 0, clockwise: `NNW`, `N`, `NNE`, `ENE` and so on.
- A *port* is a rim point as moves name it. Ports are numbered in the order in which a move prefers them: first the
  middles `N`, `E`, `S`, `W`, then the half sides from `NNW` on.
- A *spot* is the name of a segment in a move: the first of the ports that it reaches as its tile lies.
- *Turns* count the clockwise steps by which a tile is rotated, each from one side to the next.
- A *rotation* is the number that a game stores. It holds the turns, and also how symmetrical the tile is.
- A *cell* is one number, with the board, y and x from its high bits to its low bits. It is never 0, which is none.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

AXIS_BITS = 12
AXIS_MASK = (1 << AXIS_BITS) - 1
ORIGIN = 1 << (AXIS_BITS - 1)  # This is added to x and y, so that neither is negative.
FARTHEST = ORIGIN - 2  # No coordinate is farther from 0, so that the neighbours of every cell can be packed too.
BOARD_SHIFT = 2 * AXIS_BITS
POSITION_MASK = (1 << BOARD_SHIFT) - 1
POINTS_PER_SIDE = 3


class Grid:
    """The shape that a game's cells and tiles have. A `Program` holds one as `program.grid`."""

    def __init__(
        self,
        side_names: Sequence[str],
        rim: Sequence[str],
        steps: Sequence[tuple[int, int]],
        corner_steps: Sequence[tuple[int, int]],
    ) -> None:
        self.side_names = tuple(side_names)
        self.side_count = len(side_names)  # A tile has as many rotations as sides.
        self.rim = tuple(rim)  # These are the names of the rim points.
        self.steps = tuple(steps)  # For each side, this is the change of x and y to the neighbour there.
        self.corner_steps = tuple(corner_steps)  # These lead to the cells that touch only at a corner.

        self.middle_points = tuple(range(1, len(rim), POINTS_PER_SIDE))
        self.half_points = tuple(point for point in range(len(rim)) if point not in self.middle_points)
        self.side_ports = tuple(rim[point] for point in self.middle_points)
        self.half_ports = tuple(rim[point] for point in self.half_points)
        self.ports = self.side_ports + self.half_ports
        self.port_of_point = tuple(self.ports.index(name) for name in rim)
        # A move's key for a spot is 1 + its port. The next key is `inner`, for a segment that reaches no port.
        self.inner_spot = len(self.ports) + 1
        self.degrees_by_turns = tuple(360 // self.side_count * turns for turns in range(self.side_count))
        # A tile has one of these numbers of rotations that look different.
        self.symmetries = tuple(count for count in range(self.side_count, 0, -1) if self.side_count % count == 0)

    def turns(self, rotation: int) -> int:
        return rotation % self.side_count

    def degrees(self, rotation: int) -> int:
        """Return the clockwise angle of a stored rotation, or of a number of turns."""
        return self.degrees_by_turns[rotation % self.side_count]

    def turns_of_degrees(self, degrees: int) -> int:
        return degrees * self.side_count // 360 % self.side_count

    def distinct_rotations(self, count: int) -> range:
        """Return the stored rotations of a tile that has this many rotations that look different."""
        first = self.side_count * self.symmetries.index(count)
        return range(first, first + count)

    def turned_point(self, point: int, turns: int) -> int:
        return (point + POINTS_PER_SIDE * turns) % len(self.rim)

    def port_names(self, points: Iterable[int], turns: int) -> list[str]:
        """Return, in the order of the ports, where these rim points lie once the tile is turned."""
        ports = sorted(self.port_of_point[self.turned_point(point, turns)] for point in points)
        return [self.ports[port] for port in ports]

    def spot(self, points: Iterable[int], turns: int) -> str:
        """Return the name that moves give a segment that reaches these rim points, of which there must be one."""
        return self.port_names(points, turns)[0]

    def covered_points(self, points: Iterable[int]) -> set[int]:
        """Return these middles of sides together with the half sides next to them."""
        return {point + offset for point in points for offset in (-1, 0, 1)}

    def cell_steps(self) -> list[int]:
        """Return what to add to a cell to get each neighbour: first across the sides, then across the corners."""
        return [x + (y << AXIS_BITS) for x, y in self.steps + self.corner_steps]

    @staticmethod
    def cell(x: int, y: int, board: int = 0) -> int:
        """Pack a cell. Without a board, this is the key by which a move names the cell."""
        return board << BOARD_SHIFT | (y + ORIGIN) << AXIS_BITS | x + ORIGIN

    @staticmethod
    def coordinates(cell: int) -> tuple[int, int]:
        return (cell & AXIS_MASK) - ORIGIN, (cell >> AXIS_BITS & AXIS_MASK) - ORIGIN

    @staticmethod
    def board_of(cell: int) -> int:
        """Return the number of the zone that is the cell's board."""
        return cell >> BOARD_SHIFT


SQUARE = Grid(
    side_names=("north", "east", "south", "west"),
    rim=("NNW", "N", "NNE", "ENE", "E", "ESE", "SSE", "S", "SSW", "WSW", "W", "WNW"),
    steps=((0, -1), (1, 0), (0, 1), (-1, 0)),
    corner_steps=((1, -1), (1, 1), (-1, 1), (-1, -1)),
)
