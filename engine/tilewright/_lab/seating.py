"""Says who plays, and from which seeds. A game depends only on its number, so it is the same on any worker."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from tilewright._api.bots import Bot, BotError, BotLike, bots_of
from tilewright._api.game import bot_move
from tilewright._common.arguments import number_within, whole_number
from tilewright._data.records import MAX_PLAYERS
from tilewright._errors import Problem, RulesError, TilewrightError, UsageError
from tilewright._runtime.autoplay.bot_game import BotGame
from tilewright._runtime.match import Match
from tilewright._runtime.runtime import Runtime, mixed_bits

BotsLike = BotLike | Sequence[BotLike]
WHOLE_WIN = 27_720  # One win counts so much, because up to twelve winners can share this number evenly.


@dataclass(frozen=True, slots=True)
class Seating:
    bots: tuple[Bot, ...]  # These are the bots by seat in the first game.
    seed: int
    max_moves: int = 10_000

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def first_seed(self) -> int:
        """The seed of the first game. Games have consecutive seeds, which are small enough for every JSON reader."""
        return mixed_bits(self.seed) >> 14

    def play(self, runtime: Runtime, number: int, bots: Sequence[Bot] | None = None) -> BotGame:
        """Play the game with this number. Unless other bots are given, ours move on by one seat in each game."""
        seated, seed = bots or rotated(self.bots, number), self.first_seed + number

        def outside_move(match: Match, seat: int) -> str:
            # Other seats' moves at the same time are not counted, as their number is a secret too.
            own_seed = (seed << 36) + (match.seen_by(seat).next_number << 4) + seat
            return bot_move(match, seated[seat - 1], seat, own_seed)

        try:
            game = BotGame(runtime, seated, seed)
            game.play(self.max_moves, outside_move)
            return game
        except (RulesError, BotError) as error:
            raise self.with_game_number(error, number) from None

    def with_game_number(self, error: RulesError | BotError, number: int) -> TilewrightError:
        note = f"This was game {number + 1} of seed {self.seed}."
        return (
            BotError(f"{error}\n{note}") if isinstance(error, BotError) else RulesError(*error.problems, Problem(note))
        )


def rotated(bots: Sequence[Bot], steps: int) -> tuple[Bot, ...]:
    """Return the seating in which each bot has moved so many seats to the left."""
    return tuple(bots[(seat - steps) % len(bots)] for seat in range(len(bots)))


def seating_for(bots: BotsLike, players: int, seed: int | None, max_moves: int) -> Seating:
    """Check the options of a run. Without a seed, take a new one that is short enough to type."""
    players = number_within(players, "players", 1, MAX_PLAYERS)
    given = bots.split(",") if isinstance(bots, str) else bots if isinstance(bots, Sequence) else [bots]
    if len(given) not in (1, players):
        raise UsageError(f"--bots names {len(given)} bots for {players} players. Name one, or one for each seat.")
    seed = secrets.randbelow(1_000_000) if seed is None else whole_number(seed, "The seed")
    return Seating(
        tuple(bots_of(given)) * (players // len(given)), seed, number_within(max_moves, "max_moves", 1, 50_000)
    )
