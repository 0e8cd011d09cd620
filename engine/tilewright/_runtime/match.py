"""A game's state and history, and the referee's work on them. Seats count from 1 here, and 0 is chance or nobody."""

from __future__ import annotations

import copy
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from tilewright._errors import IllegalMove, Refusal, RulesError, listing, shortened, suggestion
from tilewright._program import Ask
from tilewright._runtime.backends.machine import State, Unplayable
from tilewright._runtime.explain.out_of_turn import why_turn_is_over
from tilewright._runtime.explain.passed_over import why_passed_over
from tilewright._runtime.notation import Move, Unreadable, Written, split
from tilewright._runtime.runtime import Runtime, seed_bits
from tilewright._runtime.state_reader import StateReader

MAX_IN_A_ROW = 20_000  # chance moves or defaults
_MAX_KNOWN = 20_000


class Played(NamedTuple):
    """A move in the history, which clones share."""

    before: Played | None
    keys: tuple[int, ...]  # none for the early end of the game
    fiber: int
    seat: int
    together: int  # which all-at-once step it was part of, or 0
    number: int  # in the record


_new_played = partial(tuple.__new__, Played)  # takes half the time of calling the class


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__()
        self.refusal = refusal


class Match:
    def __init__(self, runtime: Runtime, players: int, names: tuple[str, ...] | None, setup: tuple[str, ...]) -> None:
        self.runtime = runtime
        self.players = players
        self.names = names
        self.setup = setup
        self.setup_keys: tuple[tuple[int, ...], ...] = ()
        self.seed: int | None = None  # None while the caller plays chance
        self.typed_draws: dict[int, tuple[int, ...]] = {}  # a record's own, which come again after an undo
        self.dealt: tuple[int, ...] | None = None  # where a sampled game starts
        self.last: Played | None = None
        self.is_reading = False  # a record, whose reader may know everything
        self.before_together: tuple[int, State] | None = None
        self.state = runtime.opening(players, len(setup))
        for number, line in enumerate(setup, 1):
            try:
                self.play(line, None, number)
            except IllegalMove as error:
                raise IllegalMove(error.move, number, error.refusal, "setup line") from None
            except Unplayable:
                written = split(line)
                last = runtime.notation.read(runtime.program.asks[0].actions[written.word], written.arguments)
                lines = [*(played.keys for played in self.history()), last]
                raise runtime.tracer.why_unplayable(players, runtime.first_zone, lines) from None
        self.setup_keys, self.last = tuple(played.keys for played in self.history()), None

    def __getstate__(self) -> dict[str, Any]:
        # The state is played again on loading, as the back end may be another there.
        kept = {name: value for name, value in vars(self).items() if name not in ("state", "before_together")}
        return kept | {"last": [played[1:] for played in self.history()]}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        vars(self).update(kept)
        self.rewind([Played(None, *fields) for fields in kept["last"]])

    def __copy__(self) -> Match:
        twin = Match.__new__(Match)
        twin.__dict__ = self.__dict__.copy()
        twin.state = self.state[:]
        return twin

    def state_reader(self) -> StateReader:
        return StateReader(self.runtime.notation, self.state)

    reading = state_reader

    def player_names(self) -> list[str]:
        return list(self.names or (f"p{seat}" for seat in range(1, self.players + 1)))

    # Who is to move

    def fibers(self) -> list[int]:
        """Those that wait for a move."""
        start = self.runtime.waiting_at
        if self.state[start]:
            return [0]
        return [fiber for fiber in range(1, self.players + 1) if self.state[start + fiber]]

    def seat_in(self, fiber: int) -> int:
        return self.state[self.runtime.asked + fiber]

    def ask_in(self, fiber: int) -> Ask:
        return self.runtime.program.asks[self.state[self.runtime.waiting_at + fiber] - 1]

    def fiber_of(self, seat: int | None) -> int | None:
        """Where a seat is to move, if it is. None stands for the lowest seat, or chance."""
        if seat is None and self.state[self.runtime.waiting_at]:
            return 0
        for fiber in self.fibers():
            if seat is None or self.seat_in(fiber) == seat:
                return fiber
        return None

    @property
    def is_chance(self) -> bool:
        return self.state[self.runtime.waiting_at] != 0 and self.state[self.runtime.asked] == 0

    @property
    def next_number(self) -> int:
        return self.last.number + 1 if self.last else 1

    # Moves

    def listed(self, fiber: int) -> list[Move]:
        """The legal moves; a chance move once for each way to get it."""
        machine, notation = self.runtime.machine, self.runtime.notation
        with machine.lock:
            rows = machine.read("written", 0, self.call("list_written", fiber) * notation.row)
        if not rows:
            raise machine.stuck(self.ask_in(fiber))
        return notation.moves_of(rows)

    def understood(self, written: Written, seat: int | None) -> tuple[int, tuple[int, ...]]:
        """The fiber and the keys of a move that is well formed and due now. Raises Refused."""
        if written.seat and seat not in (None, written.seat):
            raise Refused(Refusal("turn", f"This move is marked as p{written.seat}'s, but p{seat} is playing it."))
        seat = written.seat or seat
        fiber = self.fiber_of(seat)
        action = None if fiber is None else self.ask_in(fiber).actions.get(written.word)
        if fiber is None or action is None:
            raise Refused(self.not_due(written, seat, fiber))
        try:
            return fiber, self.runtime.notation.read(action, written.arguments)
        except Unreadable as error:
            raise Refused(Refusal("notation", str(error))) from None

    def not_due(self, written: Written, seat: int | None, fiber: int | None) -> Refusal:
        fibers, program = self.fibers(), self.runtime.program
        is_setup = fibers == [0] and self.ask_in(0) is program.asks[0]
        words = program.asks[0].actions if is_setup else self.runtime.words
        if written.word not in words:
            hint = suggestion(written.word, words) or f" There are: {listing(sorted(words), most=20) or 'none'}."
            if written.word.endswith(":"):
                hint = " A move can start with its seat, as in `p1:`, but not with a name."
            what = "setup line" if is_setup else "move"
            return Refusal("notation", f"These rules have no {what} `{shortened(written.word, 30)}`.{hint}")
        if written.word in self.runtime.passable_words and not is_setup and (seat is None or seat > 0):
            # A refusal may be shown to the player who is to move, so it must not be about another's secrets.
            asker = seat or (None if self.is_chance or not fibers or self.is_reading else self.seat_in(fibers[0]))
            if refusal := why_passed_over(self, written, asker):
                return refusal
        if not fibers:
            return Refusal("turn", "The game is over.")
        if fiber is None and fibers != [0]:
            return Refusal("turn", f"p{max(seat or 0, 0)} has no move to make now.")
        fiber = fiber or 0
        mover = f"p{self.seat_in(fiber)}" if self.seat_in(fiber) else "chance"
        if seat and seat != self.seat_in(fiber):
            reasons = why_turn_is_over(self, written.word, seat)
            return Refusal("turn", " ".join([f"It is {mover}'s move, not p{max(seat, 0)}'s.", *reasons]))
        due = listing((f"`{action.usage}`" for action in self.ask_in(fiber).actions.values()), "or")
        return Refusal("turn", f"`{written.word}` is not due now. It is {mover}'s move: {due}.")

    def why_not(self, text: str, seat: int | None) -> Refusal | None:
        written = split(text)
        try:
            fiber, keys = self.understood(written, seat)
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
        known, ask = self.runtime.known_moves, self.state[self.runtime.waiting_at]
        fiber, keys = 0, known.get((ask, text)) if seat is None else None
        if keys is None:
            written = split(text)
            try:
                fiber, keys = self.understood(written, seat)
            except Refused as refused:
                raise IllegalMove(text, number, refused.refusal) from None
            if ask and not written.seat and len(known) < _MAX_KNOWN and len(text) < 100:
                known[ask, text] = keys
        if not self.apply(fiber, keys, number):
            refusal = self.why_not(text, seat)
            assert refusal is not None
            raise IllegalMove(text, number, refusal)

    def apply(self, fiber: int, keys: tuple[int, ...], number: int) -> bool:
        """Play a move if it is legal."""
        runtime = self.runtime
        machine, seat, together = (
            runtime.machine,
            self.state[runtime.asked + fiber],
            fiber and self.note_together(fiber),
        )
        with machine.lock:
            machine.want(keys)
            if not self.call("play_written", fiber):
                return False
            listed = tuple(machine.read("written", 0, runtime.notation.row))
        self.last = _new_played((self.last, listed, fiber, seat, together, number))
        return True

    def note_together(self, fiber: int) -> int:
        """Keep the state from before the first move of an all-at-once step: it is all that the others may see."""
        together = self.reading().at("together_count")
        if self.before_together is None or self.before_together[0] != together:
            self.before_together = together, self.state[:]
        return together

    def take_default(self, fiber: int, number: int) -> bool:
        actions = self.ask_in(fiber).actions.values()
        return any(action.is_default and self.apply(fiber, (action.number,), number) for action in actions)

    def play_at_random(self, seed: int) -> None:
        runtime, last = self.runtime, self.last
        machine, fiber = runtime.machine, 0 if self.state[runtime.waiting_at] else self.fibers()[0]
        seat, together = self.state[runtime.asked + fiber], fiber and self.note_together(fiber)
        with machine.lock:
            row = self.call("play_at_random", seed_bits(seed))
            keys = tuple(machine.read("written", row, row + runtime.notation.row))
        self.last = _new_played((last, keys, fiber, seat, together, last.number + 1 if last else 1))

    def play_chance(self) -> None:
        in_a_row = 0
        while self.seed is not None and self.is_chance:
            if (in_a_row := in_a_row + 1) > MAX_IN_A_ROW:
                raise self.runtime.machine.endless(self.ask_in(0))
            typed = self.typed_draws and self.typed_draws.get(self.reading().at("draw_count"))
            is_due = typed and self.runtime.program.actions[typed[0] - 1] in self.ask_in(0).actions.values()
            if not (typed and is_due and self.apply(0, typed, self.next_number)):
                self.play_at_random(self.seed)

    def end_early(self, number: int) -> None:
        with self.runtime.machine.lock:
            self.call("end_early")
        self.last = Played(self.last, (), 0, 0, 0, number)

    def call(self, entry: str, *args: int) -> int:
        try:
            return self.runtime.machine.call(entry, self.state, *args)
        except RulesError:
            if len(self.setup_keys) == len(self.setup):
                self.rewind(self.history())  # a rule that fails leaves the state half changed
            raise

    # History

    def history(self) -> list[Played]:
        moves = []
        played = self.last
        while played:
            moves.append(played)
            played = played.before
        return moves[::-1]

    def in_record_order(self) -> list[Played]:
        """The history, with the moves of each all-at-once step in seat order."""
        history = self.history()
        steps = [list(moves) for _, moves in groupby(history, key=lambda played: played.together)]
        ordered = [played for step in steps for played in sorted(step, key=lambda played: played.fiber)]
        return [played._replace(number=place.number) for played, place in zip(ordered, history, strict=True)]

    def rewind(self, history: list[Played]) -> None:
        """Start again, and play these moves."""
        if self.dealt is None:
            self.state = self.runtime.opening(self.players, len(self.setup))
            for keys in self.setup_keys:
                self.apply(0, keys, 0)
        else:
            self.state = self.runtime.machine.state_from(self.dealt)
        self.last = self.before_together = None
        for played in history:
            if played.keys:
                self.apply(played.fiber, played.keys, played.number)
            else:
                self.end_early(played.number)

    def unfinished_together(self) -> int:
        fibers = self.fibers()
        return self.reading().at("together_count") if fibers and fibers != [0] else 0

    def without_together(self, seat: int) -> tuple[Match, list[Played]]:
        """A copy from before any unfinished all-at-once step, and the seat's own moves in that step."""
        twin, together = copy.copy(self), self.unfinished_together()
        own: list[Played] = []
        if together and self.before_together and self.before_together[0] == together:
            while twin.last and twin.last.together == together:
                own[:0] = [twin.last] if twin.last.seat == seat else []
                twin.last = twin.last.before
            twin.state = self.before_together[1][:]
        return twin, own

    def seen_by(self, seat: int) -> Match:
        """A copy without the moves that others have made in an unfinished all-at-once step."""
        twin, own = self.without_together(seat)
        twin.repeat(own)
        return twin

    def repeat(self, moves: list[Played]) -> None:
        for played in moves:
            self.apply(played.fiber, played.keys, self.next_number)
