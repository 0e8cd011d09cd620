"""Speed on one core, as ratios to a yardstick that is measured in the same run.

    python benchmarks/speed.py --yardstick PATH/yardstick.py

The yardstick is any program that plays random two-player base games of Carcassonne, takes their number as its
argument, and prints JSON with `games_per_second` and `mean_score_sum`. Without one, only rates are shown.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from tilewright._batch.simulation import Simulation
from tilewright._play.runtime import runtime_for
from tilewright._selection import select

ROUNDS = 5
MOST_MOVES = 10_000


def simulation(rules: str, backend: str, players: int = 2) -> Simulation:
    return Simulation(runtime_for(select(rules), backend), players, seed=1, most_moves=MOST_MOVES)


def games_a_second(rules: str, backend: str, games: int, players: int = 2) -> Callable[[], float]:
    """What `tilewright simulate` does, less its start."""
    prepared = simulation(rules, backend, players)
    prepared.run(1, jobs=1)

    def measure() -> float:
        start = time.perf_counter()
        prepared.run(games, jobs=1)
        return games / (time.perf_counter() - start)

    return measure


def yardstick(program: Path, games: int) -> dict[str, float]:
    result: dict[str, float] = json.loads(subprocess.check_output([sys.executable, program, str(games)]))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--yardstick", type=Path)
    program = parser.parse_args().yardstick

    work = {
        "base games, native": (games_a_second("carcassonne", "native", 15_000), 0.1),
        "base games, Python": (games_a_second("carcassonne", "python", 200), 0.003),
    }
    rates: dict[str, list[float]] = {name: [] for name in work}
    marks = []
    for _ in range(ROUNDS):  # in turns, so that a noisy moment hits all alike
        marks.append(yardstick(program, 50_000)["games_per_second"] if program else float("nan"))
        for name, (measure, _) in work.items():
            rates[name].append(measure())

    print(f"{'median of ' + str(ROUNDS):36}{'a second':>10}{'ratio':>10}{'target':>10}")
    print(f"{'yardstick':36}{statistics.median(marks):10,.0f}")
    for name, (_, target) in work.items():
        ratio = statistics.median(rate / mark for rate, mark in zip(rates[name], marks, strict=True))
        print(f"{name:36}{statistics.median(rates[name]):10,.0f}{ratio:10.4f}{target:10}")

    base = simulation("carcassonne", "native")
    mean = sum(base.summary(base.run(100_000, jobs=1), ["random"] * 2)["mean_scores"])
    theirs = f"; the yardstick's {yardstick(program, 100_000)['mean_score_sum']:.2f}" if program else ""
    print(f"\nBoth scores added, mean of 100,000 games: {mean:.2f}{theirs}")


if __name__ == "__main__":
    main()
