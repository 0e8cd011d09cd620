"""Who plays, and from which seeds. A game depends on its own number alone, so the split over workers cannot matter."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from tilewright._api.bots import Bot, BotError, BotLike, bots_of
from tilewright._common.arguments import number_within, whole_number
from tilewright._errors import Problem, RulesError, TilewrightError, UsageError
from tilewright._lab.contests import Contest
from tilewright._runtime.runtime import Runtime, mixed_bits

BotsLike = BotLike | Sequence[BotLike]
WHOLE_WIN = 27_720  # can be shared evenly by up to twelve


@dataclass(frozen=True, slots=True)
class Seating:
    bots: tuple[Bot, ...]  # by seat, in the first game
    seed: int
    max_moves: int = 10_000

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def first_seed(self) -> int:
        """Games have consecutive seeds, small enough for every JSON reader."""
        return mixed_bits(self.seed) >> 14

    def play(self, runtime: Runtime, number: int, bots: Sequence[Bot] | None = None) -> Contest:
        try:
            return Contest(runtime, bots or rotated(self.bots, number), self.first_seed + number).play(self.max_moves)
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


def seating_for(bots: BotsLike, players: int, seed: int | None, max_moves: int) -> Seating:
    """Checks the options of a run. Without a seed, it takes a new one that is short enough to type."""
    players = number_within(players, "players", 1, 12)
    given = bots.split(",") if isinstance(bots, str) else bots if isinstance(bots, Sequence) else [bots]
    if len(given) not in (1, players):
        raise UsageError(f"--bots names {len(given)} bots for {players} players. Name one, or one for each seat.")
    seed = secrets.randbelow(1_000_000) if seed is None else whole_number(seed, "The seed")
    return Seating(
        tuple(bots_of(given)) * (players // len(given)), seed, number_within(max_moves, "max_moves", 1, 50_000)
    )
