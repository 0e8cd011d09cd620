"""Explains a move whose step the engine passed over, because nothing but the default was legal there."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING

from tilewright._errors import Refusal
from tilewright._play.notation import Unreadable, Written

if TYPE_CHECKING:
    from tilewright._play.match import Match


def why_passed_over(match: Match, written: Written, seat: int | None) -> Refusal | None:
    """The condition that ruled the move out there. With a seat, only that seat's own steps are looked at."""
    runtime, history = match.runtime, match.history()
    program, tracer = runtime.program, runtime.tracer
    chosen = [
        n for n, played in enumerate(history) if played.keys and not program.actions[played.keys[0] - 1].is_default
    ]
    if not chosen and match.dealt is not None:
        return None
    twin = copy.copy(match)
    with tracer.machine.lock:
        tracer.held_word = written.word
        try:
            if chosen:
                twin.rewind(history[: chosen[-1]])
                twin.state = list(twin.state)
                moves = [(played.lane, played.keys) for played in history[chosen[-1] :]]
            else:
                twin.state = list(program.initial_state)
                tracer.run("begin", twin.state, match.players, len(match.setup), runtime.first_zone)
                moves = [(0, keys) for keys in match.setup_keys] + [(played.lane, played.keys) for played in history]
            for index, (lane, keys) in enumerate(moves):
                if not keys or (
                    index >= (1 if chosen else len(match.setup)) and _offering(twin, written, seat) is not None
                ):
                    break
                tracer.machine.want(keys)
                tracer.run("play_written", twin.state, lane)
        finally:
            tracer.held_word = ""
    held = _offering(twin, written, seat)
    if held is None:
        return None
    try:
        keys = runtime.notation.read(twin.ask_in(held).actions[written.word], written.arguments)
    except Unreadable as error:
        return Refusal("notation", str(error))
    return tracer.why_not(twin.state, held, keys, written.arguments)


def _offering(match: Match, written: Written, seat: int | None) -> int | None:
    lanes = (lane for lane in match.lanes() if seat in (None, match.seat_in(lane)))
    return next((lane for lane in lanes if written.word in match.ask_in(lane).actions), None)
