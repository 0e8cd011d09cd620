"""Lays results and standings out as tables for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tilewright._data.results import Standing
from tilewright._display.blocks import TextTable
from tilewright._scoring.batch import Scored
from tilewright._scoring.results import short_number, status_of


def games_table(games: Sequence[Scored]) -> TextTable:
    """Make a table with a row for each player of each game, and a column for each category."""
    categories = list(dict.fromkeys(name for game in games for name in game.result.get("categories", ())))
    has_before = any("before" in game.result for game in games)
    headers = ["game", "status", "player", *["before"] * has_before, "score", "", *categories]
    rows = [list(map(str, row)) for game in games for row in _rows(game, has_before, categories)]
    return TextTable(headers, rows, range(3, len(headers)))


def _rows(game: Scored, has_before: bool, categories: list[str]) -> Iterator[list[object]]:
    result = game.result
    if result["status"] == "error":
        yield [game.label, "refused"]
    for seat, player in enumerate(result.get("players", ())):
        head = ["", ""] if seat else [game.label, status_of(result).replace("_", " ")]
        before = [result["before"]["scores"][seat] if "before" in result else ""] * has_before
        lacking = "" if result.get("totals_only") else 0
        points = [result["categories"][name][seat] if name in result["categories"] else lacking for name in categories]
        yield [*head, player, *before, result["scores"][seat], "wins" if seat in result["winners"] else "", *points]


def standings_table(standings: Sequence[Standing]) -> TextTable:
    """Make a table with a row for each player."""
    games = sorted({game for standing in standings for game in standing["by_game"]})
    has_before = any("wins_before" in standing for standing in standings)
    headers = ["rank", "player", "games", "wins", *["wins before"] * has_before, "win rate"]
    headers += [f"mean in {game}" for game in games]
    rows = []
    for own in standings:
        wins = [short_number(number, 2) for number in (own["wins"], own.get("wins_before")) if number is not None]
        means = [f"{own['by_game'][game]['mean_score']:.1f}" if game in own["by_game"] else "" for game in games]
        rows.append(list(map(str, [own["rank"], own["player"], own["games"], *wins, f"{own['win_rate']:.0%}", *means])))
    return TextTable(headers, rows, range(2, len(headers)))
