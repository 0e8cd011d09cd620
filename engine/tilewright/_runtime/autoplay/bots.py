"""The bots that are part of the kernel.

The kernel knows a bot by its code: RANDOM, GREEDY, OUTSIDE for one that is written in Python, or a number from 1 to
MAX_PLAYOUTS for a tree search with so many playouts.
"""

from __future__ import annotations

from tilewright._kernel.bots.contest import GREEDY, OUTSIDE, RANDOM
from tilewright._kernel.bots.tree import MAX_PLAYOUTS
from tilewright._runtime.match import Match
from tilewright._runtime.notation import Move

__all__ = ["GREEDY", "MAX_PLAYOUTS", "OUTSIDE", "RANDOM", "searched_move"]


def searched_move(match: Match, code: int, fiber: int, seed: int) -> Move:
    """Return the move that the greedy bot or a tree search chooses, knowing only what the fiber's player knows."""
    machine, notation = match.runtime.compiled_for("search").machine, match.runtime.notation
    state = match.seen_by(match.seat_in(fiber)).state
    with machine.lock:
        if code == GREEDY:
            machine.call("choose_greedily", state, fiber, seed)
        else:
            machine.call("choose_by_search", state, fiber, seed, code)
        return notation.move(tuple(machine.read("wanted", 0, notation.row)))
