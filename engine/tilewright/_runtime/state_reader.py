"""Reads a game's state, and puts its values into words and into JSON.

Seats, tiles, segments, figures and zones go by their numbers, which count from 1. The number 0 stands for none.
"""

from __future__ import annotations

from collections.abc import Sequence

from tilewright._data.annotations import JsonValue
from tilewright._data.views import HIDDEN
from tilewright._errors import listing
from tilewright._program import Variable, Zone
from tilewright._program.layout import ZONE_BITS
from tilewright._program.types import (
    BOARD,
    CELL,
    FEATURE,
    FIGURE,
    FIGURE_KIND,
    FIGURE_ZONE,
    NUMBER,
    PLAYER,
    ROTATION,
    SEGMENT,
    TERRAIN,
    TILE,
    TRUTH,
    ZONE,
    Type,
)
from tilewright._runtime.notation import Notation

_FIRST_LOST_POOL = 1 << ZONE_BITS  # The pools below this one hold tiles that have been hidden since the game began.


class StateReader:
    """A look at one state. It follows the state as that changes."""

    def __init__(self, notation: Notation, state: Sequence[int]) -> None:
        self.notation = notation
        self.program = notation.program
        self.state = state

    def at(self, array: str, index: int = 0) -> int:
        """Read one of the kernel's arrays by its name. Code outside the runtime uses the methods below instead."""
        buffer, offset, _ = self.program.arrays[array]
        return int((self.state if buffer == "state" else self.program.table)[offset + index])

    def seats(self) -> range:
        return range(1, self.at("player_count") + 1)

    def by_seat(self, array: str, row: int = 0) -> list[int]:
        start = self.program.offset(array) + row * self.program.sizes["SEATS"] + 1
        return list(self.state[start : start + self.at("player_count")])

    def is_over(self) -> bool:
        return bool(self.at("is_over"))

    def move_count(self) -> int:
        return self.at("move_count")

    def scores(self) -> list[int]:
        return self.by_seat("score")

    def has_won(self) -> list[int]:
        """Return 1 or 0 for each seat."""
        return self.by_seat("is_winner")

    def winners(self) -> list[int]:
        """Return the winners, counted from 0 as users count players."""
        return [player for player, won in enumerate(self.has_won()) if won]

    def points_in(self, category: int) -> list[int]:
        """Return each seat's points in a category, which is given by its index in `Program.categories`."""
        return self.by_seat("category_score", category)

    def categories(self) -> dict[str, list[int]]:
        """Return each seat's points by category, without the categories in which nobody has any."""
        found = {name: self.points_in(row) for row, name in enumerate(self.program.categories)}
        return {name: points for name, points in found.items() if any(points)}

    def tiles_in(self, zone: int) -> list[int]:
        state, next_tile = self.state, self.program.offset("tile_next")
        tiles, tile = [], self.at("zone_first", zone)
        while tile:
            tiles.append(tile)
            tile = state[next_tile + tile]
        return tiles

    def tile_of_segment(self, segment: int) -> int:
        return self.at("segment_tile", segment)

    def owner_of_zone(self, zone: int) -> int:
        return self.at("zone_owner", zone)

    def figures(self) -> range:
        return range(1, self.at("player_figures", self.at("player_count") + 1))

    def zone(self, number: int) -> Zone:
        return next(zone for zone in reversed(self.program.zones) if zone.number <= number)

    def sees(self, seat: int, zone: int) -> bool:
        """Tell whether a seat can see what lies in a zone. Seat 0 is an onlooker."""
        return self.zone(zone).seen_by == "all" or bool(self.at("zone_viewers", zone) >> seat & 1)

    def sees_tile(self, seat: int, tile: int) -> bool:
        return self.sees(seat, self.at("tile_zone", tile))

    def out_of_sight(self, seat: int) -> list[int]:
        """Return for each design how many of its tiles the seat has seen, but cannot see now."""
        counts, sizes = [0] * len(self.program.designs), self.program.sizes
        if seat and self.program.has_secrets:
            start = self.program.offset("tile_pool")
            for tile, pool in enumerate(self.state[start + seat : start + sizes["POOLS"] : sizes["SEATS"]]):
                if pool >= _FIRST_LOST_POOL and not self.sees_tile(seat, tile):
                    counts[self.at("tile_design", tile) - 1] += 1
        return counts

    def value(self, variable: Variable, row: int) -> int | list[int]:
        start = row * variable.row_size
        first = self.at(variable.array, start)
        return [self.at(variable.array, start + 1 + n) for n in range(first)] if variable.type.is_list else first

    def spot(self, segment: int) -> str:
        """Return the name that moves give a segment, as its tile lies now."""
        grid, ports = self.program.grid, self.at("segment_ports", segment)
        points = [point for point, port in enumerate(grid.port_of_point) if ports >> port & 1]
        if not points:
            return self.notation.text(SEGMENT, self.at("terrain_spot", self.at("segment_kind", segment)))
        return grid.spot(points, self.at("tile_rotation", self.tile_of_segment(segment)))

    def words(self, kind: Type, value: int | list[int], seat: int = 0) -> str:
        """Write a value for a sentence. If a seat is given, tiles that it cannot see are not named."""
        if isinstance(value, list):
            return listing(dict.fromkeys(self.words(kind.element, item, seat) for item in value)) or "nothing"
        if not value and kind.may_be_none:
            return "blank edge" if kind == TERRAIN else "none"
        if kind == TILE and seat and not self.sees_tile(seat, value):
            return "a hidden tile"
        if kind.is_choice and kind.item:
            return listing((self.words(kind.item, option) for option in self.program.choices[value - 1]), "or")
        if kind == FEATURE:
            return self.words(TERRAIN, self.at("segment_kind", value))
        if kind == FIGURE:
            owner, name = self.at("figure_owner", value), self.words(FIGURE_KIND, self.at("figure_kind", value))
            return f"p{owner}'s {name}" if owner else f"the {name}"
        if kind in (ZONE, BOARD, FIGURE_ZONE):
            owner = self.at("zone_owner", value)
            return (f"p{owner}'s " if owner else "the ") + self.zone(value).name.rpartition(".")[2]
        if kind == SEGMENT:
            return self.spot(value)
        if kind == ROTATION:
            return str(self.program.grid.degrees(value))
        return self.notation.text(kind, self.at("tile_design", value) if kind == TILE else value)

    def data(self, kind: Type, value: int | list[int], seat: int | None) -> JsonValue:
        """Return a value as a seat's view shows it, with `?` for a tile that it cannot see. None sees everything."""
        if isinstance(value, list):
            return [self.data(kind.element, item, seat) for item in value]
        if kind in (NUMBER, TRUTH, ROTATION):
            return bool(value) if kind == TRUTH else value if kind == NUMBER else self.program.grid.degrees(value)
        if not value:
            return None
        if kind in (PLAYER, FIGURE):
            return value - 1
        if kind == CELL:
            return list(self.program.grid.coordinates(value))
        if kind in (TILE, SEGMENT, FEATURE):
            tile = value if kind == TILE else self.at("segment_tile", value)
            if seat is not None and not self.sees_tile(seat, tile):
                return HIDDEN
            if kind != TILE:
                return {"cell": self.data(CELL, self.at("tile_cell", tile), seat), "spot": self.spot(value)}
        return self.words(kind, value)
