"""Plays random games in bulk, and keeps only how each one ended."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tilewright._errors import RulesError
from tilewright._kernel.memory import GAMES_AT_ONCE
from tilewright._runtime.runtime import Runtime
from tilewright._runtime.state_reader import StateReader


class Outcomes(NamedTuple):
    """How some games ended. Each of the innermost sequences has one number for each game."""

    finished: Sequence[int]  # This is 1 if the game ended, and 0 if it was cut off.
    won: list[Sequence[int]]  # For each seat, this is 1 if it is among the winners.
    points: list[list[Sequence[int]]]  # These go by category and then by seat. They are 0 if the game was cut off.


class GameFailed(Exception):
    """A rule failed in one of many games."""

    def __init__(self, error: RulesError, seed: int) -> None:
        super().__init__(error, seed)
        self.error = error
        self.seed = seed


def random_outcomes(runtime: Runtime, players: int, seeds: range, max_moves: int) -> Iterator[Outcomes]:
    """Play a random game for each of some consecutive seeds, and yield the outcomes in batches."""
    machine, sizes = runtime.machine, runtime.program.sizes
    width, seats = sizes["OUTCOME"], sizes["SEATS"]
    for first in seeds[::GAMES_AT_ONCE]:
        count, opening = min(GAMES_AT_ONCE, seeds.stop - first), runtime.opening(players)
        with machine.lock:
            try:
                machine.call("play_many", opening, first, count, max_moves)
            except RulesError as error:
                raise GameFailed(error, first + machine.read("games_done", 0, 1)[0]) from None
            rows = machine.read("outcomes", 0, count * width)
        # A row says whether the game ended. A run of numbers by seat follows for the winners and for each category.
        won, *points = (
            [rows[start + seat :: width] for seat in range(1, players + 1)] for start in range(1, width, seats)
        )
        yield Outcomes(rows[::width], won, points)


def outcome_of(reader: StateReader) -> Outcomes:
    """Return the outcome of a single game."""
    finished = reader.is_over()
    points = (reader.points_in(category) for category in range(len(reader.program.categories)))
    return Outcomes(
        [int(finished)], [[won] for won in reader.has_won()], [[[own * finished] for own in row] for row in points]
    )
