"""The forms in which `score` writes its results: for each game, or as standings."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import IO, Any, Protocol, TextIO

from tilewright._cli.common import table_text
from tilewright._cli.ledger import ledger_text
from tilewright._formats.csv_rows import CsvRows
from tilewright._formats.files import Found

Result = dict[str, Any]
_GAMES_A_TABLE = 200
_MOST_CHANGES_LISTED = 100
_COLUMNS = ("file", "line", "id", "game", "status", "seat", "player", "score", "win")
_STANDINGS = ("rank", "player", "games", "wins", "win_rate")


class Form(Protocol):
    def add(self, found: Found, result: Result) -> None: ...

    def finish(self) -> None: ...

    def standings(self, rows: list[Result]) -> None: ...


def where(found: Found) -> str:
    return f"{'standard input' if found.file == '-' else found.file}:{found.line}"


class JsonLines:
    def __init__(self, out: TextIO) -> None:
        self.out = out

    def add(self, found: Found, result: Result) -> None:
        self.out.write(json.dumps(result) + "\n")
        if found.file == "-" and self.out is sys.stdout:
            self.out.flush()  # a program at the other end may be waiting for it

    def finish(self) -> None:
        pass

    def standings(self, rows: list[Result]) -> None:
        self.out.writelines(json.dumps(row) + "\n" for row in rows)


class Csv:
    def __init__(self, out: TextIO, spool: IO[str], with_before: bool) -> None:
        self.out = out
        self.rows = CsvRows(spool, _COLUMNS + ("score_before", "win_before", "winner_changed") * with_before, ["error"])
        self.zeros: dict[str, Result] = {}  # by game, for the categories in which anyone has scored
        if out is not sys.stdout:
            out.write("\ufeff")  # without it, Excel garbles accents

    def add(self, found: Found, result: Result) -> None:
        head = {"file": found.file, "line": found.line} | {key: result.get(key) for key in ("id", "game", "status")}
        if error := result.get("error"):
            self.rows.add(head | {"line": error.get("line"), "error": error["message"]})
        for seat, player in enumerate(result.get("players", ())):
            row = head | {"seat": seat + 1, "player": player} | _outcome(result, seat, "")
            if "before" in result:
                row |= _outcome(result["before"], seat, "_before") | {"winner_changed": int(result["winner_changed"])}
            points = {f"points_{name}": own[seat] for name, own in result["categories"].items()}
            self.zeros.setdefault(result["game"], {}).update(dict.fromkeys(points, 0))
            self.rows.add(row | points | {"status": _status(result)})

    def finish(self) -> None:
        self.rows.write(self.out, self.completed)

    def completed(self, row: Result) -> Result:
        return self.zeros[row["game"]] | row if row.get("status") in ("finished", "in_progress") else row

    def standings(self, rows: list[Result]) -> None:
        self.rows = CsvRows(self.rows.spool, _STANDINGS)
        for row in rows:
            by_game = {f"{key}_{game}": n for game, own in row["by_game"].items() for key, n in own.items()}
            flat = {key: value for key, value in (row | by_game).items() if key != "by_game"}
            self.rows.add({key: _short(value) if isinstance(value, float) else value for key, value in flat.items()})
        self.finish()


def _status(result: Result) -> str:
    return "totals_only" if result.get("totals_only") else str(result["status"])


def _outcome(result: Result, seat: int, suffix: str) -> Result:
    share = 1 / len(result["winners"]) if seat in result["winners"] else 0
    return {f"score{suffix}": result["scores"][seat], f"win{suffix}": _short(share)}


def _short(number: float, digits: int = 4) -> float:
    return int(number) if number == int(number) else round(number, digits)


class Tables:
    def __init__(self, out: TextIO) -> None:
        self.out = out
        self.games: list[tuple[str, Result]] = []
        self.changes: list[list[str]] = []
        self.more_changes = 0

    def add(self, found: Found, result: Result) -> None:
        label = where(found) if result["id"] is None else str(result["id"])
        self.games.append((label, result))
        if result.get("winner_changed") and len(self.changes) < _MOST_CHANGES_LISTED:
            winners = (result["before"]["winners"], result["winners"])
            self.changes.append([label, *(", ".join(result["players"][seat] for seat in own) for own in winners)])
        elif result.get("winner_changed"):
            self.more_changes += 1
        if "ledger" in result or len(self.games) == _GAMES_A_TABLE:
            self.flush()
        if "ledger" in result:
            self.out.write(f"\n{ledger_text(result['ledger'], result['players'])}\n\n")

    def flush(self) -> None:
        games, self.games = self.games, []
        categories = list(dict.fromkeys(name for _, result in games for name in result.get("categories", ())))
        before = ["before"] * any("before" in result for _, result in games)
        rows = [row for label, result in games for row in _rows(label, result, bool(before), categories)]
        headers = ["game", "status", "player", *before, "score", "", *categories]
        if rows:
            self.out.write(table_text(headers, rows, range(3, len(headers))) + "\n")

    def finish(self) -> None:
        self.flush()
        if self.changes:
            self.out.write(f"\n{table_text(['the winner changes in', 'from', 'to'], self.changes)}\n")
        if self.more_changes:
            self.out.write(f"and in {self.more_changes:,} more, which --csv and --json mark.\n")

    def standings(self, rows: list[Result]) -> None:
        games = sorted({game for row in rows for game in row["by_game"]})
        wins = ["wins", *["wins_before"] * any("wins_before" in row for row in rows)]
        headers = ["rank", "player", "games", *(key.replace("_", " ") for key in wins), "win rate"]
        table = [
            [
                *(row[key] for key in _STANDINGS[:3]),
                *(_short(row[key], 2) for key in wins),
                f"{row['win_rate']:.0%}",
                *(f"{own['mean_score']:.1f}" if (own := row["by_game"].get(game)) else "" for game in games),
            ]
            for row in rows
        ]
        headers += [f"mean in {game}" for game in games]
        self.out.write(table_text(headers, table, [0, *range(2, len(headers))]) + "\n")


def _rows(label: str, result: Result, with_before: bool, categories: list[str]) -> Iterator[list[object]]:
    if result["status"] == "error":
        yield [label, "refused"]
    status = _status(result).replace("_", " ")
    for seat, player in enumerate(result.get("players", ())):
        before = [result["before"]["scores"][seat] if "before" in result else ""] * with_before
        lacking = "" if result.get("totals_only") else 0
        points = [result["categories"][name][seat] if name in result["categories"] else lacking for name in categories]
        wins = "wins" if seat in result["winners"] else ""
        yield [*(["", ""] if seat else [label, status]), player, *before, result["scores"][seat], wins, *points]
