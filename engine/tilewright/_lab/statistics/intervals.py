"""Works out confidence intervals and significance tests from sums."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt

from scipy import special  # Importing scipy.stats would take a second longer.

LEVEL = 0.95
POWER = 0.8
_UPPER = (1 + LEVEL) / 2


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    low: float
    high: float
    p: float  # This is the chance of a mean at least so far from 0, if the true mean were 0.
    deviation: float  # This is the standard deviation of a single game.


def estimate(games: int, total: int, squares: int, scale: int, of_rates: bool = False) -> Estimate:
    """Return Student's t interval. Differences of rates get two games more, one of them split between +1 and -1.

    That is the adjustment of Agresti and Min (2005). Without it, rare events give intervals that are far too narrow.
    """
    mean = total / (games * scale)
    if of_rates:
        games, squares = games + 2, squares + scale * scale
    centre = total / (games * scale)
    deviation = sqrt((games * squares - total * total) / (games * (games - 1))) / scale
    error = deviation / sqrt(games)
    reach = float(special.stdtrit(games - 1, _UPPER)) * error
    if error:
        p = 2 * float(special.stdtr(games - 1, -abs(centre) / error))
    else:
        p = 2.0 ** (1 - min(games, 1000)) if total else 1.0  # All games agree, so this is a sign test.
    return Estimate(mean, min(mean, centre - reach), max(mean, centre + reach), p, deviation)


def holm(ps: Sequence[float]) -> list[float]:
    """Adjust each p-value for the number of tests, by Holm's method."""
    adjusted, highest = [1.0] * len(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        highest = adjusted[index] = max(highest, min(1.0, (len(ps) - rank) * ps[index]))
    return adjusted


def games_to_settle(found: Estimate, compared: int) -> int | None:
    """Return how many games would show a difference of this size four times in five, among so many metrics."""
    if not found.mean:
        return None
    z = float(special.ndtri(1 - (1 - LEVEL) / (2 * compared)) + special.ndtri(POWER))
    return ceil((z * found.deviation / found.mean) ** 2 + z * z / 4)


def win_rate(sums: Sequence[int], scale: int) -> tuple[float, float, float] | None:
    """Return a win rate with Wilson's interval.

    The players of one game are not independent, so the size of the sample is taken to be what fits the variance.
    """
    count, wins, count_squares, win_squares, products = sums
    if not count:
        return None
    rate = wins / (count * scale)
    spread = win_squares * count * count - 2 * products * wins * count + count_squares * wins * wins
    size = rate * (1 - rate) * count**4 * scale**2 / spread if spread and 0 < rate < 1 else count
    z = float(special.ndtri(_UPPER))
    centre = (rate + z * z / (2 * size)) / (1 + z * z / size)
    reach = z * sqrt(rate * (1 - rate) / size + z * z / (4 * size * size)) / (1 + z * z / size)
    return rate, max(0.0, min(rate, centre - reach)), min(1.0, max(rate, centre + reach))
