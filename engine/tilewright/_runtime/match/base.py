"""The state and the history of a game, with moves as the kernel's keys."""

from __future__ import annotations

import copy
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, Self

from tilewright._errors import RulesError
from tilewright._program import Ask
from tilewright._runtime.backends.machine import State
from tilewright._runtime.notation import Move
from tilewright._runtime.runtime import Runtime, mixed_bits, seed_bits
from tilewright._runtime.state_reader import StateReader

MAX_IN_A_ROW = 20_000  # After so many chance moves or defaults in a row, a game counts as endless.


class Played(NamedTuple):
    """A move in the history. The history is a linked list, so that copies of a game can share it."""

    before: Played | None
    keys: tuple[int, ...]  # These are empty for the early end of the game.
    fiber: int
    seat: int
    together: int  # This is the number of the all-at-once step that the move was part of, or 0.
    number: int  # This is the move's number in the record.


_new_played = partial(tuple.__new__, Played)  # This takes half the time of calling the class.


class BaseMatch:
    """The part of a `Match` that needs no text. It plays moves by their keys, and can go back to any earlier one."""

    def __init__(self, runtime: Runtime, players: int, names: tuple[str, ...] | None, setup: tuple[str, ...]) -> None:
        self.runtime = runtime
        self.players = players
        self.names = names
        self.setup = setup
        self.setup_keys: tuple[tuple[int, ...], ...] = ()
        self.seed: int | None = None  # There is no seed while the caller plays chance.
        self.recorded_draws: dict[int, tuple[int, ...]] = {}  # A record's own draws come again after an undo.
        self.dealt: tuple[int, ...] | None = None  # A sampled game starts from this state.
        self.last: Played | None = None
        self.is_reading_record = False  # Whoever reads a record may be told everything.
        self.before_together: tuple[int, State] | None = None  # See `_remember_step_start`.
        self.state = runtime.opening(players, len(setup))

    def __getstate__(self) -> tuple[dict[str, object], list[Played]]:
        # The moves are played again on loading, as the back end may be another there.
        fields = {name: value for name, value in vars(self).items() if name not in ("state", "last", "before_together")}
        return fields, [played._replace(before=None) for played in self.history()]

    def __setstate__(self, pickled: tuple[dict[str, object], list[Played]]) -> None:
        fields, history = pickled
        vars(self).update(fields)
        self.rewind(history)

    def __copy__(self) -> Self:
        twin = object.__new__(self.__class__)
        twin.__dict__ = self.__dict__.copy()
        twin.state = self.state[:]
        return twin

    def state_reader(self) -> StateReader:
        """Return a reader of the present state."""
        return StateReader(self.runtime.notation, self.state)

    def player_names(self) -> list[str]:
        """Return the players' names, or `p1`, `p2` and so on if they have none."""
        return list(self.names or (f"p{seat}" for seat in range(1, self.players + 1)))

    def winners(self) -> list[int]:
        """Return the winners, counted from 0 as users count players."""
        return self.state_reader().winners()

    # Who is to move

    def fibers(self) -> list[int]:
        """Return the fibers that wait for a move. There are none when the game is over."""
        start = self.runtime.waiting_at
        if self.state[start]:
            return [0]
        return [fiber for fiber in range(1, self.players + 1) if self.state[start + fiber]]

    def seat_in(self, fiber: int) -> int:
        """Return the seat whose move a fiber waits for, which is 0 for chance."""
        return self.state[self.runtime.asked + fiber]

    def ask_in(self, fiber: int) -> Ask:
        """Return the ask at which a fiber waits."""
        return self.runtime.program.asks[self.state[self.runtime.waiting_at + fiber] - 1]

    def fiber_of(self, seat: int | None) -> int | None:
        """Return the fiber that waits for a seat, if one does. None stands for the lowest seat to move, or chance."""
        if seat is None and self.state[self.runtime.waiting_at]:
            return 0
        for fiber in self.fibers():
            if seat is None or self.seat_in(fiber) == seat:
                return fiber
        return None

    @property
    def is_chance(self) -> bool:
        """Whether chance is to move."""
        return self.state[self.runtime.waiting_at] != 0 and self.state[self.runtime.asked] == 0

    @property
    def next_number(self) -> int:
        """The number that the next move will have."""
        return self.last.number + 1 if self.last else 1

    # Moves

    def list_moves(self, fiber: int) -> list[Move]:
        """Return the legal moves. A chance move is listed once for each way in which it can come."""
        return self.runtime.notation.moves_of(self.list_keys(fiber))

    def list_keys(self, fiber: int) -> Sequence[int]:
        """Return the keys of the legal moves, one row after the other."""
        machine, notation = self.runtime.machine, self.runtime.notation
        with machine.lock:
            rows = machine.read("written", 0, self.call("list_written", fiber) * notation.row)
        if not rows:
            raise machine.stuck(self.ask_in(fiber))
        return rows

    def apply(self, fiber: int, keys: tuple[int, ...], number: int) -> bool:
        """Play a move if it is legal, and tell whether it was."""
        runtime = self.runtime
        machine, seat = runtime.machine, self.state[runtime.asked + fiber]
        together = fiber and self._remember_step_start()
        with machine.lock:
            machine.want(keys)
            if not self.call("play_written", fiber):
                return False
            listed = tuple(machine.read("written", 0, runtime.notation.row))
        self.last = _new_played((self.last, listed, fiber, seat, together, number))
        return True

    def _remember_step_start(self) -> int:
        """Return the number of the present all-at-once step, and keep the state from before its first move.

        That state is all that the other players may see until the step is over.
        """
        together = self.state_reader().at("together_count")
        if self.before_together is None or self.before_together[0] != together:
            self.before_together = together, self.state[:]
        return together

    def take_default(self, fiber: int, number: int) -> bool:
        """Play the step's default if it has a legal one, and tell whether it had."""
        actions = self.ask_in(fiber).actions.values()
        return any(action.is_default and self.apply(fiber, (action.number,), number) for action in actions)

    def play_at_random(self, seed: int) -> None:
        """Play one random move. The same seed and the same position always give the same move."""
        runtime, last = self.runtime, self.last
        machine, fiber = runtime.machine, 0 if self.state[runtime.waiting_at] else self.fibers()[0]
        seat, together = self.state[runtime.asked + fiber], fiber and self._remember_step_start()
        with machine.lock:
            row = self.call("play_at_random", seed_bits(seed))
            keys = tuple(machine.read("written", row, row + runtime.notation.row))
        self.last = _new_played((last, keys, fiber, seat, together, last.number + 1 if last else 1))

    def play_chance(self) -> None:
        """Play chance's moves until a player is to move. Without a seed, this does nothing."""
        in_a_row = 0
        while self.seed is not None and self.is_chance:
            if (in_a_row := in_a_row + 1) > MAX_IN_A_ROW:
                raise self.runtime.machine.endless(self.ask_in(0))
            recorded = self.recorded_draws and self.recorded_draws.get(self.state_reader().at("draw_count"))
            is_due = recorded and self.runtime.program.actions[recorded[0] - 1] in self.ask_in(0).actions.values()
            if not (recorded and is_due and self.apply(0, recorded, self.next_number)):
                self.play_at_random(self.seed)

    def end_early(self, number: int) -> None:
        """Go straight to the final scoring."""
        with self.runtime.machine.lock:
            self.call("end_early")
        self.last = Played(self.last, (), 0, 0, 0, number)

    def call(self, entry: str, *args: int) -> int:
        """Run one of the kernel's entries on this game. Hold the machine's lock."""
        try:
            return self.runtime.machine.call(entry, self.state, *args)
        except RulesError:
            if len(self.setup_keys) == len(self.setup):
                self.rewind(self.history())  # A rule that fails leaves the state half changed.
            raise

    # History

    def history(self) -> list[Played]:
        """Return the moves in the order in which they were played."""
        moves = []
        played = self.last
        while played:
            moves.append(played)
            played = played.before
        return moves[::-1]

    def in_record_order(self) -> list[Played]:
        """Return the history with the moves of each all-at-once step in seat order."""
        history = self.history()
        steps = [list(moves) for _, moves in groupby(history, key=lambda played: played.together)]
        ordered = [played for step in steps for played in sorted(step, key=lambda played: played.fiber)]
        return [played._replace(number=place.number) for played, place in zip(ordered, history, strict=True)]

    def history_after_undo(self, bot_seats: Collection[int] = ()) -> list[Played] | None:
        """Return the moves before the last one that a person made, or None if no person has moved.

        A chance move is a person's if the game has no seed.
        """
        history = self.history()
        while history:
            played = history.pop()
            if played.seat not in bot_seats if played.seat else played.keys and self.seed is None:
                return history
        return None

    def rewind(self, history: Iterable[Played]) -> None:
        """Start the game again, and play these moves."""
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

    def rewound(self, history: Iterable[Played]) -> Self:
        """Return a copy in which only these moves have been played."""
        twin = copy.copy(self)
        twin.rewind(history)
        return twin

    def resume(self, seed: int | None) -> None:
        """Make a game that was read from a record ready to be played on, drawing from the seed if there is one."""
        # From here on, moves are numbered as in the game's own record, which writes out the defaults.
        history = self.history()
        self.last = None
        for number, played in enumerate(history, 1):
            self.last = played._replace(before=self.last, number=number - (not played.keys))
        self.seed = seed
        self.recorded_draws = dict(enumerate(played.keys for played in history if played.keys and not played.seat))
        self.play_chance()

    def move_to(self, runtime: Runtime) -> None:
        """Go on with the same rules on another back end. Use it only on a copy that `seen_by` gave."""
        self.runtime, self.state, self.before_together = runtime, runtime.machine.state_from(self.state), None

    # What a seat may know

    def unfinished_together(self) -> int:
        """Return the number of the all-at-once step that is under way, or 0."""
        fibers = self.fibers()
        return self.state_reader().at("together_count") if fibers and fibers != [0] else 0

    def without_together(self, seat: int) -> tuple[Self, list[Played]]:
        """Return a copy from before any unfinished all-at-once step, and the seat's own moves in that step."""
        twin, together = copy.copy(self), self.unfinished_together()
        own: list[Played] = []
        if together and self.before_together and self.before_together[0] == together:
            while twin.last and twin.last.together == together:
                own[:0] = [twin.last] if twin.last.seat == seat else []
                twin.last = twin.last.before
            twin.state = self.before_together[1][:]
        return twin, own

    def seen_by(self, seat: int) -> Self:
        """Return a copy without the moves that others have made in an unfinished all-at-once step."""
        twin, own = self.without_together(seat)
        twin._play_again(own)
        return twin

    def sampled(self, seat: int, seed: int) -> Self:
        """Return a game that looks the same to a seat, with all that it cannot see and all draws dealt anew."""
        twin, own = self.without_together(seat)
        if self.runtime.program.has_secrets:
            twin.deal_anew(seat, mixed_bits(seed))
            twin.dealt, twin.setup, twin.setup_keys = tuple(twin.state), (), ()
            twin.rewind([])
        twin._play_again(own)
        twin.recorded_draws = {}
        twin.seed = None if twin.is_chance else seed  # Drawing now would make the game look different.
        return twin

    def deal_anew(self, seat: int, seed: int) -> None:
        """Shuffle the tiles that a seat cannot see among their places. The history no longer leads to this state."""
        with self.runtime.machine.lock:
            self.call("deal_anew", seat, seed)

    def _play_again(self, moves: list[Played]) -> None:
        for played in moves:
            self.apply(played.fiber, played.keys, self.next_number)
