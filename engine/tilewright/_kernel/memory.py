"""The arrays that the kernel works on. The compiler gives each its place."""

from __future__ import annotations

from tilewright._kernel.sizes import (
    ACTIONS,
    BUCKET_MASK,
    CATEGORY_COUNT,
    FIGURE_COUNT,
    FRONTIER,
    MAX_MOVES,
    OUTCOME,
    POOLS,
    ROW,
    SEATS,
    SEGMENTS,
    SITES,
    TILES,
    ZONES,
)
from tilewright._program.layout import Buffer


class Array(list[int]):
    """A run of integers in one of three buffers: a game's `state`, the constant `table`, or scratch `work`."""

    def __init__(self, buffer: Buffer, length: int = 0) -> None:
        """A table needs no length, as the compiler gives its contents."""
        super().__init__()
        self.buffer = buffer
        self.length = length


def state(length: int = 1) -> Array:
    return Array("state", length)


def work(length: int = 1) -> Array:
    return Array("work", length)


def table() -> Array:
    return Array("table")


class Fault(Exception):
    """A rule failed while it ran. The arguments are what went wrong, and the number of the source line."""


# The faults. `_runtime/backends/machine.py` has their messages.
OVERFLOW = 1
DIVISION_BY_ZERO = 2
ENDLESS = 3
LIST_FULL = 4
IS_NONE = 5
CELL_TAKEN = 6
OFF_BOARD = 7
NOT_LAID = 8
CONFLICT = 9
STUCK = 10
TOO_MANY_MOVES = 11
NOT_OWN = 12
OUT_OF_BOUNDS = 13
UNPLAYABLE = 14
TOO_LONG = 15

GAMES_AT_ONCE = 256
SCRIPT_LINES = 2048
LOG_LINES = 1024

settings = table()
choice_options = table()  # where the options of a choice start in choice_option
choice_option = table()

player_count = state()
score = state(SEATS)
category_score = state(CATEGORY_COUNT * SEATS)
is_winner = state(SEATS)

# Zones hold tiles or figures in order. A board is a zone too, and has one of the lowest numbers.
zone_first = state(ZONES)
zone_last = state(ZONES)
zone_size = state(ZONES)
zone_viewers = table()  # a bit for each player
zone_owner = table()

tile_zone = state(TILES)
tile_next = state(TILES)
tile_previous = state(TILES)
tile_cell = state(TILES)
tile_rotation = state(TILES)
tile_design = table()
design_tiles = table()  # each design's first tile; those of the next design follow its last
tile_segments = table()  # each tile's first segment; those of the next tile follow its last
tile_faces = table()  # each tile's first face; a face is a design in one rotation
tile_hash_key = table()  # a random key that is made from the tile's name
tile_looks = table()  # a tile's distinct rotations run from tile_looks up to tile_looks_end
tile_looks_end = table()
# Hidden tiles in the same pool cannot be told apart by that player.
tile_pool = state(POOLS)
is_dealt = state()  # whether they were dealt anew

tile_terrains = table()  # a bit for each kind of its segments
tile_fits = table()  # where its rows of design_fits start
design_fits = table()  # a bit for each rotation that fits two opposite neighbours
lowest_bit = table()
bit_count = table()

face_edges = table()  # the terrain of each edge, in EDGE_BITS bits
face_port = table()  # for each rim point, 1 + the index of the segment that reaches it

# A site is a cell that holds a tile or lies beside one. Sites are found by a hash of the cell.
bucket_first = state(BUCKET_MASK + 1)
site_chain = state(SITES)
site_cell = state(SITES)
site_tile = state(SITES)
site_demand = state(SITES)  # the edges that face it, packed like face_edges
site_mask = state(SITES)  # the sides on which it has a neighbour
site_north_south = state(SITES)  # the edges that face it again, as a row of design_fits each
site_east_west = state(SITES)
site_slot = state(SITES)  # its place in `frontier`
sites_used = state()
site_spare = state()
frontier = state(FRONTIER)  # the empty sites of each board, from its frontier_start on
frontier_size = state(ZONES)
frontier_start = table()
board_west = table()
board_east = table()
board_north = table()
board_south = table()
side_step = table()  # from a cell to its neighbours: north, east, south, west, then the corners

# A feature is known by one of its segments, the root. Its segments form a chain from there.
segment_root = state(SEGMENTS)
segment_next = state(SEGMENTS)
feature_size = state(SEGMENTS)
feature_open = state(SEGMENTS)  # ports that face an empty cell
feature_figure = state(SEGMENTS)
segment_tile = table()
segment_kind = table()
segment_ports = table()  # a bit for each, before rotation
segment_twin = table()  # the previous segment of its kind on its tile
segment_borders = table()  # where its neighbours start in border_segment
border_segment = table()
terrain_spot = table()  # how a move names a segment of this terrain that reaches no port

figure_zone = state(FIGURE_COUNT + 1)  # 0 for a figure at home
figure_tile = state(FIGURE_COUNT + 1)
figure_segment = state(FIGURE_COUNT + 1)
figure_next = state(FIGURE_COUNT + 1)  # the next figure on the same feature
figure_owner = table()
figure_kind = table()
player_figures = table()  # each player's first figure; those of the next player follow his last

# A fiber is a thread of play: fiber 0 is the game's own, and fiber n is player n's while all move at once.
fiber = work()  # the one that is running
waiting_at = state(SEATS)  # the ask at which each fiber waits, or 0
asked = state(SEATS)  # the player that each fiber waits for, or 0 for chance
fiber_busy = state(SEATS)
together_count = state()  # how many all-at-once steps have begun
is_over = state()
setup_lines = state()  # how many are still to come before the game starts
move_count = state()
draw_count = state()
# A stretch lasts from one move that is no default to the next. A record may name the defaults that the engine took
# silently in the current one, so these are counted for each action.
stretch = state()
silent_stretch = state(ACTIONS)
silent_count = state(ACTIONS)
silent_seats = state(ACTIONS)  # a bit for each seat

action_is_default = table()
action_notation = table()  # for each argument of each action
action_hash_key = table()  # a random key that is made from the action's word
action_counter = table()
ask_location = table()
ask_default = table()
ask_action = table()  # for each ask and form of move: the action, or one of the two codes below
DEFAULT_FIRST = 0  # the move is not on offer, so a default that was left out must come before it
NOT_SIMPLE = -1  # only the full reader can tell what the move means

fuel = work()
supposing = work()  # how many `suppose`s are under way
moves = work(MAX_MOVES * ROW)  # the moves that were listed or found
written = work(MAX_MOVES * ROW)  # the same moves as keys
chosen = work(ROW)  # the move that is being carried out
wanted = work(ROW)  # the keys of the move to look for
script = work(SCRIPT_LINES * ROW)  # the moves of a record, to be played in one go
outcomes = work(GAMES_AT_ONCE * OUTCOME)
games_done = work()
