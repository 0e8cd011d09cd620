"""Every payment of a game with its terms, found by playing the game again under the tracer."""

from __future__ import annotations

from tilewright._play.match import Match
from tilewright._play.reading import Reading
from tilewright._play.trace import Entry


def ledger_of(match: Match) -> list[Entry]:
    runtime, tracer = match.runtime, match.runtime.tracer
    with tracer.machine.lock:
        if match.dealt is None:
            state = list(tracer.program.initial_state)
            opening = tracer.run("begin", state, match.players, len(match.setup), runtime.first_zone)
            moves: list[tuple[int, tuple[int, ...], int]] = [(0, keys, 0) for keys in match.setup_keys]
        else:
            state, moves = list(match.dealt), []
            opening = [
                {"player": player, "category": category, "points": points, "terms": []}
                for category, totals in Reading(runtime.notation, state).categories().items()
                for player, points in enumerate(totals)
                if points
            ]
        ledger = [{"move": 0, **payment} for payment in opening]
        for lane, keys, number in moves + [(p.lane, p.keys, p.number) for p in match.in_record_order()]:
            payments = tracer.play(state, lane, keys) if keys else tracer.run("end_early", state)
            ledger += [{"move": number, **payment} for payment in payments]
    return ledger
