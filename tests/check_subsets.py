"""Composes and type-checks subsets of the fourteen house rules, on top of all three expansions.

python tests/check_subsets.py                  all 16,384
python tests/check_subsets.py --sample 200     a seeded sample
"""

import argparse
import os
import random
import sys
from concurrent.futures import ProcessPoolExecutor

from tilewright import RulesError
from tilewright._compiler.pipeline import checked_rules
from tilewright._selection import select
from tilewright._workers.pool import in_chunks

EXPANSIONS = ["carcassonne", "river", "inns", "traders"]
HOUSE_RULES = [
    *("river_meadow", "meadow_monastery", "village", "dirt_road", "bishop", "innkeeper", "shift_follower"),
    *("relocate_tile", "prisoners", "sell_tile", "toll_keeper", "city_segments", "open_display", "private_hand"),
]


def failures(subsets):
    """Checks each subset. A warning counts as a failure, as it means that only names decide an order."""
    found = []
    for bits in subsets:
        names = [name for index, name in enumerate(HOUSE_RULES) if bits >> index & 1]
        try:
            problems = checked_rules(select(EXPANSIONS + names)).warnings
        except RulesError as error:
            problems = error.problems
        found += [f"{'+'.join(names)}: {problem}" for problem in problems[:1]]
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sample", type=int)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    subsets = range(2 ** len(HOUSE_RULES))
    chosen = random.Random(1).sample(subsets, arguments.sample) if arguments.sample else subsets
    with ProcessPoolExecutor(arguments.jobs) as pool:
        failed = [line for lines in pool.map(failures, in_chunks(chosen, 32)) for line in lines]
    print(*failed, f"{len(chosen) - len(failed)} of {len(chosen)} subsets compose and type-check", sep="\n")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
