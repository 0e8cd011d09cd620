"""The numbers that depend on the rules. The compiler finds their values, and linking fills them in.

A name in the plural, such as TILES, counts the rows of an array, so it includes row 0 for none. A name that ends in
COUNT does not.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping


class Size(int):
    """A number that depends on the rules. It is an `int` only so that the kernel's code can be type-checked."""

    names: tuple[str, ...]  # the named sizes that it is made of
    formula: Callable[[Mapping[str, int]], int]

    def __add__(self, other: int) -> Size:
        return _combined(int.__add__, self, other)

    def __mul__(self, other: int) -> Size:
        return _combined(int.__mul__, self, other)

    __radd__, __rmul__ = __add__, __mul__


def value_of(number: int, sizes: Mapping[str, int]) -> int:
    """Return the value of a size under these rules, or a plain number as it is."""
    return number.formula(sizes) if isinstance(number, Size) else number


def names_in(number: int) -> tuple[str, ...]:
    return number.names if isinstance(number, Size) else ()


def _named(name: str) -> Size:
    size = Size()
    size.names, size.formula = (name,), lambda sizes: sizes[name]
    return size


def _combined(operator: Callable[[int, int], int], left: int, right: int) -> Size:
    size = Size()
    size.names = names_in(left) + names_in(right)
    size.formula = lambda sizes: operator(value_of(left, sizes), value_of(right, sizes))
    return size


# These follow from the game's material.
SEATS = _named("SEATS")
TILES = _named("TILES")
TILE_COUNT = _named("TILE_COUNT")
DESIGNS = _named("DESIGNS")
SEGMENTS = _named("SEGMENTS")
FIGURE_COUNT = _named("FIGURE_COUNT")
ZONES = _named("ZONES")
BOARD_COUNT = _named("BOARD_COUNT")
SITES = _named("SITES")
CELLS = _named("CELLS")  # how many different cells a list is expected to hold at most
FRONTIER = _named("FRONTIER")  # the room for the frontiers of all boards
POOLS = _named("POOLS")  # a row for each tile and seat, or only row 0 if the game has no secrets
HAS_SECRETS = _named("HAS_SECRETS")  # whether a player can lose sight of a tile
BUCKET_MASK = _named("BUCKET_MASK")  # one less than the buckets in the hash table of sites
BUCKET_STRIDE = _named("BUCKET_STRIDE")  # the buckets from one row of cells to the next
BOARD_STRIDE = _named("BOARD_STRIDE")  # the buckets from one board to the next
EDGE_KINDS = _named("EDGE_KINDS")  # what a cell can have on one side: no neighbour, a blank edge, or a terrain
MAX_COPIES = _named("MAX_COPIES")  # the most tiles that one design has
MAX_SEGMENTS = _named("MAX_SEGMENTS")  # the most segments that one tile has
MAX_OPTIONS = _named("MAX_OPTIONS")  # the most options that one printed choice has
MAX_MOVES = _named("MAX_MOVES")  # the most legal moves that an ask may have
LONGEST_FACT = _named("LONGEST_FACT")  # the most elements that one printed list has
LARGEST_BOARD = _named("LARGEST_BOARD")  # the most cells that one board has

# These are known only once the rules are lowered.
ACTIONS = _named("ACTIONS")
ASKS = _named("ASKS")
COUNTERS = _named("COUNTERS")
CATEGORY_COUNT = _named("CATEGORY_COUNT")
FORM_COUNT = _named("FORM_COUNT")  # a form is an action's word with the types of its arguments
ROW = _named("ROW")  # the numbers in one move: its action, then its arguments
OUTCOME = _named("OUTCOME")  # the numbers in one outcome: whether the game ended, who won, and the points by category
SUPPOSES = _named("SUPPOSES")  # how many copies of the state `suppose` can need at once
COPY_WORK = _named("COPY_WORK")  # the fuel for such a copy
