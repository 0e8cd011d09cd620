"""Compares two states of one game."""

from __future__ import annotations

from tilewright._runtime.state_reader import StateReader


def changed_rows(before: StateReader, after: StateReader, *arrays: str) -> list[int]:
    """Return the rows in which any of these arrays of the kernel differ."""
    rows: set[int] = set()
    for array in arrays:
        _, start, length = after.program.arrays[array]
        old, new = before.state[start : start + length], after.state[start : start + length]
        rows.update(() if old == new else (row for row in range(length) if old[row] != new[row]))
    return sorted(rows)


def reveals_a_tile(before: StateReader, after: StateReader) -> bool:
    """Tell whether a tile has moved to where some player sees it who could not see it before."""
    return any(
        after.sees_tile(seat, tile) and not before.sees_tile(seat, tile)
        for tile in changed_rows(before, after, "tile_zone")
        for seat in after.seats()
    )
