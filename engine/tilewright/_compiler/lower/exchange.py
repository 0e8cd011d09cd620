"""Writes the function by which hidden tiles change places, in all the state that these rules keep of tiles."""

from __future__ import annotations

from tilewright._compiler.code.shorthand import binary, element
from tilewright._compiler.lower.builder import Builder
from tilewright._compiler.lower.unit import Unit
from tilewright._program.code import Rounds
from tilewright._program.types import TILE

_FREE = Rounds(0)  # this is the engine's own work, so it costs no fuel


def write_exchange(unit: Unit) -> None:
    out, sizes, variables = Builder(unit), unit.sizes, unit.memory.variables.values()
    row_sizes = {"tile_zone": 1, "tile_next": 1, "tile_previous": 1, "tile_pool": sizes["SEATS"]}
    row_sizes |= {variable.array: variable.row_size for variable in variables if variable.owner == TILE}
    for array, row_size in row_sizes.items():
        _move_rows(array, row_size, out)

    for array, size in (
        ("tile_next", "TILES"),
        ("tile_previous", "TILES"),
        ("zone_first", "ZONES"),
        ("zone_last", "ZONES"),
    ):
        _redirect(array, sizes[size], out)
    for variable in variables:
        if variable.type.element == TILE:
            length = unit.memory.arrays[variable.array].length
            _redirect(variable.array, length, out, variable.row_size if variable.type.is_list else 0)
    out.finish("exchange_tiles")


def _move_rows(array: str, row_size: int, out: Builder) -> None:
    """Each hidden tile's row goes to the tile that takes its place."""
    hidden = element("hidden_count")
    with out.for_range(0, row_size, _FREE, "column") as column:
        with out.for_range(0, hidden, _FREE) as index:
            out.assign(element("carried", index), element(array, element("hidden_by_place", index) * row_size + column))
        with out.for_range(0, hidden, _FREE) as index:
            out.assign(element(array, element("shuffled", index) * row_size + column), element("carried", index))


def _redirect(array: str, length: int, out: Builder, list_size: int = 0) -> None:
    """Whatever names a hidden tile names its stand-in afterwards. A list's row starts with its length, which stays."""
    with out.for_range(0, length, _FREE) as index, out.if_(binary(index, "%", list_size) if list_size else None):
        out.assign(element(array, index), element("stand_in", element(array, index)))
