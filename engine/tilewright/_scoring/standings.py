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
from typing import TYPE_CHECKING, NotRequired, TypedDict

from tilewright._common.text import caseless, counted, name_key
from tilewright._errors import listing
from tilewright._scoring.results import Row, ScoreResult, short_number
from tilewright._scoring.similar_names import SimilarNames

if TYPE_CHECKING:
    import sqlite3

_DATE = re.compile(r"^([0-9]{1,4})[-./] ?([0-9]{1,2})[-./] ?([0-9]{1,4})(?:[ t]0?0:00(?::00)?)?(?= |$)")
_MAX_NOTES = 20


class GameStanding(TypedDict):
    games: int
    mean_score: float


class Standing(TypedDict):
    """A line of `tilewright score --standings --json`."""

    rank: int
    player: str
    games: int
    wins: float
    win_rate: float
    wins_before: NotRequired[float]
    by_game: dict[str, GameStanding]
    similar_to: NotRequired[list[str]]


@dataclass(slots=True)
class _Player:
    name: str  # as it was first written
    wins: Fraction = Fraction(0)
    wins_before: Fraction = Fraction(0)
    games: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)
    other_spelling: str = ""  # such as `Weiss` for `Weiß`, which is the same name in capitals


class Standings:
    def __init__(self) -> None:
        self.players: dict[str, _Player] = {}
        self.names = SimilarNames()
        self.copies: Counter[tuple[str, str]] = Counter()  # how many games two files seem to share
        self.has_before = False
        self.unfinished = self.unnamed = 0

    @functools.cached_property
    def met(self) -> sqlite3.Connection:
        """The games so far are kept in a temporary file, so that memory stays flat."""
        import sqlite3

        connection = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, connection.close)
        connection.execute("CREATE TABLE games (mark TEXT PRIMARY KEY, file TEXT) WITHOUT ROWID")
        return connection

    def add(self, result: ScoreResult, file: str) -> str | None:
        """Gives a warning if a finished game with names cannot count."""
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
        if len(set(keys)) < len(keys):
            return "Two players of this game have one name"
        outcome = [result["game"], sorted(zip(keys, result["scores"], strict=True))]
        if result["id"] is not None:
            marks = [ascii([name, outcome]) for name in _spellings(caseless(str(result["id"])))]
            if any(self.file_with(mark) for mark in marks):
                return "A game with this id, these players and these scores came before"
            self.met.execute("INSERT INTO games VALUES (?, ?)", [marks[0], json.dumps(file)])
        if (earlier := self.file_with(ascii(outcome))) is None:
            self.met.execute("INSERT INTO games VALUES (?, ?)", [ascii(outcome), json.dumps(file)])
        elif earlier != json.dumps(file) and len(self.copies) < _MAX_NOTES:
            self.copies[json.loads(earlier), file] += 1
        return None

    def file_with(self, mark: str) -> str | None:
        row = self.met.execute("SELECT file FROM games WHERE mark = ?", [mark]).fetchone()
        return row[0] if row else None

    def rows(self) -> list[Standing]:
        """Ranks by wins, then by the share of games won. Scores of different games do not compare."""
        rows = []
        ranks: dict[tuple[Fraction, Fraction], int] = {}
        for place, key in enumerate(sorted(self.players, key=lambda key: (_merit(self.players[key]), key)), 1):
            player = self.players[key]
            count = player.games.total()
            row: Standing = {
                "rank": ranks.setdefault(_merit(player), place),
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
        """Points out games that may count twice, and names that may be one player's, or two players'."""
        found = list(dict.fromkeys(self.doubts()))
        more = [f"There are {len(found) - _MAX_NOTES:,} more such names; the JSON has them under `similar_to`."]
        copies = [
            f"{later} has {counted(count, 'game')} with the same players and scores as in {first}. Both count, as they "
            "share no id. If one file is a copy, remove it."
            for (first, later), count in self.copies.items()
        ]
        return copies + found[:_MAX_NOTES] + more * (len(found) > _MAX_NOTES)

    def doubts(self) -> Iterator[str]:
        for key, player in self.players.items():
            if similar := self.names.to(key):
                names = listing(f"`{self.players[one].name}`" for one in sorted([key, *similar]))
                yield f"{names} count as different players. If they are one, spell the name alike."
            if player.other_spelling:
                names = f"`{player.name}` and `{player.other_spelling}`"
                yield f"{names} count as one player. If they are two, add initials."

    def left_out(self) -> list[str]:
        games = [counted(self.unfinished, "unfinished game")] * bool(self.unfinished)
        games += [f"{counted(self.unnamed, 'game')} without names"] * bool(self.unnamed)
        return [f"The standings leave out {some}." for some in games]


def flat_row(standing: Standing) -> Row:
    """Gives a standing as in the CSV."""
    row: Row = {key: value for key, value in standing.items() if key not in ("by_game", "similar_to")}
    row |= {f"{key}_{game}": value for game, own in standing["by_game"].items() for key, value in own.items()}
    return {key: short_number(value) if isinstance(value, float) else value for key, value in row.items()}


def _merit(player: _Player) -> tuple[Fraction, Fraction]:
    return -player.wins, -player.wins / player.games.total()


def _spellings(name: str) -> list[str]:
    """A workbook and its CSV write the date in an id differently. With slashes, the month may come first or second."""
    if not (date := _DATE.match(name)):
        return [name]
    year, month, day = map(int, date.groups() if len(date[1]) > 2 else date.groups()[::-1])
    orders = [(month, day), (day, month)] if "/" in date[0] and len(date[1]) <= 2 else [(month, day)]
    return [f"{year % 100}-{first}-{second}{name[date.end() :]}" for first, second in orders]
