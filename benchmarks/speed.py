"""Speed on one core, as ratios to a yardstick that is measured in the same run.

    python benchmarks/speed.py --yardstick PATH/yardstick.py [--peer PROGRAM]

A yardstick or a peer is any program that plays random two-player base games of Carcassonne, takes their number as
its argument, and prints JSON with `games_per_second` and `mean_score_sum`. Without one, only rates are shown.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import tilewright
from tilewright._cli.score import score
from tilewright._lab.progress import play_all
from tilewright._lab.seating import seating_for
from tilewright._lab.simulation import Simulation
from tilewright._runtime.runtime import runtime_for
from tilewright._selection import select
from tilewright._workers.pool import Workers

ROUNDS = 7
BASE = "base games, native"
SCORING_RULES = "carcassonne+village+dirt_road+meadow_monastery+city_segments"
Rate = Callable[[], float]


def simulation(rules: str, backend: str = "native", players: int = 2) -> Simulation:
    return Simulation(runtime_for(select(rules), backend), seating_for("random", players, 1, 10_000))


def rate_of(work: Callable[[], object], count: int) -> Rate:
    def measure() -> float:
        start = time.perf_counter()
        work()
        return count / (time.perf_counter() - start)

    return measure


def games(rules: str, count: int, backend: str = "native", players: int = 2) -> Rate:
    """Time what `tilewright simulate` does, without its start."""
    prepared = simulation(rules, backend, players)
    prepared.play(range(1))
    return rate_of(lambda: play_all(prepared, count, 1, {}, Workers()), count)


def records(folder: Path, count: int) -> Rate:
    """Time what `tilewright score --json` does, from file to file, without its start."""
    path = folder / "games.jsonl"
    tilewright.simulate("carcassonne", games=count, seed=1, records=path)

    def work() -> None:
        with (folder / "out").open("w") as out, contextlib.redirect_stdout(out), contextlib.suppress(RuntimeError):
            score([str(path)], as_json=True)  # It ends by raising typer's Exit.

    work()
    assert (folder / "out").read_text().count('"finished"') == count
    return rate_of(work, count)


def outside(program: Path, count: int) -> dict[str, float]:
    command = [sys.executable, str(program)] if program.suffix == ".py" else [str(program)]
    result: dict[str, float] = json.loads(subprocess.check_output([*command, str(count)]))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--yardstick", type=Path)
    parser.add_argument("--peer", type=Path)
    arguments = parser.parse_args()
    yardstick, peer = arguments.yardstick, arguments.peer

    with tempfile.TemporaryDirectory() as folder:
        # Each line says how to measure it, what it is compared with, and the ratio to reach.
        lines: dict[str, tuple[Rate, str, float | None]] = {
            "yardstick": (
                lambda: outside(yardstick, 40_000)["games_per_second"] if yardstick else 1,
                "yardstick",
                None,
            ),
            BASE: (games("carcassonne", 20_000), "yardstick", 0.5),
            "with four scoring rules": (games(SCORING_RULES, 20_000), BASE, 0.8),
            "house2004": (games("carcassonne+house2004", 2_500), "yardstick", 0.05),
            "neom, four players": (games("neom", 6_000, players=4), "yardstick", 0.15),
            "base games, Python": (games("carcassonne", 200, "python"), "yardstick", 0.005),
            "score --json": (records(Path(folder), 4_000), "yardstick", 0.08),
        }
        if peer:
            lines["peer"] = (lambda: outside(peer, 3_000)["games_per_second"], "yardstick", None)
        # They take turns, so that a noisy moment hits all alike.
        rounds = [{name: measure() for name, (measure, _, _) in lines.items()} for _ in range(ROUNDS)]

    def ratio(name: str, other: str) -> float:
        return statistics.median(rates[name] / rates[other] for rates in rounds)

    print(f"{f'median of {ROUNDS}':26}{'a second':>10}{'ratio':>9}{'target':>8}  to")
    for name, (_, other, target) in lines.items():
        rate = f"{name:26}{statistics.median(rates[name] for rates in rounds):10,.0f}"
        if yardstick or "yardstick" not in (name, other):
            print(f"{rate}{ratio(name, other):9.4f}{target or '':>8}  {other}")
        elif name != "yardstick":
            print(rate)
    if peer:
        print(f"\nNative base games are {ratio(BASE, 'peer'):.1f} times as fast as the peer.")

    base = simulation("carcassonne")
    mean = sum(base.summary(play_all(base, 100_000, 1, {}, Workers()))["mean_scores"])
    theirs = f"; the yardstick's {outside(yardstick, 100_000)['mean_score_sum']:.2f}" if yardstick else ""
    print(f"Both scores added, mean of 100,000 games: {mean:.2f}{theirs}")


if __name__ == "__main__":
    main()
