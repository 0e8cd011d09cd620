"""The grid's numbers, as the kernel uses them. `_program/grid.py` explains the terms.

In the kernel, a `direction` counts from 0, as the grid's sides do. A `side` is a value of the language, so it counts
from 1, and 0 is none.
"""

from __future__ import annotations

from tilewright._program.grid import SQUARE

SIDES = SQUARE.side_count
HALF_SIDES = len(SQUARE.half_ports)
PORTS = len(SQUARE.ports)
DIRECTIONS = len(SQUARE.cell_steps())  # from a cell to its neighbours: across the sides, then across the corners
DEGREES_PER_TURN = SQUARE.degrees(1)

# These rely on the number of sides being a power of two.
TURN_MASK = SIDES - 1  # `rotation & TURN_MASK` gives the turns
LOOKS_SHIFT = TURN_MASK.bit_length()  # the bits above the turns say how often the number of looks is halved
HALF_TURN = SIDES // 2  # `direction ^ HALF_TURN` is the opposite direction

# A set of ports has a bit for each side, and above those a bit for each half side.
SIDE_BITS = (1 << SIDES) - 1
HALF_SIDE_BITS = (1 << HALF_SIDES) - 1

# The edges of a tile are packed into one number, with the terrain of each side in so many bits.
EDGE_BITS = 5
EDGE_MASK = (1 << EDGE_BITS) - 1

# A move names a segment by a number: 1 + its port, or INNER if it reaches none. The named terrains follow that.
INNER = SQUARE.inner_spot
