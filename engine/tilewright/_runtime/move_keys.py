"""Asks the kernel about moves in terms of their keys, for callers that have no use for their text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tilewright._runtime.match import Match


def legal_keys(match: Match, fiber: int) -> Iterator[tuple[int, ...]]:
    """Return the keys of each legal move. A chance move comes once for each way to get it."""
    return match.runtime.notation.in_rows(match.list_keys(fiber))


def argument_values(match: Match, fiber: int, keys: Sequence[int]) -> Sequence[int]:
    """Return what the arguments of a legal move stand for, such as the very tile where its keys name a design."""
    machine = match.runtime.machine
    with machine.lock:
        machine.want(keys)
        match.call("is_legal", fiber)
        return machine.read("moves", 1, match.runtime.notation.row)
