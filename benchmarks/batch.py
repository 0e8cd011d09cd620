"""Time and memory of `score` as a batch grows.

python benchmarks/batch.py
"""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

from commands import peak_megabytes, result_of

SIZES = (1, 10_000, 100_000)


def write_batches(folder: Path) -> None:
    played = folder / "played.jsonl"
    result_of("simulate", "carcassonne", games=SIZES[-1], seed=1, records=played)
    for size in SIZES:
        with played.open() as games, (folder / f"{size}.jsonl").open("w") as lines:
            lines.writelines(next(games).replace('"players": 2', '"players": ["Ann", "Bo"]') for _ in range(size))
        with played.open() as games, (folder / f"{size}.json").open("w") as array:
            array.writelines(("," if number else "[") + next(games).strip() for number in range(size))
            array.write("]")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_batches(folder)
        works = {
            "JSON Lines to JSON Lines": (".jsonl", "--json"),
            "one array to JSON Lines": (".json", "--json"),
            "to CSV, with a variant": (".jsonl", "--with", "village", "--csv", str(folder / "out.csv")),
            "standings": (".jsonl", "--standings"),
        }
        print(f"{'':26}{'seconds':>16}{'ratio':>7}{'megabytes':>14}   for {SIZES[1]:,} and {SIZES[2]:,} records")
        for name, (suffix, *options) in works.items():
            seconds, peaks = [], []
            for size in (1, *SIZES):  # The first run compiles, and the second measures the start.
                start = time.perf_counter()
                peaks.append(peak_megabytes("score", folder / f"{size}{suffix}", *options))
                seconds.append(time.perf_counter() - start)
            small, large = (taken - seconds[1] for taken in seconds[2:])
            print(f"{name:26}{small:8.1f}{large:8.1f}{large / small:7.1f}{peaks[2]:7.0f}{peaks[3]:7.0f}")


if __name__ == "__main__":
    main()
