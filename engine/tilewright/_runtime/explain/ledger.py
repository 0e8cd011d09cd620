"""Every payment of a game with its terms, found by playing the game again under the tracer."""

from __future__ import annotations

from tilewright._runtime.explain.trace import Entry
from tilewright._runtime.match import Match
from tilewright._runtime.state_reader import StateReader


def opening_of(match: Match) -> tuple[list[int], list[Entry]]:
    """The tracer's state before the first move, and the payments up to there. Hold the tracer's lock."""
    runtime, tracer = match.runtime, match.runtime.tracer
    if match.dealt is not None:
        state = list(match.dealt)
        return state, [
            {"player": player, "category": category, "points": points, "terms": [], "places": []}
            for category, totals in StateReader(runtime.notation, state).categories().items()
            for player, points in enumerate(totals)
            if points
        ]
    state = list(tracer.program.initial_state)
    payments = tracer.run("begin", state, match.players, len(match.setup), runtime.first_zone)
    return state, payments + [payment for keys in match.setup_keys for payment in tracer.play(state, 0, keys)]


def ledger_of(match: Match) -> list[Entry]:
    tracer = match.runtime.tracer
    with tracer.machine.lock:
        state, opening = opening_of(match)
        ledger = [{"move": 0, **payment} for payment in opening]
        for played in match.in_record_order():
            payments = tracer.play(state, played.fiber, played.keys) if played.keys else tracer.run("end_early", state)
            ledger += [{"move": played.number, **payment} for payment in payments]
    return ledger
