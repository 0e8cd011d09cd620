"""Shows a game as one seat can see it. Seat 0 is an onlooker."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from tilewright._data.annotations import JsonValue
from tilewright._data.views import HIDDEN, BoardView, FigureView, LaidTile, NamedState, PositionView, View, ZoneView
from tilewright._program import Program, Variable
from tilewright._program.types import BOARD, FIGURE, FIGURE_KIND, FIGURE_ZONE, PLAYER, SEGMENT, TILE, ZONE, Type
from tilewright._runtime.match import Match
from tilewright._runtime.places import player_in
from tilewright._runtime.state_reader import StateReader

_Shown = TypeVar("_Shown")


def view_for(match: Match, seat: int) -> View:
    """Return the game as a seat sees it, without the others' moves in an unfinished all-at-once step."""
    position = view_of(match.seen_by(seat).state_reader(), seat)
    return {"game": match.runtime.program.game, "player": player_in(seat), "players": match.player_names(), **position}


def view_of(reader: StateReader, seat: int) -> PositionView:
    """Return one state as a seat sees it."""
    program = reader.program
    waiting = [fiber for fiber in range(program.sizes["SEATS"]) if reader.at("waiting_at", fiber)]
    fiber = seat if seat in waiting else min(waiting, default=0)
    has_segment_state = any(variable.name and variable.owner == SEGMENT for variable in program.variables)

    def board(number: int) -> BoardView:
        is_seen = reader.sees(seat, number)
        return [_laid_tile(reader, tile, seat, is_seen, has_segment_state) for tile in reader.tiles_in(number)]

    def zone(number: int) -> ZoneView:
        tiles = reader.tiles_in(number)
        ids = [_tile_id(reader, tile) for tile in tiles] if reader.sees(seat, number) else None
        return {"count": len(tiles), "tiles": ids}

    return {
        "to_move": [reader.at("asked", fiber) - 1 for fiber in waiting if reader.at("asked", fiber)],
        "step": program.asks[reader.at("waiting_at", fiber) - 1].origin.rule if waiting else None,
        "is_over": reader.is_over(),
        "scores": reader.scores(),
        "categories": reader.categories(),
        "winners": reader.winners(),
        "boards": _by_name(reader, BOARD, board),
        "zones": _by_name(reader, ZONE, zone),
        "figures": [_figure(reader, figure, seat) for figure in reader.figures()],
        "state": _named_state(reader, None, 0, seat),
        "player_state": [_named_state(reader, PLAYER, other, seat) for other in reader.seats()],
    }


def shown_name(program: Program, variable: Variable) -> str:
    """Return the name of a variable in views and events. That of a variant's variable starts with the variant's."""
    return variable.name if variable.module == program.game else f"{variable.module}.{variable.name}"


def _by_name(reader: StateReader, kind: Type, show: Callable[[int], _Shown]) -> dict[str, _Shown | list[_Shown]]:
    """Show all boards or all zones. One that each player has becomes a list by seat."""
    return {
        zone.name: [show(zone.number + seat - 1) for seat in reader.seats()] if zone.per_player else show(zone.number)
        for zone in reader.program.zones
        if zone.type == kind
    }


def _tile_id(reader: StateReader, tile: int) -> str:
    return reader.notation.text(TILE, reader.at("tile_design", tile))


def _laid_tile(reader: StateReader, tile: int, seat: int, is_seen: bool, has_segment_state: bool) -> LaidTile:
    grid = reader.program.grid
    shown: LaidTile = {
        "tile": _tile_id(reader, tile) if is_seen else HIDDEN,
        "cell": list(grid.coordinates(reader.at("tile_cell", tile))),
        "rotation": grid.degrees(reader.at("tile_rotation", tile)),
    }
    if state := _named_state(reader, TILE, tile, seat):
        shown["state"] = state
    if has_segment_state:
        segments = range(reader.at("tile_segments", tile), reader.at("tile_segments", tile + 1))
        if by_spot := {reader.spot(s): state for s in segments if (state := _named_state(reader, SEGMENT, s, seat))}:
            shown["segment_state"] = by_spot
    return shown


def _figure(reader: StateReader, figure: int, seat: int) -> FigureView:
    number, segment = reader.at("figure_zone", figure), reader.at("figure_segment", figure)
    zone = reader.zone(number) if number else None
    cell = reader.at("tile_cell", reader.at("figure_tile", figure)) if zone and zone.type != FIGURE_ZONE else 0
    return {
        "kind": reader.notation.text(FIGURE_KIND, reader.at("figure_kind", figure)),
        "owner": player_in(reader.at("figure_owner", figure)),
        "place": zone.name if zone else None,
        "place_owner": player_in(reader.owner_of_zone(number)),
        "cell": list(reader.program.grid.coordinates(cell)) if cell else None,
        "spot": reader.spot(segment) if segment else None,
        "state": _named_state(reader, FIGURE, figure, seat),
    }


def _named_state(reader: StateReader, owner: Type | None, row: int, seat: int) -> NamedState:
    """Show the variables of one owner. With no owner, show those of the game and of the flows that are running."""
    state: NamedState = {}
    for variable in reader.program.variables:
        if not variable.name or variable.owner != owner:
            continue
        own_row = seat if variable.in_fibers and reader.at("fiber_busy", seat) else row
        if not variable.resume_point or reader.at(variable.resume_point, own_row):
            state[shown_name(reader.program, variable)] = _value_of(reader, variable, own_row, seat)
    return state


def _value_of(reader: StateReader, variable: Variable, row: int, seat: int) -> JsonValue:
    def item(index: int) -> JsonValue:
        return reader.data(variable.type, reader.at(variable.array, row * variable.row_size + index), seat)

    if variable.index is None:
        return reader.data(variable.type, reader.value(variable, row), seat)
    if variable.index == PLAYER:
        return [item(other) for other in reader.seats()]
    return {name: item(index) for index, name in enumerate(reader.program.kinds[variable.index], 1)}
