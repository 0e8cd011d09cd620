"""Runs tilewright's commands for the benchmarks, as a user would."""

from __future__ import annotations

import json
import subprocess
import sys
from typing import Any

# A process starts with its parent's peak, so a small one stands in between.
_WITH_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "tilewright", *sys.argv[1:]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""


def _words(arguments: tuple[object, ...], options: dict[str, object]) -> list[str]:
    return [*map(str, arguments), *(part for name, value in options.items() for part in (f"--{name}", str(value)))]


def result_of(*arguments: object, **options: object) -> Any:
    """Run a command, and return the JSON that it prints."""
    command = [sys.executable, "-m", "tilewright", *_words(arguments, options), "--json"]
    return json.loads(subprocess.check_output(command))


def peak_megabytes(*arguments: object, **options: object) -> float:
    """Run a command, and return the most memory that it used. This does not work on Windows."""
    command = [sys.executable, "-c", _WITH_PEAK_MEMORY, *_words(arguments, options)]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1]) / (2**20 if sys.platform == "darwin" else 2**10)
