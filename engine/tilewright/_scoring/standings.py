"""Adds finished games up by player."""

from __future__ import annotations

import functools
import unicodedata
import weakref
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from tilewright._play.records import Result
from tilewright._text import caseless

if TYPE_CHECKING:
    import sqlite3


@dataclass(slots=True)
class _Player:
    name: str  # as it was first written
    wins: Fraction = Fraction(0)
    wins_before: Fraction = Fraction(0)
    games: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)


def _key(name: str) -> str:
    return caseless(unicodedata.normalize("NFKC", name))


def is_unnamed(result: Result) -> bool:
    return all(name == f"p{seat}" for seat, name in enumerate(result["players"], 1))


class Standings:
    def __init__(self) -> None:
        self.players: dict[str, _Player] = {}
        self.has_before = False

    @functools.cached_property
    def met(self) -> sqlite3.Connection:
        """The games so far, in a temporary file, so that memory stays flat."""
        import sqlite3

        connection = sqlite3.connect("")
        weakref.finalize(self, connection.close)
        connection.execute("CREATE TABLE games (mark TEXT PRIMARY KEY) WITHOUT ROWID")
        return connection

    def add(self, result: Result) -> str | None:
        """Says why, if the game cannot count."""
        keys = list(map(_key, result["players"]))
        if len(set(keys)) < len(keys):
            return "Two players of this game have one name"
        if result["id"] is not None:
            mark = repr([str(result["id"]), result["game"], sorted(zip(keys, result["scores"], strict=True))])
            if not self.met.execute("INSERT OR IGNORE INTO games VALUES (?)", [ascii(mark)]).rowcount:
                return "A game with this id, these players and these scores came before"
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
        return None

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
