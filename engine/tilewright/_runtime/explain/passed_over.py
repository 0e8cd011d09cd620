"""Explains a move whose step the engine passed over, because nothing but the default was legal there."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING

from tilewright._errors import Refusal
from tilewright._runtime.notation import Unreadable, Written

if TYPE_CHECKING:
    from tilewright._runtime.match import Match


def why_passed_over(match: Match, written: Written, seat: int | None) -> Refusal | None:
    """The condition that ruled the move out there. With a seat, only that seat's own steps are looked at."""
    runtime = match.runtime
    held = _held_at(match, written.word)
    if held is None:
        return None
    for fiber in held.fibers():
        action = held.ask_in(fiber).actions.get(written.word)
        if action and seat in (None, held.seat_in(fiber)):
            try:
                keys = runtime.notation.read(action, written.arguments)
            except Unreadable as error:
                return Refusal("notation", str(error))
            return runtime.tracer.why_not(held.state, fiber, keys, written.arguments)
    return None


def _held_at(match: Match, word: str) -> Match | None:
    """A copy that has played again from the last move that was no default, and waits where it first could be `word`."""
    runtime, history = match.runtime, match.history()
    program, tracer = runtime.program, runtime.tracer
    moves = [(played.fiber, played.keys) for played in history if played.keys]
    chosen = [index for index, (_, keys) in enumerate(moves) if not program.actions[keys[0] - 1].is_default]
    if not chosen and match.dealt is not None:
        return None
    twin = copy.copy(match)
    if chosen:
        twin.rewind(history[: chosen[-1]])
        firsts, defaults = [moves[chosen[-1]]], moves[chosen[-1] + 1 :]
    else:
        firsts, defaults = [(0, keys) for keys in match.setup_keys], moves
    twin.state = list(twin.state if chosen else program.initial_state)
    with tracer.holding(word):
        if not chosen:
            tracer.run("begin", twin.state, match.players, len(match.setup), runtime.first_zone)
        for fiber, keys in firsts:
            tracer.play(twin.state, fiber, keys)
        for fiber, keys in defaults:
            if any(word in twin.ask_in(waiting).actions for waiting in twin.fibers()):
                break
            tracer.play(twin.state, fiber, keys)
    return twin
