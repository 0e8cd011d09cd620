"""Adds finished games up by player."""

from __future__ import annotations

import functools
import json
import re
import weakref
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from tilewright._common.text import caseless, counted, name_key
from tilewright._data.results import Row, ScoreResult, Standing
from tilewright._errors import listing
from tilewright._scoring.results import short_number
from tilewright._scoring.similar_names import SimilarNames

if TYPE_CHECKING:
    import sqlite3

_DATE = re.compile(r"^([0-9]{1,4})[-./] ?([0-9]{1,2})[-./] ?([0-9]{1,4})(?:[ t]0?0:00(?::00)?)?(?= |$)")
_MAX_NOTES = 20


@dataclass(slots=True)
class _Player:
    name: str  # The name is kept as it was first written.
    wins: Fraction = Fraction(0)
    wins_before: Fraction = Fraction(0)
    games: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)
    other_spelling: str = ""  # An example is `Weiss` for `Weiß`, which is the same name in capitals.


class Standings:
    """Collects results, and ranks the players. It also notices games that come twice, and names that look alike."""

    def __init__(self) -> None:
        self.players: dict[str, _Player] = {}
        self.names = SimilarNames()
        self.copies: Counter[tuple[str, str]] = Counter()  # This counts the games that two files seem to share.
        self.has_before = False
        self.unfinished = self.unnamed = 0

    @functools.cached_property
    def seen_games(self) -> sqlite3.Connection:
        """The games so far. They are kept in a temporary file, so that memory stays flat."""
        import sqlite3

        connection = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, connection.close)
        connection.execute("CREATE TABLE games (mark TEXT PRIMARY KEY, file TEXT) WITHOUT ROWID")
        return connection

    def add(self, result: ScoreResult, file: str) -> str | None:
        """Count a result. Return a warning if it is a finished game with names, and yet cannot count."""
        self.unfinished += result["status"] == "in_progress"
        if result["status"] != "finished":
            return None
        names = result["players"]
        if all(name == f"p{seat}" for seat, name in enumerate(names, 1)):
            self.unnamed += 1
            return None
        keys = list(map(name_key, names))
        if objection := self.objection(result, keys, file):
            return f"{objection}, so the standings leave it out."
        self.has_before |= "before" in result
        winners, earlier = result["winners"], result.get("before", result)["winners"]
        for seat, (key, name) in enumerate(zip(keys, names, strict=True)):
            if key not in self.players:
                self.players[key] = _Player(name.strip())
                self.names.add_player(key)
            player = self.players[key]
            if ("ß" in name) != ("ß" in player.name) and not (name.isupper() or player.name.isupper()):
                player.other_spelling = name.strip()
            player.games[result["game"]] += 1
            player.points[result["game"]] += result["scores"][seat]
            if seat in winners:
                player.wins += Fraction(1, len(winners))
            if seat in earlier:
                player.wins_before += Fraction(1, len(earlier))
        self.names.add_game(keys)
        return None

    def objection(self, result: ScoreResult, keys: list[str], file: str) -> str | None:
        """Return why a game cannot count, or else remember the game."""
        if len(set(keys)) < len(keys):
            return "Two players of this game have one name"
        outcome = [result["game"], sorted(zip(keys, result["scores"], strict=True))]
        if result["id"] is not None:
            marks = [ascii([name, outcome]) for name in _spellings(caseless(str(result["id"])))]
            if any(self.file_with(mark) for mark in marks):
                return "A game with this id, these players and these scores came before"
            self.seen_games.execute("INSERT INTO games VALUES (?, ?)", [marks[0], json.dumps(file)])
        if (earlier := self.file_with(ascii(outcome))) is None:
            self.seen_games.execute("INSERT INTO games VALUES (?, ?)", [ascii(outcome), json.dumps(file)])
        elif earlier != json.dumps(file) and len(self.copies) < _MAX_NOTES:
            self.copies[json.loads(earlier), file] += 1
        return None

    def file_with(self, mark: str) -> str | None:
        """Return the file of an earlier game with this mark, as a JSON string, if there was one."""
        row = self.seen_games.execute("SELECT file FROM games WHERE mark = ?", [mark]).fetchone()
        return row[0] if row else None

    def rows(self) -> list[Standing]:
        """Rank the players by wins, and then by the share of games won. Scores of different games do not compare."""
        rows = []
        ranks: dict[tuple[Fraction, Fraction], int] = {}
        for place, key in enumerate(sorted(self.players, key=lambda key: (_rank_key(self.players[key]), key)), 1):
            player = self.players[key]
            count = player.games.total()
            row: Standing = {
                "rank": ranks.setdefault(_rank_key(player), place),
                "player": player.name,
                "games": count,
                "wins": float(player.wins),
                "win_rate": float(player.wins / count),
                "by_game": {
                    game: {"games": games, "mean_score": player.points[game] / games}
                    for game, games in sorted(player.games.items())
                },
            }
            if self.has_before:
                row["wins_before"] = float(player.wins_before)
            if similar := self.names.to(key):
                row["similar_to"] = [self.players[other].name for other in similar]
            rows.append(row)
        return rows

    def warnings(self) -> list[str]:
        """Point out games that may count twice, and names that may be one player's, or two players'."""
        found = list(dict.fromkeys(self.doubts()))
        more = [f"There are {len(found) - _MAX_NOTES:,} more such names; the JSON has them under `similar_to`."]
        copies = [
            f"{later} has {counted(count, 'game')} with the same players and scores as in {first}. Both count, as they "
            "share no id. If one file is a copy, remove it."
            for (first, later), count in self.copies.items()
        ]
        return copies + found[:_MAX_NOTES] + more * (len(found) > _MAX_NOTES)

    def doubts(self) -> Iterator[str]:
        """Yield a sentence for each name that may be misspelt or shared."""
        for key, player in self.players.items():
            if similar := self.names.to(key):
                names = listing(f"`{self.players[one].name}`" for one in sorted([key, *similar]))
                yield f"{names} count as different players. If they are one, spell the name alike."
            if player.other_spelling:
                names = f"`{player.name}` and `{player.other_spelling}`"
                yield f"{names} count as one player. If they are two, add initials."

    def left_out(self) -> list[str]:
        """Say how many games were unfinished or had no names."""
        games = [counted(self.unfinished, "unfinished game")] * bool(self.unfinished)
        games += [f"{counted(self.unnamed, 'game')} without names"] * bool(self.unnamed)
        return [f"The standings leave out {some}." for some in games]


def flat_row(standing: Standing) -> Row:
    """Return a standing as a row of the CSV."""
    row: Row = {key: value for key, value in standing.items() if isinstance(value, str | int | float)}
    for game, own in standing["by_game"].items():
        row |= {f"games_{game}": own["games"], f"mean_score_{game}": own["mean_score"]}
    return {key: short_number(value) if isinstance(value, float) else value for key, value in row.items()}


def _rank_key(player: _Player) -> tuple[Fraction, Fraction]:
    return -player.wins, -player.wins / player.games.total()


def _spellings(name: str) -> list[str]:
    """Return the ways to read an id that starts with a date, as a workbook and its CSV write dates differently.

    With slashes, the month may come first or second.
    """
    if not (date := _DATE.match(name)):
        return [name]
    year, month, day = map(int, date.groups() if len(date[1]) > 2 else date.groups()[::-1])
    orders = [(month, day), (day, month)] if "/" in date[0] and len(date[1]) <= 2 else [(month, day)]
    return [f"{year % 100}-{first}-{second}{name[date.end() :]}" for first, second in orders]
