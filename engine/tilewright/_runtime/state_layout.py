"""Says where a state keeps things, for code that reads so much of it that a StateReader would be too slow."""

from __future__ import annotations

from tilewright._program import Program, Variable


class StateLayout:
    """The offsets of a state's arrays, and the constant tables that go with them.

    An array is indexed by the number of a thing: `state[layout.tile_cell + tile]` is the cell of a tile.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        offset, constants = program.offset, program.constants
        self.zones = range(1, program.sizes["ZONES"])  # These are the numbers of all zones, with each player's.

        self.is_over = offset("is_over")
        # These arrays go by seat.
        self.score = offset("score")
        self.is_winner = offset("is_winner")
        # These go by fiber. Fiber 0 is the game's own thread of play, and fiber n is seat n's while all move at once.
        self.waiting_at = offset("waiting_at")  # This is the number of the ask at which it waits, or 0.
        self.asked = offset("asked")  # This is the seat that it waits for, or 0 for chance.
        self.fiber_busy = offset("fiber_busy")
        # These go by zone, by tile and by figure.
        self.zone_size = offset("zone_size")
        self.tile_zone = offset("tile_zone")
        self.tile_cell = offset("tile_cell")
        self.tile_rotation = offset("tile_rotation")
        self.figure_zone = offset("figure_zone")
        self.figure_tile = offset("figure_tile")
        self.figure_segment = offset("figure_segment")

        # These lists are the same in every state.
        self.design_of_tile = constants("tile_design")
        self.first_segment_of_tile = constants("tile_segments")  # A tile's segments end where the next tile's begin.
        self.tile_of_segment = constants("segment_tile")
        self.kind_of_figure = constants("figure_kind")
        self.owner_of_figure = constants("figure_owner")

    def figures(self, players: int) -> range:
        """Return the numbers of the figures in a game with so many players."""
        return range(1, self._program.constants("player_figures")[players + 1])

    def category_score(self, category: int) -> int:
        """Return the offset of the points by seat in a category, given its index in `Program.categories`."""
        return self._program.offset("category_score") + category * self._program.sizes["SEATS"]

    def rows_of(self, variable: Variable) -> int:
        """Return the offset of a variable's first row."""
        return self._program.offset(variable.array)

    def resume_point_of(self, variable: Variable) -> int:
        """For a flow's variable, return the offset of the array by fiber that is 0 unless the flow is running."""
        return self._program.offset(variable.resume_point)
