"""Turns values into the whole numbers of an observation. Things count from 1; 0 is none, and -1 a hidden tile."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain

from tilewright._program.types import BOARD, PLAYER, SEGMENT, TILE
from tilewright._runtime.notation import Notation
from tilewright._runtime.state_layout import StateLayout
from tilewright._runtime.state_reader import StateReader
from tilewright.adapters._layout import kind_name

HIDDEN = -1
WIDTHS = {"cell": 3, "segment": 4, "feature": 4}  # These take so many numbers. Every other value takes one.


class ValueCodes:
    """What the numbers in the observations of one game mean. `names` has the name of each number, by its kind."""

    def __init__(self, notation: Notation, players: int) -> None:
        program = notation.program
        reader = StateReader(notation, program.initial_state)
        self.players = players
        grid = program.grid
        # An observation converts hundreds of cells and rotations, and a cached answer is quicker than a call.
        self.cell = lru_cache(maxsize=4096)(lambda cell: (1, *grid.coordinates(cell)) if cell else (0, 0, 0))
        self.turns = lru_cache(maxsize=None)(grid.turns)
        self.layout = StateLayout(program)
        self.boards = [n for zone in program.zones if zone.type == BOARD for n in zone.numbers(players)]
        zones = self.layout.zones
        # For each seat, this says which zones it can see. Zone 0 stands for none.
        self.visible = [[True, *(reader.sees(seat, zone) for zone in zones)] for seat in range(players + 1)]
        self.spots: dict[tuple[int, int], int] = {}  # This remembers the code of a spot by segment and rotation.

        def place(number: int) -> str:
            owner = reader.owner_of_zone(number)
            return reader.zone(number).name + (f" of p{owner}" if owner else "")

        names = {kind_name(program, kind): names for kind, names in program.kinds.items()} | {
            "tile": list(notation.names[TILE].values()),
            "spot": list(notation.names[SEGMENT].values()),
            "player": list(notation.names[PLAYER].values())[:players],
            "place": [place(zone) for zone in zones],
            "step": [ask.origin.rule for ask in program.asks],
        }
        for kind in (variable.type.element for variable in program.variables if variable.name):
            if kind.is_choice and kind.item:  # The choices of all kinds are numbered together.
                known = notation.names.get(kind.item, {})
                names[kind_name(program, kind)] = [
                    "/".join(known.get(option, str(option)) for option in options) for options in program.choices
                ]
        self.names = {kind: ("", *own) for kind, own in names.items()}


class SeatState:
    """A state as one seat sees it. Seat 0 is an onlooker."""

    def __init__(self, codes: ValueCodes, reader: StateReader, seat: int, begun: Sequence[int]) -> None:
        self.codes, self.reader, self.state, self.seat, self.begun = codes, reader, reader.state, seat, begun
        self.layout, self.visible = codes.layout, codes.visible[seat]
        self.laid = {board: reader.tiles_in(board) for board in codes.boards}

    @cached_property
    def all_laid(self) -> list[int]:
        return [tile for tiles in self.laid.values() for tile in tiles]

    def coded(self, kind: str, values: Sequence[int]) -> Sequence[int]:
        """Turn values of one kind, as the state holds them, into the numbers of an observation."""
        match kind:
            case "tile":
                return [self.layout.design_of_tile[tile] if self.sees(tile) else HIDDEN for tile in values]
            case "rotation":
                return list(map(self.codes.turns, values))
            case "cell":
                return list(chain.from_iterable(map(self.codes.cell, values)))
            case "spot":
                return [segment and self.spot(segment) for segment in values]
            case "segment" | "feature":
                return [number for segment in values for number in self.segment(segment)]
        return values

    def sees(self, tile: int) -> bool:
        return self.visible[self.state[self.layout.tile_zone + tile]]

    def spot(self, segment: int) -> int:
        codes = self.codes
        key = segment, self.state[self.layout.tile_rotation + self.layout.tile_of_segment[segment]]
        if key not in codes.spots:
            codes.spots[key] = codes.names["spot"].index(self.reader.spot(segment))
        return codes.spots[key]

    def segment(self, segment: int) -> tuple[int, ...]:
        tile = self.layout.tile_of_segment[segment]
        if not self.sees(tile):
            return 0, 0, 0, HIDDEN
        return *self.codes.cell(self.state[self.layout.tile_cell + tile]), segment and self.spot(segment)
