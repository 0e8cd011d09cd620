"""The sums that the lab keeps in place of its games. They are exact, so their order cannot change a result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilewright._lab.watching import Watched

Numbers: TypeAlias = NDArray[Any]
Highlight = tuple[tuple[int, int, int], int, int]  # how much the variant mattered, less the game's number, and the side
HIGHLIGHTS = 3
_LARGEST_FOR_64_BITS = 10**7  # so that a chunk's squares add up safely


@dataclass(frozen=True, slots=True)
class SideSums:
    # By metric, over the games in which both this side and the first have a value.
    pairs: Numbers  # rows: games, the first side's values, this side's, their squares, squares of the differences
    counters: Numbers  # rows: times available, times used, games in which used, points, games with unknown points
    offered: Numbers  # by design
    picked: Numbers  # by design, the rows of `_wins`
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
    return sorted(highlights, reverse=True)[:HIGHLIGHTS]


def side_sums(
    first: Sequence[Sequence[int | None]],
    own: Sequence[Sequence[int | None]],
    watched: Sequence[Watched],
    shares: Sequence[Sequence[int]],
) -> SideSums:
    """Each argument has a row for each game. `shares` is empty for a game that did not end."""

    def column(name: str) -> Numbers:
        return np.array([getattr(game, name) for game in watched], dtype=np.int64)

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
    a, b = np.array(first, dtype=float), np.array(own, dtype=float)  # None becomes NaN
    both = ~np.isnan(a + b)
    a, b = (np.where(both, values, 0).astype(np.int64) for values in (a, b))
    if max(abs(a).max(), abs(b).max()) > _LARGEST_FOR_64_BITS:
        a, b = a.astype(object), b.astype(object)
    return _totals([both, a, b, b * b, (b - a) * (b - a)])


def _wins(seats: Numbers, shares: Numbers) -> Numbers:
    """For each design: players, their wins, and what the variance of the one over the other needs."""
    took_part = [seats >> seat + 1 & 1 for seat in range(shares.shape[1])]
    count = sum(took_part, np.zeros_like(seats))
    wins = sum((bits * shares[:, [seat]] for seat, bits in enumerate(took_part)), np.zeros_like(seats))
    return _totals([count, wins, count * count, wins * wins, count * wins])
