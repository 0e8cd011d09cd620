"""Plays one game between bots."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tilewright._api.bots import Bot, bot_move
from tilewright._errors import Problem, RulesError
from tilewright._kernel.bots.contest import ENDED, OUTSIDE_TO_MOVE
from tilewright._runtime.backends.machine import State
from tilewright._runtime.match import Match
from tilewright._runtime.notation import split
from tilewright._runtime.runtime import Runtime
from tilewright._runtime.state_reader import StateReader


@dataclass(slots=True)
class Contest:
    """`runtime` must be able to search."""

    runtime: Runtime
    bots: Sequence[Bot]  # by seat
    seed: int
    state: State = field(init=False)
    log: array[int] = field(default_factory=lambda: array("i"))  # for each move its fiber, then its keys
    effort: int = 0
    replayed: Match | None = None

    def play(self, max_moves: int) -> Contest:
        machine, width = self.runtime.machine, self.runtime.notation.row + 1
        self.state = self.runtime.opening(len(self.bots))
        with machine.lock:
            machine.fill("seat_bot", array("i", [0, *(bot.code for bot in self.bots)]).tobytes())
            machine.call("open_contest", self.state)
            is_answered = False
            while True:
                try:
                    stop = machine.call("play_contest", self.state, self.seed, max_moves, is_answered)
                except RulesError as error:
                    if seat := machine.read("is_thinking", 0, 1)[0]:
                        note = f"This happened in a line of play that the bot `{self.bots[seat - 1]}` was trying out."
                        raise RulesError(*error.problems, Problem(note)) from None
                    raise
                self.log.extend(machine.read("contest_log", 0, machine.read("logged", 0, 1)[0] * width))
                if stop == ENDED:
                    self.effort = machine.read("effort", 0, 1)[0]
                    return self
                if is_answered := stop == OUTSIDE_TO_MOVE:
                    machine.want(self.outside_keys())

    def outside_keys(self) -> tuple[int, ...]:
        match = self.match()
        seat = match.seat_in(match.fibers()[0])
        # Other seats' moves at the same time are not counted, as their number is a secret too.
        seed = (self.seed << 36) + (match.seen_by(seat).next_number << 4) + seat
        return match.understood(split(bot_move(match, self.bots[seat - 1], seat, seed)), seat)[1]

    def moves(self, start: int = 0) -> Iterator[tuple[int, tuple[int, ...]]]:
        width = self.runtime.notation.row + 1
        for row in range(start * width, len(self.log), width):
            yield self.log[row], tuple(self.log[row + 1 : row + width])

    def match(self) -> Match:
        """The game so far, with its history."""
        if self.replayed is None:
            self.replayed = Match(self.runtime, len(self.bots), None, ())
            self.replayed.seed = self.seed
        for fiber, keys in self.moves(self.replayed.next_number - 1):
            self.replayed.apply(fiber, keys, self.replayed.next_number)
        return self.replayed

    def reading(self) -> StateReader:
        return StateReader(self.runtime.notation, self.state)

    def outcome(self) -> list[int]:
        """Like a row of the kernel's `outcomes`."""
        program = self.runtime.program
        finished = self.state[program.offset("is_over")]
        (_, winners, seats), (_, points, count) = program.arrays["is_winner"], program.arrays["category_score"]
        scored = self.state[points : points + count] if finished else [0] * count
        return [finished, *self.state[winners : winners + seats], *scored]
