"""Explains why a move is not due: the rules lack it, its step was passed over, or it is another player's turn."""

from __future__ import annotations

import copy
from collections.abc import Collection

from tilewright._errors import Refusal, Sentence, listing, refusal_saying, seat_name, sentence_of, shortened, suggestion
from tilewright._runtime.match.base import BaseMatch
from tilewright._runtime.notation import Unreadable, Written


def why_not_due(match: BaseMatch, written: Written, seat: int | None, fiber: int | None) -> Refusal:
    """Explain a move that the present step does not offer to this seat. `fiber` is the seat's, if it is to move."""
    fibers, runtime = match.fibers(), match.runtime
    setup_ask = runtime.program.setup_ask
    is_setup = fibers == [0] and match.ask_in(0) is setup_ask
    words = setup_ask.actions if is_setup else runtime.words
    if written.word not in words:
        return _unknown_word(written.word, words, "setup line" if is_setup else "move")
    if written.word in runtime.passable_words and not is_setup and (seat is None or seat > 0):
        # A refusal may be shown to the player who is to move, so it must not be about another's secrets.
        asker = seat or (None if match.is_chance or not fibers or match.is_reading_record else match.seat_in(fibers[0]))
        if refusal := _why_passed_over(match, written, asker):
            return refusal
    if not fibers:
        return Refusal("turn", "The game is over.")
    own_name = seat_name(max(seat or 0, 0))
    if fiber is None and fibers != [0]:
        return refusal_saying("turn", sentence_of(own_name, " has no move to make now."))
    fiber = fiber or 0
    mover = seat_name(match.seat_in(fiber)) if match.seat_in(fiber) else "chance"
    if seat and seat != match.seat_in(fiber):
        reasons = (sentence_of(" ", reason) for reason in _why_turn_is_over(match, written.word, seat))
        return refusal_saying("turn", sentence_of("It is ", mover, "'s move, not ", own_name, "'s.", *reasons))
    due = listing((f"`{action.usage}`" for action in match.ask_in(fiber).actions.values()), "or")
    return refusal_saying("turn", sentence_of(f"`{written.word}` is not due now. It is ", mover, f"'s move: {due}."))


def _unknown_word(word: str, known: Collection[str], what: str) -> Refusal:
    hint = suggestion(word, known) or f" There are: {listing(sorted(known), most=20) or 'none'}."
    if word.endswith(":"):
        hint = " A move can start with its seat, as in `p1:`, but not with a name."
    return Refusal("notation", f"These rules have no {what} `{shortened(word, 30)}`.{hint}")


def _why_turn_is_over(match: BaseMatch, word: str, seat: int) -> list[Sentence]:
    """Return the sentences of the `out of turn` lines that held at the seat's last move, and hold no longer."""
    runtime, history = match.runtime, match.history()
    program = runtime.program
    lines = [f"out_of_turn_{index}" for index, words in enumerate(program.out_of_turn) if word in words]
    # Another's default does not count, as the reader of a record takes those before it looks at the next move.
    while history and not (history[-1].seat and not program.actions[history[-1].keys[0] - 1].is_default):
        history.pop()
    # In an all-at-once step the state holds the others' plans, so nothing is asked of it.
    if not lines or not history or history[-1].seat != seat or history[-1].together:
        return []
    before, why_false = match.rewound(history[:-1]), runtime.tracer.why_false
    # While a line still holds, the seat is only waiting for another's answer within its own turn.
    failures = (why_false(line, before.state) for line in lines if not why_false(line, match.state))
    return [failure.sentence for failure in failures if failure]


def _why_passed_over(match: BaseMatch, written: Written, seat: int | None) -> Refusal | None:
    """Explain a move whose step the engine passed over, because nothing but the default was legal there.

    If a seat is given, only the steps of that seat are looked at.
    """
    runtime = match.runtime
    stopped = _stopped_before(match, written.word)
    if stopped is None:
        return None
    for fiber in stopped.fibers():
        action = stopped.ask_in(fiber).actions.get(written.word)
        if action and seat in (None, stopped.seat_in(fiber)):
            try:
                keys = runtime.notation.read(action, written.arguments)
            except Unreadable as error:
                return Refusal("notation", str(error))
            return runtime.tracer.why_not(stopped.state, fiber, keys, written.arguments)
    return None


def _stopped_before(match: BaseMatch, word: str) -> BaseMatch | None:
    """Play a copy again from the last move that was no default, and stop it at the first step that has this action."""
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
    with tracer.stopping_at(word):
        if not chosen:
            tracer.run("begin", twin.state, match.players, len(match.setup), runtime.first_zone)
        for fiber, keys in firsts:
            tracer.play(twin.state, fiber, keys)
        for fiber, keys in defaults:
            if any(word in twin.ask_in(waiting).actions for waiting in twin.fibers()):
                break
            tracer.play(twin.state, fiber, keys)
    return twin
