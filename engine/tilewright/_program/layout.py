"""Where a game keeps things: its zones and boards, and the variables that the rules declare."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tilewright._program.grid import FARTHEST
from tilewright._program.types import Type

ZONE_BITS = 9  # The number of a zone fits into so many bits.
# An array lies in a game's state, among the constants, or in the scratch space that all games share.
Buffer = Literal["state", "table", "work"]


class ArrayLayout(NamedTuple):
    """Where an array lies."""

    buffer: Buffer
    offset: int
    length: int


class Bounds(NamedTuple):
    """The coordinates of a board's outermost cells."""

    west: int = 0
    north: int = 0
    east: int = 0
    south: int = 0

    @property
    def width(self) -> int:
        return self.east - self.west + 1

    @property
    def height(self) -> int:
        return self.south - self.north + 1


_NO_BOUNDS = Bounds()


@dataclass(frozen=True, slots=True)
class Zone:
    """A place for tiles or figures. A board is a zone too."""

    name: str
    number: int  # If each player has such a zone, this is the first player's, and the others follow in seat order.
    type: Type  # This is BOARD, ZONE or FIGURE_ZONE.
    per_player: bool
    seen_by: str  # This is all, owner or nobody.
    bounds: Bounds = _NO_BOUNDS  # Only a board has them.
    rotates: bool = False  # This is true of a board on which tiles can be laid in any rotation.

    @property
    def is_unbounded(self) -> bool:
        """Whether a board has no rim but the engine's own limit."""
        return max(self.bounds) >= FARTHEST

    @property
    def area(self) -> int:
        """The number of a board's cells."""
        return self.bounds.width * self.bounds.height

    def numbers(self, players: int) -> range:
        """Return the zone's number, or the numbers of all players' zones if each has one."""
        return range(self.number, self.number + (players if self.per_player else 1))


@dataclass(frozen=True, slots=True)
class Variable:
    """A value that the rules keep in a game's state.

    It is stored in an array with one row for each owner, or for each fiber. A fiber is a thread of play: the game has
    one, and each player has one while all move at once. The row of a list starts with the list's length.
    """

    name: str  # This is empty if the variable only carries a value over a wait for a move.
    module: str
    type: Type
    array: str  # This is its key in `Program.arrays`.
    owner: Type | None  # `each player has` makes this PLAYER. It is None for a variable of the game or of a flow.
    in_fibers: bool
    row_size: int
    resume_point: str = ""  # For a flow's variable, this names the array that is 0 unless the flow is running.
    index: Type | None = None  # With an index, a row holds one value for none and one for each value of this type.


def index_mask(length: int) -> int:
    """Return the smallest mask of low bits that leaves every index into an array of this length unchanged."""
    return (1 << max(length - 1, 0).bit_length()) - 1
