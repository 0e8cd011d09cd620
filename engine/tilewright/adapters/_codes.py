"""Values as the whole numbers of an observation. Things count from 1; 0 is none, and -1 a hidden tile."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from tilewright._kernel.board.cells import AXIS_BITS, AXIS_MASK, ORIGIN
from tilewright._program.types import BOARD, PLAYER, SEGMENT, TILE
from tilewright._runtime.notation import Notation
from tilewright._runtime.state_reader import StateReader
from tilewright.adapters._cells import numbers_of, tiles_in
from tilewright.adapters._layout import kind_name

HIDDEN = -1
WIDTHS = {"cell": 3, "segment": 4, "feature": 4}  # every other value is one number


class Codes:
    def __init__(self, notation: Notation, players: int) -> None:
        program = notation.program
        reading = StateReader(notation, program.initial_state)
        self.players = players
        self.designs, self.segment_tiles = program.constants("tile_design"), program.constants("segment_tile")
        self.tile_zone, self.tile_rotation = program.offset("tile_zone"), program.offset("tile_rotation")
        self.tile_cell = program.offset("tile_cell")
        self.boards = [n for zone in program.zones if zone.type == BOARD for n in numbers_of(zone, players)]
        zones = range(1, program.sizes["ZONES"])
        self.visible = [[True, *(reading.sees(seat, zone) for zone in zones)] for seat in range(players + 1)]
        self.spots: dict[tuple[int, int], int] = {}

        def place(number: int) -> str:
            owner = reading.at("zone_owner", number)
            return reading.zone(number).name + (f" of p{owner}" if owner else "")

        names = {kind_name(program, kind): names for kind, names in program.kinds.items()} | {
            "tile": list(notation.names[TILE].values()),
            "spot": list(notation.names[SEGMENT].values()),
            "player": list(notation.names[PLAYER].values())[:players],
            "place": [place(zone) for zone in zones],
            "step": [ask.origin.rule for ask in program.asks],
        }
        for kind in (variable.type.element for variable in program.variables if variable.name):
            if kind.is_choice and kind.item:  # choices of all kinds are numbered in one row
                known = notation.names.get(kind.item, {})
                names[kind_name(program, kind)] = [
                    "/".join(known.get(option, str(option)) for option in options) for options in program.choices
                ]
        self.names = {kind: ("", *own) for kind, own in names.items()}


class Sight:
    """One seat's look at one state. Seat 0 is an onlooker."""

    def __init__(self, codes: Codes, reading: StateReader, seat: int, begun: Sequence[int]) -> None:
        self.codes, self.reading, self.state, self.seat, self.begun = codes, reading, reading.state, seat, begun
        self.visible = codes.visible[seat]
        self.laid = {board: tiles_in(reading, board) for board in codes.boards}

    @cached_property
    def all_laid(self) -> list[int]:
        return [tile for tiles in self.laid.values() for tile in tiles]

    def coded(self, kind: str, values: Sequence[int]) -> Sequence[int]:
        """`values` are as the state holds them."""
        match kind:
            case "tile":
                return [self.codes.designs[tile] if self.sees(tile) else HIDDEN for tile in values]
            case "rotation":
                return [value & 3 for value in values]
            case "cell":
                return [number for cell in values for number in _cell(cell)]
            case "spot":
                return [segment and self.spot(segment) for segment in values]
            case "segment" | "feature":
                return [number for segment in values for number in self.segment(segment)]
        return values

    def sees(self, tile: int) -> bool:
        return self.visible[self.state[self.codes.tile_zone + tile]]

    def spot(self, segment: int) -> int:
        codes = self.codes
        lying = segment, self.state[codes.tile_rotation + codes.segment_tiles[segment]]
        if lying not in codes.spots:
            codes.spots[lying] = codes.names["spot"].index(self.reading.spot(segment))
        return codes.spots[lying]

    def segment(self, segment: int) -> tuple[int, ...]:
        tile = self.codes.segment_tiles[segment]
        if not self.sees(tile):
            return 0, 0, 0, HIDDEN
        return *_cell(self.state[self.codes.tile_cell + tile]), segment and self.spot(segment)


def _cell(cell: int) -> tuple[int, int, int]:
    return (1, (cell & AXIS_MASK) - ORIGIN, (cell >> AXIS_BITS & AXIS_MASK) - ORIGIN) if cell else (0, 0, 0)
