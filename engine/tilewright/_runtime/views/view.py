"""What a player can see of a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tilewright._program import Variable, Zone
from tilewright._program.types import (
    BOARD,
    CELL,
    FIGURE,
    FIGURE_KIND,
    FIGURE_ZONE,
    PLAYER,
    ROTATION,
    SEGMENT,
    TILE,
    ZONE,
    Type,
)
from tilewright._runtime.match import Match
from tilewright._runtime.state_reader import StateReader


def view_for(match: Match, seat: int) -> dict[str, Any]:
    """The game as a seat sees it. Seat 0 is an onlooker."""
    head = {"game": match.runtime.program.game, "player": seat - 1 if seat else None, "players": match.player_names()}
    return head | view_of(match.seen_by(seat).reading(), seat)


def view_of(reading: StateReader, seat: int) -> dict[str, Any]:
    """The position as a seat sees it. Seat 0 is an onlooker."""
    program = reading.program
    waiting = [fiber for fiber in range(program.sizes["SEATS"]) if reading.at("waiting_at", fiber)]
    fiber = seat if seat in waiting else min(waiting, default=0)

    def places(wanted: Type, show: Callable[[int], object]) -> dict[str, Any]:
        return {zone.name: _per_owner(reading, zone, show) for zone in program.zones if zone.type == wanted}

    has_segment_state = any(variable.name and variable.owner == SEGMENT for variable in program.variables)

    def board(number: int) -> list[dict[str, Any]]:
        return [_laid_tile(reading, tile, seat, has_segment_state) for tile in reading.tiles_in(number)]

    def zone(number: int) -> dict[str, Any]:
        tiles = reading.tiles_in(number)
        return {"count": len(tiles), "tiles": reading.data(TILE, tiles, seat) if reading.sees(seat, number) else None}

    return {
        "to_move": [reading.at("asked", fiber) - 1 for fiber in waiting if reading.at("asked", fiber)],
        "step": program.asks[reading.at("waiting_at", fiber) - 1].origin.rule if waiting else None,
        "is_over": bool(reading.at("is_over")),
        "scores": reading.by_seat("score"),
        "categories": reading.categories(),
        "winners": [index for index, won in enumerate(reading.by_seat("is_winner")) if won],
        "boards": places(BOARD, board),
        "zones": places(ZONE, zone),
        "figures": [_figure(reading, figure, seat) for figure in reading.figures()],
        "state": _variables(reading, None, 0, seat),
        "player_state": [_variables(reading, PLAYER, other, seat) for other in reading.seats()],
    }


def _per_owner(reading: StateReader, zone: Zone, show: Callable[[int], object]) -> Any:
    return [show(zone.number + seat - 1) for seat in reading.seats()] if zone.per_player else show(zone.number)


def _laid_tile(reading: StateReader, tile: int, seat: int, has_segment_state: bool) -> dict[str, Any]:
    shown = {
        "tile": reading.data(TILE, tile, seat),
        "cell": reading.data(CELL, reading.at("tile_cell", tile), seat),
        "rotation": reading.data(ROTATION, reading.at("tile_rotation", tile), seat),
    }
    segments = (
        range(reading.at("tile_segments", tile), reading.at("tile_segments", tile + 1)) if has_segment_state else ()
    )
    marks = {reading.spot(s): state for s in segments if (state := _variables(reading, SEGMENT, s, seat))}
    extras = {"state": _variables(reading, TILE, tile, seat), "segment_state": marks}
    return shown | {key: value for key, value in extras.items() if value}


def _figure(reading: StateReader, figure: int, seat: int) -> dict[str, Any]:
    zone, segment = reading.at("figure_zone", figure), reading.at("figure_segment", figure)
    place = reading.zone(zone) if zone else None
    return {
        "kind": reading.data(FIGURE_KIND, reading.at("figure_kind", figure), seat),
        "owner": reading.data(PLAYER, reading.at("figure_owner", figure), seat),
        "place": place.name if place else None,
        "place_owner": reading.data(PLAYER, reading.at("zone_owner", zone), seat),
        "cell": None
        if place is None or place.type == FIGURE_ZONE
        else reading.data(CELL, reading.at("tile_cell", reading.at("figure_tile", figure)), seat),
        "spot": reading.spot(segment) if segment else None,
        "state": _variables(reading, FIGURE, figure, seat),
    }


def _variables(reading: StateReader, owner: Type | None, row: int, seat: int) -> dict[str, Any]:
    """The named state of one owner; without an owner, that of the game and of the flows that are running."""
    found = {}
    for variable in reading.program.variables:
        if not variable.name or variable.owner != owner:
            continue
        own_row = seat if variable.in_fibers and reading.at("fiber_busy", seat) else row
        if not variable.resume_point or reading.at(variable.resume_point, own_row):
            name = variable.name if variable.module == reading.program.game else f"{variable.module}.{variable.name}"
            found[name] = _shown(reading, variable, own_row, seat)
    return found


def _shown(reading: StateReader, variable: Variable, row: int, seat: int) -> Any:
    def single(index: int) -> Any:
        return reading.data(variable.type, reading.at(variable.array, row * variable.row_size + index), seat)

    if variable.index is None:
        return reading.data(variable.type, reading.value(variable, row), seat)
    if variable.index == PLAYER:
        return [single(other) for other in reading.seats()]
    return {name: single(index) for index, name in enumerate(reading.program.kinds[variable.index], 1)}
