"""What a user waits for: starting, compiling, the Python API, several processes, memory, and very large games.

python benchmarks/figures.py
"""

from __future__ import annotations

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import tilewright
from commands import peak_megabytes

RECORD = '{"format": 1, "rules": "%s", "players": 2, "moves": []}'
VARIANT = """variant edited for carcassonne
  add city_value.bonus: {0}
  example "the bonus"
    play draw E; place 0,-1 180; follower S
    expect scores {1}, 0
"""


def seconds(cache: Path, *arguments: object) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "tilewright", *map(str, arguments)]
    # Python keeps its bytecode, as it does for an installed package.
    kept = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(cache.parent / "bytecode")}
    subprocess.run(command, env={**os.environ, **kept, "TILEWRIGHT_CACHE": str(cache)}, check=True, capture_output=True)
    return time.perf_counter() - start


def median(measure: Callable[[int], float], times: int = 5) -> float:
    return statistics.median(measure(number) for number in range(times))


def waits(folder: Path) -> None:
    cache, variant, record = folder / "warm", folder / "edited.rules", folder / "record.json"
    for rules in ("carcassonne+house2004", "carcassonne"):
        record.write_text(RECORD % rules)
        first = median(lambda _: seconds(Path(tempfile.mkdtemp(dir=folder)), "score", record), 3)
        print(f"first native compile of {rules}, from an empty cache: {first:.2f} s")
    record.write_text((Path(__file__).parent.parent / "examples/games.jsonl").read_text().splitlines()[1])
    print(f"scoring one game from a warm cache: {median(lambda _: seconds(cache, 'score', record)):.2f} s")

    def edit(number: int) -> float:
        variant.write_text(VARIANT.format(number, number + 4))
        return seconds(cache, "check", variant) + seconds(cache, "test", variant)

    print(f"`check` and `test` after an edit: {median(edit):.2f} s")

    many = ["simulate", "carcassonne", "--games", 1_000_000, "--seed", 1, "--jobs"]
    gain = seconds(cache, *many, 1) / seconds(cache, *many, 2)
    print(f"two processes against one, 1,000,000 games: {gain:.2f} times")


def memory(folder: Path) -> None:
    os.environ["TILEWRIGHT_CACHE"] = str(folder / "new")
    megabytes = peak_megabytes("simulate", "carcassonne+house2004", games=20_000)
    print(f"peak memory of a house2004 simulation with its compile: {megabytes:.0f} MB")


def api(rules: tilewright.Rules, games: int) -> tuple[float, float]:
    """Measure the games a second through `legal_moves` and `play`, and the microseconds for each listed move."""
    generator, listed = random.Random(1), 0
    start = time.perf_counter()
    for seed in range(games):
        game = rules.new_game(2, seed=seed)
        while not game.is_over:
            moves = game.legal_moves()
            listed += len(moves)
            game.play(generator.choice(moves))
    took = time.perf_counter() - start
    return games / took, 1e6 * took / listed


def python_api(folder: Path) -> None:
    large = folder / "tenfold.rules"
    large.write_text("variant tenfold for carcassonne\n  replace tile.count with 10 * usual\n")
    base, tenfold = tilewright.load("carcassonne", "native"), tilewright.load(["carcassonne", large], "native")
    game = base.new_game(2, seed=1)
    for _ in range(70):
        game.play(game.legal_moves()[0])
    print(f"clone(): {min(timeit.repeat(game.clone, number=10_000)) * 100:.2f} microseconds")
    print(f"legal_moves() and play(): {median(lambda _: api(base, 300)[0], 15):.0f} games a second")
    costs = median(lambda _: api(base, 300)[1]), median(lambda _: api(tenfold, 5)[1])
    print("microseconds for each listed move: {:.2f} with 72 tiles, {:.2f} with 720".format(*costs))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        python_api(Path(scratch))
        if os.name != "nt":
            memory(Path(scratch))
        waits(Path(scratch))
