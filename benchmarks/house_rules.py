"""Prints the manual's table of what each house rule does to the game.

python benchmarks/house_rules.py [--games 1000] [--bots greedy]
"""

from __future__ import annotations

import argparse

from commands import result_of
from tilewright._lab.result_types import CompareData, DifferenceRow, UsageRow

BASE = "carcassonne+river+inns+traders"
RULES = (
    *("river_meadow", "meadow_monastery", "village", "dirt_road", "city_segments", "bishop", "innkeeper"),
    *("toll_keeper", "shift_follower", "relocate_tile", "prisoners", "sell_tile", "open_display", "private_hand"),
)
METRICS = {
    "mean_score": "mean score",
    "margin": "margin",
    "win_rate_p1": "p1 wins",
    "lead_changes": "lead changes",
    "edge_points": "lead over random",
}


def cell(row: DifferenceRow) -> str:
    scale, unit = (100, "%") if row["is_rate"] else (1, "")
    difference, reach = scale * row["difference"], scale * (row["high"] - row["low"]) / 2
    text = f"{round(difference, 1) + 0.0:+.1f}{unit} \u00b1{reach:.1f}"
    return f"**{text}**" if row["verdict"] == "changed" else text


def use_of(rule: str, usage: list[UsageRow]) -> str:
    """Describe a rule's most used action or, if it has none, its most used payment or line."""
    own = [row for row in usage if row["by"] == rule]
    for kinds in (("action",), ("payment",), ("add", "replace")):
        if rows := [row for row in own if row["kind"] in kinds and not row["is_default"]]:
            row = max(rows, key=lambda row: row["used"])
            return f"`{row['rule']}` {row['used']:.1f} of {row['available']:.1f}"
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", default="1000")
    parser.add_argument("--bots", default="greedy")
    given = parser.parse_args()
    print("| rule | used in a game | " + " | ".join(METRICS.values()) + " |\n" + "| --- " * (2 + len(METRICS)) + "|")
    for rule in RULES:
        found: CompareData = result_of("compare", BASE, f"{BASE}+{rule}", games=given.games, bots=given.bots, seed=1)
        rows = [row for name in METRICS for row in found["metrics"] if row["name"] == name]
        if rule == RULES[0]:
            usual = (f"{row['a']:.1%}" if row["is_rate"] else f"{row['a']:.1f}" for row in rows)
            print(f"| none | | {' | '.join(usual)} |")
        print(f"| `{rule}` | {use_of(rule, found['b']['usage'])} | {' | '.join(map(cell, rows))} |", flush=True)


if __name__ == "__main__":
    main()
