"""Plays a finished game again, and counts what its rules and tiles did in it."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from tilewright._errors import RulesError
from tilewright._kernel.memory import LOG_LINES
from tilewright._runtime.autoplay.bot_game import BotGame
from tilewright._runtime.runtime import Runtime


@dataclass(frozen=True, slots=True)
class Usage:
    """What was counted in one game."""

    decisions: int  # So many moves were made by players.
    lead_changes: int
    # These are indexed by the keys of `Program.counters`.
    available: Sequence[int]
    used: Sequence[int]
    points: Sequence[int]
    essential: Sequence[int]  # This is 1 if a payment failed without the line, so that the line's points are unknown.
    # These are indexed by the numbers of the designs. Bit n of a number is set if it holds for seat n.
    offered: Sequence[int]
    picked: Sequence[int]
    built: Sequence[int]


def with_counters(runtime: Runtime) -> Runtime:
    """Return the same rules, compiled so that they count what they do."""
    return runtime.compiled_for("count")


def usage_in(game: BotGame) -> Usage:
    runtime = with_counters(game.runtime)
    machine, sizes, width = runtime.machine, runtime.program.sizes, game.log_width
    essential = array("i", [0]) * sizes["COUNTERS"]
    with machine.lock:
        # A line's points are found by working a payment out without it. If that fails, we start again and skip it.
        while True:
            state = runtime.initial_state[:]
            machine.fill("is_essential", essential.tobytes())
            machine.call("clear_counters", state)
            try:
                machine.call("begin", state, len(game.bots), 0, runtime.first_zone)
                for start in range(0, len(game.log), LOG_LINES * width):
                    piece = game.log[start : start + LOG_LINES * width]
                    machine.fill("counted_log", piece.tobytes())
                    machine.call("count_moves", state, len(piece) // width)
                break
            except RulesError:
                if not (muted := machine.read("muted", 0, 1)[0]):
                    raise
                essential[muted] = 1
        decisions, lead_changes = (machine.read(name, 0, 1)[0] for name in ("decisions", "lead_changes"))
        available, used, points = (
            machine.read(f"counter_{name}", 0, sizes["COUNTERS"]) for name in ("available", "used", "points")
        )
        offered, picked, built = (
            machine.read(f"design_{name}", 0, sizes["DESIGNS"]) for name in ("offered", "picked", "built")
        )
    return Usage(decisions, lead_changes, available, used, points, essential, offered, picked, built)
