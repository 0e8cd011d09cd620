"""Adds finished games up by player."""

from __future__ import annotations

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from tilewright._play.records import Result


@dataclass(slots=True)
class _Player:
    name: str  # as it was first written
    wins: Fraction = Fraction(0)
    wins_before: Fraction = Fraction(0)
    games: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Standings:
    def __init__(self) -> None:
        self.players: dict[str, _Player] = {}
        self.has_before = False

    def add(self, result: Result) -> bool:
        """False if two of its players have one name, so that it cannot count."""
        keys = list(map(_key, result["players"]))
        if len(set(keys)) < len(keys):
            return False
        self.has_before |= "before" in result
        winners, earlier = result["winners"], result.get("before", result)["winners"]
        for seat, key in enumerate(keys):
            player = self.players.get(key) or self.players.setdefault(key, _Player(result["players"][seat].strip()))
            player.games[result["game"]] += 1
            player.points[result["game"]] += result["scores"][seat]
            if seat in winners:
                player.wins += Fraction(1, len(winners))
            if seat in earlier:
                player.wins_before += Fraction(1, len(earlier))
        return True

    def rows(self) -> list[dict[str, Any]]:
        """By wins, then by the share of games won. Scores of different games do not compare, so they stay apart."""
        rows = []
        ranks: dict[tuple[Fraction, Fraction], int] = {}
        for place, player in enumerate(sorted(self.players.values(), key=lambda p: (_merit(p), _key(p.name))), 1):
            count = player.games.total()
            row = {"rank": ranks.setdefault(_merit(player), place), "player": player.name, "games": count}
            row |= {"wins": float(player.wins), "win_rate": float(player.wins / count)}
            row |= {"wins_before": float(player.wins_before)} if self.has_before else {}
            by_game = {
                game: {"games": games, "mean_score": player.points[game] / games}
                for game, games in sorted(player.games.items())
            }
            rows.append(row | {"by_game": by_game})
        return rows


def _merit(player: _Player) -> tuple[Fraction, Fraction]:
    return -player.wins, -player.wins / player.games.total()
