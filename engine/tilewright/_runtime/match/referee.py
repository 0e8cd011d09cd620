"""Takes moves as text, and plays them or says why they are illegal."""

from __future__ import annotations

from tilewright._errors import IllegalMove, Refusal, refusal_saying, seat_name, sentence_of
from tilewright._runtime.backends.machine import Unplayable
from tilewright._runtime.match.base import BaseMatch
from tilewright._runtime.match.refusals import why_not_due
from tilewright._runtime.notation import Unreadable, Written, split
from tilewright._runtime.runtime import Runtime

_MAX_KNOWN_MOVES = 20_000


class Refused(Exception):
    """A move is not well formed, or is not due now."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__()
        self.refusal = refusal


class Match(BaseMatch):
    """One game in progress. Making one plays its setup lines, and raises IllegalMove if one of them is refused."""

    def __init__(self, runtime: Runtime, players: int, names: tuple[str, ...] | None, setup: tuple[str, ...]) -> None:
        super().__init__(runtime, players, names, setup)
        for number, line in enumerate(setup, 1):
            try:
                self.play(line, None, number)
            except IllegalMove as error:
                raise IllegalMove(error.move, number, error.refusal, is_setup_line=True) from None
            except Unplayable:
                written = split(line)
                last = runtime.notation.read(runtime.program.setup_ask.actions[written.word], written.arguments)
                lines = [*(played.keys for played in self.history()), last]
                raise runtime.tracer.why_unplayable(players, runtime.first_zone, lines) from None
        self.setup_keys, self.last = tuple(played.keys for played in self.history()), None

    def resolve(self, written: Written, seat: int | None) -> tuple[int, tuple[int, ...]]:
        """Return the fiber and the keys of a move. Raises Refused unless the move is well formed and due now."""
        if written.seat and seat is not None and seat != written.seat:
            marked, mover = seat_name(written.seat), seat_name(seat)
            sentence = sentence_of("This move is marked as ", marked, "'s, but ", mover, " is playing it.")
            raise Refused(refusal_saying("turn", sentence))
        seat = written.seat or seat
        fiber = self.fiber_of(seat)
        action = None if fiber is None else self.ask_in(fiber).actions.get(written.word)
        if fiber is None or action is None:
            raise Refused(why_not_due(self, written, seat, fiber))
        try:
            return fiber, self.runtime.notation.read(action, written.arguments)
        except Unreadable as error:
            raise Refused(Refusal("notation", str(error))) from None

    def why_not(self, text: str, seat: int | None) -> Refusal | None:
        """Return why a move is illegal, or None if it is legal."""
        written = split(text)
        try:
            fiber, keys = self.resolve(written, seat)
        except Refused as refused:
            return refused.refusal
        machine = self.runtime.machine
        with machine.lock:
            machine.want(keys)
            if self.call("is_legal", fiber):
                return None
        refusal = self.runtime.tracer.why_not(self.state, fiber, keys, written.arguments)
        return refusal or Refusal(self.runtime.program.actions[keys[0] - 1].origin.rule, "That move is not legal.")

    def play(self, text: str, seat: int | None, number: int) -> None:
        """Play a move, or raise IllegalMove. `number` is the number that the move gets in the history."""
        known, ask = self.runtime.known_moves, self.state[self.runtime.waiting_at]
        fiber, keys = 0, known.get((ask, text)) if seat is None else None
        if keys is None:
            written = split(text)
            try:
                fiber, keys = self.resolve(written, seat)
            except Refused as refused:
                raise IllegalMove(text, number, refused.refusal) from None
            if ask and not written.seat and len(known) < _MAX_KNOWN_MOVES and len(text) < 100:
                known[ask, text] = keys
        if not self.apply(fiber, keys, number):
            refusal = self.why_not(text, seat)
            assert refusal is not None
            raise IllegalMove(text, number, refusal)
