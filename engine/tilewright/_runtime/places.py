"""Says where things are, in the form that moves, events and the ledger share."""

from __future__ import annotations

from tilewright._data.places import GamePlace
from tilewright._program.types import CELL, FEATURE, FIGURE, SEGMENT, TILE, Type
from tilewright._runtime.state_reader import StateReader


def player_in(seat: int) -> int | None:
    """Turn a seat into a player as users count them, from 0. Seat 0 is nobody."""
    return seat - 1 if seat else None


def place_of(reader: StateReader, zone: int, cell: int = 0) -> GamePlace:
    """Describe a zone, or a cell of a board."""
    place: GamePlace = {"place": reader.zone(zone).name, "owner": player_in(reader.owner_of_zone(zone))}
    if cell:
        place["cell"] = list(reader.program.grid.coordinates(cell))
    return place


def place_of_cell(reader: StateReader, cell: int) -> GamePlace:
    """Describe a cell together with its board."""
    return place_of(reader, reader.program.grid.board_of(cell), cell)


def place_of_tile(reader: StateReader, tile: int) -> GamePlace:
    """Describe where a tile lies."""
    return place_of(reader, reader.at("tile_zone", tile), reader.at("tile_cell", tile))


def places_on_boards(reader: StateReader, kind: Type, value: int | list[int]) -> list[GamePlace]:
    """Describe where these things lie. Whatever is on no board may be a secret, and is left out."""
    if isinstance(value, list):
        return [place for item in value for place in places_on_boards(reader, kind.element, item)]
    if not value:
        return []
    if kind == CELL:
        return [place_of_cell(reader, value)]
    if kind == FIGURE:
        segment, tile = reader.at("figure_segment", value), reader.at("figure_tile", value)
        return places_on_boards(reader, *((SEGMENT, segment) if segment else (TILE, tile)))
    if kind == FEATURE:
        segment, places = reader.at("segment_root", value), []
        while segment:
            places += places_on_boards(reader, SEGMENT, segment)
            segment = reader.at("segment_next", segment)
        return sorted(places, key=lambda place: (place["cell"], place["spot"]))
    tile = value if kind == TILE else reader.tile_of_segment(value)
    if not reader.at("tile_cell", tile):
        return []
    place = place_of_tile(reader, tile)
    if kind != TILE:
        place["spot"] = reader.spot(value)
    return [place]
