"""Lets the kernel play one whole game between bots."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import Protocol

from tilewright._errors import Problem, RulesError
from tilewright._kernel.bots.contest import ENDED, OUTSIDE_TO_MOVE
from tilewright._runtime.match import Match
from tilewright._runtime.notation import split
from tilewright._runtime.runtime import Runtime
from tilewright._runtime.state_reader import StateReader


class SeatedBot(Protocol):
    """A bot in a seat. Its text is its name."""

    @property
    def code(self) -> int:
        """The code by which the kernel knows the bot."""


class BotGame:
    """A game between bots, with a log of its moves. The runtime must be compiled for the purpose `search`."""

    def __init__(self, runtime: Runtime, bots: Sequence[SeatedBot], seed: int) -> None:
        self.runtime = runtime
        self.bots = bots
        self.seed = seed
        self.state = runtime.opening(len(bots))
        self.log = array("i")  # For each move, this holds its fiber and then its keys.
        self.effort = 0  # So many moves were played, counting those that the bots only tried out.
        self._replayed: Match | None = None

    @property
    def log_width(self) -> int:
        """The length of one move in the log."""
        return self.runtime.notation.row + 1

    def play(self, max_moves: int, outside_move: Callable[[Match, int], str]) -> None:
        """Play until the game ends or is cut off. `outside_move` gives the move of a seat whose bot is in Python."""
        machine = self.runtime.machine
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
                self.log.extend(machine.read("contest_log", 0, machine.read("logged", 0, 1)[0] * self.log_width))
                if stop == ENDED:
                    self.effort = machine.read("effort", 0, 1)[0]
                    return
                if is_answered := stop == OUTSIDE_TO_MOVE:
                    match = self.match()
                    seat = match.seat_in(match.fibers()[0])
                    _, keys = match.resolve(split(outside_move(match, seat)), seat)
                    machine.want(keys)

    def match(self) -> Match:
        """Return the game so far with its history, which is got by playing the log again."""
        if self._replayed is None:
            self._replayed = Match(self.runtime, len(self.bots), None, ())
            self._replayed.seed = self.seed
        match, width = self._replayed, self.log_width
        for row in range((match.next_number - 1) * width, len(self.log), width):
            match.apply(self.log[row], tuple(self.log[row + 1 : row + width]), match.next_number)
        return match

    def state_reader(self) -> StateReader:
        return StateReader(self.runtime.notation, self.state)
