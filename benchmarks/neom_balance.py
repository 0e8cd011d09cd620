"""Whether the stand-in tiles of Neom make a fair game for four.

python benchmarks/neom_balance.py [--bots mcts:200] [--games 400] [--rules neom+neom.tiles=my-tiles.csv]
"""

from __future__ import annotations

import argparse
import json
import statistics
import tempfile
from collections import Counter
from pathlib import Path

import tilewright
from commands import result_of
from tilewright._lab.result_types import TileRow

PLAYERS = 4
LUXURIES, LUXURY_POINTS = {"electronics", "jewelry", "cars"}, 10


def winner_of(record: tilewright.Record) -> tuple[int, str]:
    """Return the winner's score, and which of three ways to score brought most of it."""
    game = tilewright.replay(record)
    view, winner = game.view(None), game.winners[0]
    goods = view["player_state"][winner]["goods"]
    assert isinstance(goods, list)
    ways = {
        "housing": view["categories"]["neighbourhoods"][winner],
        "luxuries": LUXURY_POINTS * len(LUXURIES.intersection(goods)),
        "money": view["categories"]["money"][winner],
    }
    return game.scores[winner], max(ways, key=ways.__getitem__)


def show_tiles(title: str, rows: list[TileRow], of_pickers: bool = False) -> None:
    """Print the win rates of the players who built each tile, or of those who picked it."""
    print(f"\n{title}, as a multiple of a fair share")
    lines = []
    for row in rows:
        count, *rates = (
            (row["picked"], row["picked_win_rate"], row["picked_low"], row["picked_high"])
            if of_pickers
            else (row["built"], row["win_rate"], row["low"], row["high"])
        )
        if count:
            rate, low, high = (PLAYERS * (rate or 0) for rate in rates)
            lines.append((rate, f"  {row['tile']:20}{rate:5.2f} ({low:.2f} to {high:.2f}), {count} players"))
    for _, line in sorted(lines, key=lambda line: -line[0]):
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"bots": "mcts:200", "games": "400", "rules": "neom", "seed": "2"}.items():
        parser.add_argument(f"--{name}", default=default)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as folder:
        path = Path(folder) / "games.jsonl"
        options = {"players": PLAYERS, "bots": given.bots, "weaker": given.bots, "games": given.games}
        (side,) = result_of("sweep", given.rules, **options, seed=given.seed, records=path)["sides"]
        winners = [winner_of(json.loads(line) | {"rules": given.rules}) for line in path.read_text().splitlines()]
    scores = [score for score, _ in winners]
    low, *_, high = statistics.quantiles(scores, n=10)
    print(f"Winners score {statistics.mean(scores):.0f} on average; four in five from {low:.0f} to {high:.0f}.")
    print(f"{sum(90 <= score <= 130 for score in scores) / len(scores):.0%} of them score from 90 to 130.")
    for way, count in Counter(way for _, way in winners).most_common():
        print(f"Winners who got most from {way}: {count / len(winners):.0%}")

    decks = {tile["id"]: tile["deck"] for tile in result_of("tiles", given.rules)}
    starts, anchors = ([row for row in side["tiles"] if decks[row["tile"]] == deck] for deck in ("start", "anchor"))
    show_tiles("Wins by start tile", starts)
    show_tiles("Wins of those who drafted an anchor", anchors, of_pickers=True)
    show_tiles("Wins of those who built it", anchors)


if __name__ == "__main__":
    main()
