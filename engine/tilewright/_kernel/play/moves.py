"""Lists of moves, and how a move's arguments are written.

A move is a row of ROW numbers: its action, then its arguments. In `moves` these are the things themselves; in `written`
and `wanted` they are keys, which say only what the move's text says. Two tiles of one design have the same key.
"""

from __future__ import annotations

from tilewright._kernel.board.geometry import (
    HALF_SIDE_BITS,
    HALF_SIDES,
    INNER,
    LOOKS_SHIFT,
    PORTS,
    SIDE_BITS,
    SIDES,
    TURN_MASK,
)
from tilewright._kernel.memory import (
    action_is_default,
    action_notation,
    asked,
    chosen,
    fiber,
    fuel,
    moves,
    segment_kind,
    segment_ports,
    segment_tile,
    silent_count,
    silent_seats,
    silent_stretch,
    stretch,
    terrain_spot,
    tile_design,
    tile_looks,
    tile_looks_end,
    tile_rotation,
    written,
)
from tilewright._kernel.sizes import ROW
from tilewright._program.grid import POSITION_MASK

# An argument is written as one number, its key. The notation says which.
PLAIN = 1
BY_DESIGN = 2
BY_POSITION = 3
BY_TURNS = 4
BY_SPOT = 5
GUESSES = 24  # a random pick tries so many placements before it lists them all


def any_look(tile: int, bits: int) -> int:
    """Pick one of the tile's 1, 2 or 4 distinct rotations, by the highest two of 32 bits."""
    return tile_looks[tile] + (bits >> 30 & tile_looks_end[tile] - tile_looks[tile] - 1)


def ports_on_board(segment: int) -> int:
    """Return a bit for each port that the segment reaches, as its tile is turned."""
    turns = tile_rotation[segment_tile[segment]] & TURN_MASK
    sides = (segment_ports[segment] & SIDE_BITS) << turns
    halves = (segment_ports[segment] >> SIDES) << 2 * turns
    return (sides | sides >> SIDES) & SIDE_BITS | ((halves | halves >> HALF_SIDES) & HALF_SIDE_BITS) << SIDES


def spot_of(segment: int) -> int:
    ports = ports_on_board(segment)
    for port in range(PORTS):
        if ports >> port & 1:
            return port + 1
    return terrain_spot[segment_kind[segment]]


def key_of(notation: int, value: int) -> int:
    if notation == BY_POSITION:
        return value & POSITION_MASK
    if notation == BY_TURNS:
        return value & TURN_MASK
    if notation == BY_DESIGN:
        return tile_design[value]
    if notation == BY_SPOT:
        return spot_of(value)
    return value


def is_written_as(notation: int, value: int, key: int) -> int:
    """A segment goes by any of its ports, and a rotation by any that looks the same."""
    if notation == BY_SPOT and key < INNER:
        return ports_on_board(value) >> (key - 1) & 1
    if notation == BY_TURNS:
        return value & TURN_MASK == key & (TURN_MASK >> (value >> LOOKS_SHIFT))
    return key_of(notation, value) == key


def are_written_alike(row: int, other: int) -> int:
    action = moves[row]
    if moves[other] != action:
        return 0
    for index in range(1, ROW):
        notation = action_notation[action * ROW + index]
        if notation and key_of(notation, moves[row + index]) != key_of(notation, moves[other + index]):
            return 0
    return 1


def unless_repeated(row: int) -> int:
    """Say where the next move goes: after this row, or over it if an earlier one has the same text."""
    fuel[0] -= row  # the next payment notices if it has run out
    for other in range(row // ROW):
        if are_written_alike(row, other * ROW):
            return row
    return row + ROW


def write_move(row: int) -> None:
    action = moves[row]
    written[row] = action
    for index in range(1, ROW):
        notation = action_notation[action * ROW + index]
        written[row + index] = key_of(notation, moves[row + index]) if notation else 0


def chosen_argument(index: int) -> int:
    """Return an argument of the move that is being carried out. They count from 1."""
    return chosen[index]


def takes_default(end: int) -> int:
    """If the moves up to `end` are just a default, it is chosen; a record may still name it."""
    action = moves[0]
    if end != ROW or not action_is_default[action]:
        return 0
    chosen[0] = action
    if silent_stretch[action] != stretch[0]:
        silent_stretch[action] = stretch[0]
        silent_count[action] = 0
        silent_seats[action] = 0
    silent_seats[action] |= 1 << asked[fiber[0]]
    silent_count[action] += 1
    return 1
