"""Plays a game by action numbers, for both adapters. A step in which all move at once is taken seat by seat."""

from __future__ import annotations

import copy
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from tilewright._api.game import Game
from tilewright._common.arguments import whole_number
from tilewright._errors import IllegalMove, Refusal, UsageError, listing
from tilewright._runtime.match import Match
from tilewright._runtime.move_keys import legal_keys
from tilewright._runtime.runtime import mixed_bits
from tilewright.adapters._numbering import Keys, Numbering, Path
from tilewright.adapters._task import Task


class Episode:
    def __init__(self, task: Task, seed: int | None) -> None:
        """Start a game. Without a seed, the caller makes the moves of chance."""
        self.task = task
        self.match = Match(task.encoding.runtime, task.encoding.players, None, ())
        self.match.seed = seed
        self.match.play_chance()
        self.begun: Path = ()  # These are the actions taken so far of a move that takes several.
        self.steps = 0
        self.listed: dict[Path, tuple[Keys, int]] | None = None

    def __deepcopy__(self, _: object) -> Episode:
        twin = Episode.__new__(Episode)
        twin.__dict__ = self.__dict__ | {"match": self.match.__copy__()}
        return twin

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"listed": None}

    @property
    def mover(self) -> int | None:
        """The seat to move. It is 0 for chance, and None once the game is over or cut off."""
        fiber = self.match.fiber_of(None)
        return None if fiber is None or self.steps >= self.task.max_steps else self.match.seat_in(fiber)

    @property
    def numbering(self) -> Numbering:
        return self.task.encoding.draws if self.match.is_chance else self.task.encoding.moves

    def moves(self) -> dict[Path, tuple[Keys, int]]:
        """Return the legal moves by their paths, each with the number of ways in which chance can make it."""
        if self.listed is None:
            match, fiber = self.match, self.match.fiber_of(None)
            if fiber is None or self.mover is None:
                return {}
            ways = Counter(legal_keys(match, fiber))
            self.listed = dict(zip(self.numbering.paths(list(ways), match.state_reader()), ways.items(), strict=True))
        return self.listed

    def actions(self) -> dict[int, int]:
        """Return the legal actions, each with its weight."""
        done, weights = len(self.begun), dict[int, int]()
        for path, (_, ways) in self.moves().items():
            if not done or path[:done] == self.begun:
                weights[path[done]] = weights.get(path[done], 0) + ways
        return weights

    def act(self, action: int) -> None:
        path = (*self.begun, self.checked(action, self.numbering))
        if move := self.moves().get(path):
            match = copy.copy(self.match)  # A rule that fails must leave the episode as it was.
            match.apply(match.fiber_of(None) or 0, move[0], match.next_number)
            match.play_chance()
            self.match, self.begun, self.listed = match, (), None
        elif path[-1] in self.actions():
            self.begun = path
        else:
            raise self.illegal(path[-1])
        self.steps += 1
        if self.steps >= self.task.max_steps:
            self.listed = None

    @staticmethod
    def checked(action: int, numbering: Numbering) -> int:
        number = whole_number(action, "An action")
        if not 0 <= number < numbering.size:
            raise UsageError(f"There is no action {number}: they count from 0 to {numbering.size - 1}.")
        return number

    def illegal(self, action: int) -> IllegalMove:
        text, reader = self.text(action, self.numbering), self.match.state_reader()
        reason = Refusal("action", f"Action {action} is not among the legal actions now.")
        if self.mover is None:
            reason = Refusal("turn", "The game is over.")
        elif self.begun:
            reason = Refusal("action", f"Action {action} does not go on `{self.numbering.text(self.begun, reader)}`.")
        elif not {"_", "("} & {word[0] for word in text.split()}:
            reason = self.match.why_not(text, None) or Refusal(
                "action", f"This move has the number {listing(map(str, self.path_of(text)), 'then')}, not {action}."
            )
        return IllegalMove(text, self.match.next_number, reason)

    def text(self, action: int, numbering: Numbering) -> str:
        action = self.checked(action, numbering)
        goes_on = self.begun and numbering is self.numbering and action in self.actions()
        return numbering.text((*self.begun, action) if goes_on else (action,), self.match.state_reader())

    def path_of(self, move: str) -> list[int]:
        """Return the actions that are still needed to play a legal move, however it is written."""
        if not isinstance(move, str):
            raise UsageError(f"A move is a Move or its text, not {move!r}.")
        trial = copy.copy(self.match)
        fiber = trial.fiber_of(None)
        trial.play(move, None if fiber is None else trial.seat_in(fiber) or None, trial.next_number)
        assert trial.last is not None
        (path,) = self.numbering.paths([trial.last.keys], self.match.state_reader())
        if path[: len(self.begun)] != self.begun:
            begun = self.numbering.text(self.begun, self.match.state_reader())
            raise IllegalMove(move, self.match.next_number, Refusal("action", f"The move `{begun}` is begun."))
        return list(path[len(self.begun) :])

    def seen_by(self, seat: int) -> Match:
        return self.match.seen_by(seat) if self.match.unfinished_together() else self.match

    def begun_by(self, seat: int) -> Path:
        return self.begun if seat and seat == self.mover else ()

    def observation(self, seat: int) -> NDArray[np.int32]:
        return self.task.encoding.observer.observe(self.seen_by(seat).state_reader(), seat, self.begun_by(seat))

    def returns(self) -> list[float]:
        return self.task.returns(self.seen_by(0).state_reader())

    def sampled(self, seat: int, seed: int) -> Episode:
        """Return an episode that looks the same to a seat. Those before it in an all-at-once step move at random."""
        twin, due = copy.copy(self), self.match.fiber_of(None) or 0
        twin.match = match = Game(self.match).sample(seat - 1, seed)._match
        twin.begun, twin.listed, match.seed = self.begun_by(seat), None, None
        together = match.unfinished_together()
        while together and match.unfinished_together() == together and (match.fiber_of(None) or 0) < due:
            match.play_at_random(mixed_bits(seed + 1))
        return twin
