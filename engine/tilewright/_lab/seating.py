"""Who plays, and from which seeds. A game depends on its own number alone, so the split over workers cannot matter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tilewright._errors import Problem, RulesError, TilewrightError, UsageError
from tilewright._lab.contests import Contest
from tilewright._play.bots import Bot, BotError, bot_named
from tilewright._play.runtime import Runtime, mixed_bits

WHOLE_WIN = 27_720  # can be shared evenly by up to twelve


@dataclass(frozen=True, slots=True)
class Seating:
    bots: tuple[Bot, ...]  # by seat, in the first game
    seed: int
    most_moves: int = 10_000

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def first_seed(self) -> int:
        """Games have consecutive seeds, small enough for every JSON reader."""
        return mixed_bits(self.seed) >> 14

    def play(self, runtime: Runtime, number: int, bots: Sequence[Bot] | None = None) -> Contest:
        try:
            return Contest(runtime, bots or rotated(self.bots, number), self.first_seed + number).play(self.most_moves)
        except (RulesError, BotError) as error:
            raise self.located(error, number) from None

    def located(self, error: RulesError | BotError, number: int) -> TilewrightError:
        note = f"This was game {number + 1} of seed {self.seed}."
        return (
            BotError(f"{error}\n{note}") if isinstance(error, BotError) else RulesError(*error.problems, Problem(note))
        )


def rotated(bots: Sequence[Bot], steps: int) -> tuple[Bot, ...]:
    """Each bot moves so many seats to the left."""
    return tuple(bots[(seat - steps) % len(bots)] for seat in range(len(bots)))


def seated(names: str, players: int) -> tuple[Bot, ...]:
    bots = tuple(map(bot_named, names.split(",")))
    if len(bots) not in (1, players):
        raise UsageError(f"--bots names {len(bots)} bots for {players} players. Name one, or one for each seat.")
    return bots * (players // len(bots))
