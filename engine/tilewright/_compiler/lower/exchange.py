"""Writes the function by which hidden tiles change places, in all the state that these rules keep of tiles."""

from __future__ import annotations

from tilewright._compiler.lower.meter import Rounds
from tilewright._compiler.lower.unit import Unit, Writer
from tilewright._program.types import TILE


def add_exchange(unit: Unit) -> None:
    out, sizes = Writer(unit), unit.program.sizes
    out.has_effects = True
    free = Rounds(0)  # this is the engine's work, and no rule's
    rows = {"tile_zone": 1, "tile_next": 1, "tile_previous": 1, "tile_pool": sizes["SEATS"]}
    rows |= {variable.array: variable.row_size for variable in unit.slots.values() if variable.owner == TILE}
    for array, size in rows.items():
        with out.block(f"for column in range({size})", free):
            with out.block("for index in range(hidden_count[0])", free):
                out(f"carried[index] = {array}[hidden_by_place[index] * {size} + column]")
            with out.block("for index in range(hidden_count[0])", free):
                out(f"{array}[shuffled[index] * {size} + column] = carried[index]")

    lengths = {"tile_next": "TILES", "tile_previous": "TILES", "zone_first": "ZONES", "zone_last": "ZONES"}
    pointers = [(array, length, "") for array, length in lengths.items()]
    for variable in unit.slots.values():
        if variable.type.element == TILE:
            is_tile = f"index % {variable.row_size}" if variable.type.is_list else ""  # a row starts with its length
            pointers.append((variable.array, str(unit.arrays[variable.array][1]), is_tile))
    for array, length, is_tile in pointers:
        with out.block(f"for index in range({length})", free), out.only_if(is_tile):
            out(f"{array}[index] = stand_in[{array}[index]]")
    unit.function([], out, "exchange_tiles")
