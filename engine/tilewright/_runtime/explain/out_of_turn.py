"""Finds what the rules say to a player who has just moved, and tries to go on when his turn is over."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewright._runtime.match import Match


def why_turn_is_over(match: Match, word: str, seat: int) -> list[str]:
    """The sentences of the `out of turn` lines that held when he made his last move, and hold no longer."""
    runtime, history = match.runtime, match.history()
    program = runtime.program
    lines = [f"out_of_turn_{index}" for index, words in enumerate(program.out_of_turn) if word in words]
    # Another's default does not count, as the reader of a record takes those before it looks at the next move.
    while history and not (history[-1].seat and not program.actions[history[-1].keys[0] - 1].is_default):
        history.pop()
    # In an all-at-once step the state holds the others' plans, so nothing is asked of it.
    if not lines or not history or history[-1].seat != seat or history[-1].together:
        return []
    before = copy.copy(match)
    before.rewind(history[:-1])
    why_false = runtime.tracer.why_false
    # While a line still holds, he is only waiting for another's answer within his own turn.
    failures = (why_false(line, before.state) for line in lines if not why_false(line, match.state))
    return [refusal.message for refusal, _ in filter(None, failures)]
