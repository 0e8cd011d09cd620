"""Reads a game's state, and puts its values into words and into JSON."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tilewright._errors import listing
from tilewright._program import Variable, Zone
from tilewright._program.types import (
    BOARD,
    CELL,
    FEATURE,
    FIGURE,
    FIGURE_KIND,
    FIGURE_ZONE,
    NUMBER,
    PLAYER,
    PORTS,
    ROTATION,
    SEGMENT,
    TERRAIN,
    TILE,
    TRUTH,
    ZONE,
    Type,
)
from tilewright._runtime.notation import Notation, coordinates


class StateReader:
    def __init__(self, notation: Notation, state: Sequence[int]) -> None:
        self.notation = notation
        self.program = notation.program
        self.state = state

    def at(self, array: str, index: int = 0) -> int:
        buffer, offset, _ = self.program.arrays[array]
        return int((self.state if buffer == "state" else self.program.table)[offset + index])

    def seats(self) -> range:
        return range(1, self.at("player_count") + 1)

    def by_seat(self, array: str, row: int = 0) -> list[int]:
        start = self.program.offset(array) + row * self.program.sizes["SEATS"] + 1
        return list(self.state[start : start + self.at("player_count")])

    def categories(self) -> dict[str, list[int]]:
        found = {name: self.by_seat("category_score", row) for row, name in enumerate(self.program.categories)}
        return {name: points for name, points in found.items() if any(points)}

    def tiles_in(self, zone: int) -> list[int]:
        tiles = []
        tile = self.at("zone_first", zone)
        while tile:
            tiles.append(tile)
            tile = self.at("tile_next", tile)
        return tiles

    def figures(self) -> range:
        return range(1, self.at("player_figures", self.at("player_count") + 1))

    def zone(self, number: int) -> Zone:
        return next(zone for zone in reversed(self.program.zones) if zone.number <= number)

    def sees(self, seat: int, zone: int) -> bool:
        """Seat 0 is an onlooker."""
        return self.zone(zone).seen_by == "all" or bool(self.at("zone_viewers", zone) >> seat & 1)

    def value(self, variable: Variable, row: int) -> int | list[int]:
        start = row * variable.row_size
        first = self.at(variable.array, start)
        return [self.at(variable.array, start + 1 + n) for n in range(first)] if variable.type.is_list else first

    def spot(self, segment: int) -> str:
        turns = self.at("tile_rotation", self.at("segment_tile", segment)) & 3
        ports = [port for port in range(len(PORTS)) if self.at("segment_ports", segment) >> port & 1]
        turned = [(port + turns) % 4 if port < 4 else 4 + (port - 4 + 2 * turns) % 8 for port in ports]
        key = min(turned) + 1 if turned else self.at("terrain_spot", self.at("segment_kind", segment))
        return self.notation.text(SEGMENT, key)

    def words(self, kind: Type, value: int | list[int], seat: int = 0) -> str:
        """As it stands in a sentence; for a seat, without naming tiles that it cannot see."""
        if isinstance(value, list):
            return listing(dict.fromkeys(self.words(kind.element, item, seat) for item in value)) or "nothing"
        if not value and kind.may_be_none:
            return "blank edge" if kind == TERRAIN else "none"
        if kind == TILE and seat and not self.sees(seat, self.at("tile_zone", value)):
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
        key = self.at("tile_design", value) if kind == TILE else value & 3 if kind == ROTATION else value
        return self.notation.text(kind, key)

    def data(self, kind: Type, value: int | list[int], seat: int | None) -> Any:
        """As it stands in the view of a seat: a tile that it cannot see is `?`. None sees all."""
        if isinstance(value, list):
            return [self.data(kind.element, item, seat) for item in value]
        if kind in (NUMBER, TRUTH, ROTATION):
            return bool(value) if kind == TRUTH else value if kind == NUMBER else 90 * (value & 3)
        if not value:
            return None
        if kind in (PLAYER, FIGURE):
            return value - 1
        if kind == CELL:
            return list(coordinates(value))
        if kind in (TILE, SEGMENT, FEATURE):
            tile = value if kind == TILE else self.at("segment_tile", value)
            if seat is not None and not self.sees(seat, self.at("tile_zone", tile)):
                return "?"
            if kind != TILE:
                return {"cell": self.data(CELL, self.at("tile_cell", tile), seat), "spot": self.spot(value)}
        return self.words(kind, value)
