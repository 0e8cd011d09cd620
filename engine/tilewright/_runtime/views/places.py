"""Where things are, as moves, events and the ledger say it."""

from __future__ import annotations

from typing import Any

from tilewright._kernel.board.cells import BOARD_SHIFT
from tilewright._program.types import CELL, FEATURE, FIGURE, PLAYER, SEGMENT, TILE, Type
from tilewright._runtime.notation import coordinates
from tilewright._runtime.state_reader import StateReader

Entry = dict[str, Any]


def place_of(reading: StateReader, zone: int, cell: int = 0) -> Entry:
    place = {"place": reading.zone(zone).name, "owner": reading.data(PLAYER, reading.at("zone_owner", zone), None)}
    return place | {"cell": list(coordinates(cell))} if cell else place


def place_of_tile(reading: StateReader, tile: int) -> Entry:
    return place_of(reading, reading.at("tile_zone", tile), reading.at("tile_cell", tile))


def places_on_boards(reading: StateReader, kind: Type, value: int | list[int]) -> list[Entry]:
    """Where these things lie. Whatever is on no board may be a secret, and is left out."""
    if isinstance(value, list):
        return [place for item in value for place in places_on_boards(reading, kind.element, item)]
    if not value:
        return []
    if kind == CELL:
        return [place_of(reading, value >> BOARD_SHIFT, value)]
    if kind == FIGURE:
        segment, tile = reading.at("figure_segment", value), reading.at("figure_tile", value)
        return places_on_boards(reading, *((SEGMENT, segment) if segment else (TILE, tile)))
    if kind == FEATURE:
        segment, places = reading.at("segment_root", value), []
        while segment:
            places += places_on_boards(reading, SEGMENT, segment)
            segment = reading.at("segment_next", segment)
        return sorted(places, key=lambda place: (place["cell"], place["spot"]))
    tile = value if kind == TILE else reading.at("segment_tile", value)
    spot = {} if kind == TILE else {"spot": reading.spot(value)}
    return [place_of_tile(reading, tile) | spot] if reading.at("tile_cell", tile) else []
