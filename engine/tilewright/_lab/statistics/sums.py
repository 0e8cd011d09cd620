"""The sums that the lab keeps in place of its games. They are exact, so their order cannot change a result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilewright._runtime.autoplay.usage import Usage

# An array holds 64-bit integers within a chunk, and then Python's own, which cannot overflow. No dtype says both.
Numbers: TypeAlias = NDArray[Any]
HIGHLIGHTS = 3
_LARGEST_FOR_64_BITS = 10**7  # The squares of larger values could overflow when a chunk is added up.


class Highlight(NamedTuple):
    """A game in which the variants mattered, and which the report may show."""

    impact: tuple[int, int, int]  # These are the changes in the variants' points, in their uses, and in the scores.
    game_number: int
    side: int


@dataclass(frozen=True, slots=True)
class SideSums:
    """The sums over the games of one side."""

    # This has a column for each metric, summed over the games in which this side and the first both have a value.
    # Its rows are the games, the first side's values, this side's, their squares, and the squares of the differences.
    pairs: Numbers
    # This has a column for each counter. Its rows are the times available, the times used, the games with a use,
    # the points, and the games in which the points are unknown.
    counters: Numbers
    offered: Numbers  # This has one number for each design.
    picked: Numbers  # This and `built` have a column for each design, and the rows that `_wins` gives.
    built: Numbers

    def plus(self, other: SideSums) -> SideSums:
        return SideSums(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))


@dataclass(frozen=True, slots=True)
class StudySums:
    games: int
    sides: list[SideSums]
    highlights: list[Highlight]

    def plus(self, other: StudySums) -> StudySums:
        sides = [own.plus(more) for own, more in zip(self.sides, other.sides, strict=True)]
        return StudySums(self.games + other.games, sides, best_of(self.highlights + other.highlights))


def best_of(highlights: list[Highlight]) -> list[Highlight]:
    return sorted(highlights, key=lambda own: (own.impact, -own.game_number, own.side), reverse=True)[:HIGHLIGHTS]


def side_sums(
    first: Sequence[Sequence[int | None]],
    own: Sequence[Sequence[int | None]],
    usage: Sequence[Usage],
    shares: Sequence[Sequence[int]],
) -> SideSums:
    """Add up some games. Each argument has a row for each game; that of `shares` is empty if it did not end."""

    def column(name: str) -> Numbers:
        return np.array([getattr(game, name) for game in usage], dtype=np.int64)

    used = column("used")
    counters = [column("available"), used, used > 0, column("points"), column("essential")]
    players = max(map(len, shares))
    won = np.array([row or [0] * players for row in shares], dtype=np.int64)
    ended = np.array([bool(row) for row in shares])
    offered, picked, built = (_wins(column(name)[ended], won[ended]) for name in ("offered", "picked", "built"))
    return SideSums(_pairs(first, own), _totals(counters), offered[0], picked, built)


def _totals(rows: Sequence[Numbers]) -> Numbers:
    return np.array([row.sum(axis=0) for row in rows]).astype(object)


def _pairs(first: Sequence[Sequence[int | None]], own: Sequence[Sequence[int | None]]) -> Numbers:
    a, b = np.array(first, dtype=float), np.array(own, dtype=float)  # None becomes NaN.
    both = ~np.isnan(a + b)
    a, b = (np.where(both, values, 0).astype(np.int64) for values in (a, b))
    if max(abs(a).max(), abs(b).max()) > _LARGEST_FOR_64_BITS:
        a, b = a.astype(object), b.astype(object)
    return _totals([both, a, b, b * b, (b - a) * (b - a)])


def _wins(seats: Numbers, shares: Numbers) -> Numbers:
    """Sum for each design the players who had it, their wins, the squares of both, and their product."""
    took_part = [seats >> seat + 1 & 1 for seat in range(shares.shape[1])]
    count = sum(took_part, np.zeros_like(seats))
    wins = sum((bits * shares[:, [seat]] for seat, bits in enumerate(took_part)), np.zeros_like(seats))
    return _totals([count, wins, count * count, wins * wins, count * wins])
