"""Finds every payment of a game with its terms, by playing the game again under the tracer."""

from __future__ import annotations

from tilewright._data.ledger import LedgerEntry, Payment
from tilewright._runtime.match import Match
from tilewright._runtime.state_reader import StateReader


def traced_opening(match: Match) -> tuple[list[int], list[Payment]]:
    """Return the tracer's state before the first move, and the payments up to there. Hold the tracer's lock."""
    runtime, tracer = match.runtime, match.runtime.tracer
    if match.dealt is not None:
        # A sampled game has no past, so each score that it starts with is one payment without terms.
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


def ledger_of(match: Match) -> list[LedgerEntry]:
    """Return the payments of a game in the order in which they were made."""
    tracer = match.runtime.tracer
    with tracer.machine.lock:
        state, opening = traced_opening(match)
        ledger: list[LedgerEntry] = [{"move": 0, **payment} for payment in opening]
        for played in match.in_record_order():
            for payment in tracer.play(state, played.fiber, played.keys):
                ledger.append({"move": played.number, **payment})
    return ledger
