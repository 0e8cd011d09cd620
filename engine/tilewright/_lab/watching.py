"""Plays a finished game again under the counters."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from tilewright._errors import RulesError
from tilewright._kernel.memory import LOG_LINES
from tilewright._lab.contests import Contest


@dataclass(frozen=True, slots=True)
class Watched:
    decisions: int
    lead_changes: int
    # By counter.
    available: Sequence[int]
    used: Sequence[int]
    points: Sequence[int]
    essential: Sequence[int]  # whether a payment failed without the line, so that its points are unknown
    # By design, a bit for each seat.
    offered: Sequence[int]
    picked: Sequence[int]
    built: Sequence[int]


def watch(contest: Contest) -> Watched:
    runtime = contest.runtime.able_to("watch")
    machine, sizes = runtime.machine, runtime.program.sizes
    width = runtime.notation.row + 1
    essential = array("i", [0]) * sizes["COUNTERS"]
    with machine.lock:
        while True:
            state = runtime.initial_state[:]
            machine.fill("is_essential", essential.tobytes())
            machine.call("open_watch", state)
            try:
                machine.call("begin", state, len(contest.bots), 0, runtime.first_zone)
                for start in range(0, len(contest.log), LOG_LINES * width):
                    piece = contest.log[start : start + LOG_LINES * width]
                    machine.fill("watched_log", piece.tobytes())
                    machine.call("watch_moves", state, len(piece) // width)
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
    return Watched(decisions, lead_changes, available, used, points, essential, offered, picked, built)
