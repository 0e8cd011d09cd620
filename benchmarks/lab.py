"""How strong the bots are, whether the intervals are honest, and what the lab costs.

python benchmarks/lab.py [bots] [intervals] [memory] [wait]
"""

from __future__ import annotations

import os
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import tilewright
from commands import peak_megabytes, result_of
from tilewright._lab.result_types import DifferenceRow
from tilewright._workers.pool import usable_cores

SEARCHERS = {"carcassonne": "mcts:4000", "neom": "mcts:3000"}
SMALL_RUNS, SMALL, LARGE = 400, 40, 40_000


def seconds_a_decision(rules: str, bot: str) -> float:
    game, times = tilewright.load(rules).new_game(2, seed=1), []
    game.bot_move(bot)  # The first call compiles the bot.
    while not game.is_over:
        start = time.process_time()
        move = game.bot_move(bot, seed=1)
        if len(game.legal_moves()) > 1:
            times.append(time.process_time() - start)
        game.play(move)
    return sum(times) / len(times)


def bots() -> None:
    for rules, searcher in SEARCHERS.items():
        for bot, other in (("greedy", "random"), ("mcts:200", "greedy"), (searcher, "greedy")):
            result = result_of("simulate", rules, bots=f"{bot},{other}", games=200, seed=1, jobs=usable_cores())
            rate, seconds = result["bot_win_rates"][bot], seconds_a_decision(rules, bot)
            print(f"{rules}: {bot} wins {rate:.1%} of 200 games against {other}, at {seconds:.4f} s a decision")


def differences(bot: str, games: int, seed: int, jobs: int = 1) -> dict[str, DifferenceRow]:
    # With itself as the weaker bot, no further games are played for its edge.
    result = tilewright.compare(
        "carcassonne", "carcassonne+village", bots=bot, weaker=bot, games=games, seed=seed, jobs=jobs
    )
    return {row["name"]: row for row in result.as_dict()["metrics"]}


def small_run(seed: int) -> dict[str, DifferenceRow]:
    return differences("greedy", SMALL, seed)


def intervals() -> None:
    truth = differences("greedy", LARGE, 0, usable_cores())
    covered: Counter[str] = Counter()
    with ProcessPoolExecutor(usable_cores()) as pool:
        runs = list(pool.map(small_run, range(1, SMALL_RUNS + 1)))
    for rows in runs:
        covered.update(name for name, row in rows.items() if row["low"] <= truth[name]["difference"] <= row["high"])
    print(f"Of {SMALL_RUNS} comparisons of {SMALL} games, the share whose interval covers that of {LARGE:,} games:")
    for name, row in truth.items():
        print(f"  {name:20}{row['difference']:8.3f}{covered[name] / SMALL_RUNS:8.1%}")
    print(f"  {'all':28}{covered.total() / (SMALL_RUNS * len(truth)):8.1%}")


def memory() -> None:
    if os.name == "nt":
        return
    with tempfile.TemporaryDirectory() as folder:
        for name, options in (("sums only", {}), ("with --csv", {"csv": Path(folder) / "games.csv"})):
            peaks = [peak_megabytes("simulate", "carcassonne", games=games, **options) for games in (1, 10**5, 10**6)]
            print(f"simulate, {name}: {peaks[1]:.0f} MB at 100,000 games, {peaks[2]:.0f} MB at 1,000,000")


def wait() -> None:
    for a, b in (("carcassonne", "village"), ("carcassonne", "house2004"), ("neom", "pass_right")):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TILEWRIGHT_CACHE"] = folder
            start = time.perf_counter()
            games = result_of("compare", a, f"{a}+{b}", seed=1)["games"]
            print(f"compare {a} {a}+{b}, from an empty cache: {games} games in {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    for part in (bots, intervals, memory, wait):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
