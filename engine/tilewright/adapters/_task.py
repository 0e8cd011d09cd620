"""What both adapters make of a set of rules: its action numbers, its observations and its rewards."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from tilewright._common.arguments import whole_number
from tilewright._errors import UsageError
from tilewright._runtime.runtime import Runtime, runtime_for
from tilewright._runtime.state_reader import StateReader
from tilewright._selection import RulesName, select
from tilewright.adapters._numbering import Numbering
from tilewright.adapters._observer import Observer

REWARDS = ("win", "score")


class Encoding:
    """The action numbers and observations of some rules for a number of players. Copies of a game share it."""

    def __init__(self, runtime: Runtime, players: int) -> None:
        self.runtime, self.players = runtime, players
        self.moves = Numbering(runtime.notation, players, for_chance=False)
        self.draws = Numbering(runtime.notation, players, for_chance=True)
        self.observer = Observer(runtime.notation, players, self.moves.longest_path - 1)

    def __reduce__(self) -> tuple[object, ...]:
        return encoding_for, (self.runtime, self.players)

    def __deepcopy__(self, _: object) -> Encoding:
        return self


@functools.lru_cache(maxsize=32)
def encoding_for(runtime: Runtime, players: int) -> Encoding:
    runtime.opening(players)  # This refuses a number of players that the rules do not take.
    return Encoding(runtime, players)


@dataclass(frozen=True)
class Task:
    """A game as a learning problem: its encoding, what is rewarded, and when it is cut off."""

    encoding: Encoding
    reward: str
    max_steps: int

    def returns(self, reader: StateReader) -> list[float]:
        """Return what each player has earned so far. Wins add up to 0, and a sole winner gets 1."""
        if self.reward == "score":
            return [float(score) for score in reader.scores()]
        return _shares(reader.has_won())


def _shares(has_won: Sequence[int]) -> list[float]:
    players, winners = len(has_won), sum(has_won)
    if players == 1 or not winners:
        return [float(won) for won in has_won]
    return [(players * won / winners - 1) / (players - 1) for won in has_won]


def task_for(rules: RulesName, players: int, reward: str | None, max_steps: int | None, backend: str) -> Task:
    players = whole_number(players, "`players`")
    if reward is not None and reward not in REWARDS:
        raise UsageError(f"There is no reward {reward!r}. Choose win or score.")
    if max_steps is not None and whole_number(max_steps, "`max_steps`") < 1:
        raise UsageError(f"`max_steps` must be at least 1, not {max_steps}.")
    runtime = runtime_for(select(rules), backend)
    encoding = encoding_for(runtime, players)
    if not encoding.moves.size:
        raise UsageError(f"{runtime.program.game} has no move for a player to choose. Give it a step with `ask`.")
    return Task(
        encoding,
        reward or ("score" if players == 1 else "win"),
        int(max_steps or 1000 + 50 * runtime.program.tile_count),
    )
