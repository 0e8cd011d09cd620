"""Writes the results of `score` as JSON lines, as CSV, or as tables for people."""

from __future__ import annotations

import json
import sys
from typing import IO, Protocol, TextIO

from tilewright._cli.ledger import ledger_text
from tilewright._data.results import Standing
from tilewright._display.terminal import table_text
from tilewright._formats.sheets.csv_rows import CsvRows
from tilewright._scoring.batch import Scored
from tilewright._scoring.results import MissingPoints, rows_of
from tilewright._scoring.standings import flat_row
from tilewright._scoring.text_tables import games_table, standings_table

_GAMES_PER_TABLE = 200
_MAX_CHANGES_LISTED = 100
_COLUMNS = ("file", "line", "id", "game", "status", "seat", "player", "score", "win")
_STANDINGS = ("rank", "player", "games", "wins", "win_rate")


class ResultWriter(Protocol):
    """One output. It gets either `add` for each game and then `finish`, or `standings` once."""

    def add(self, game: Scored) -> None: ...

    def finish(self) -> None: ...

    def standings(self, rows: list[Standing]) -> None: ...


class JsonLines:
    """Writes each result as a line of JSON, as soon as it comes."""

    def __init__(self, out: TextIO) -> None:
        self.out = out

    def add(self, game: Scored) -> None:
        self.out.write(json.dumps(game.result) + "\n")
        if game.file == "-":
            self.out.flush()  # A program at the other end may be waiting for it.

    def finish(self) -> None:
        pass

    def standings(self, rows: list[Standing]) -> None:
        self.out.writelines(json.dumps(row) + "\n" for row in rows)


class Csv:
    """Writes a row for each player. The rows wait in `spool`, as the columns are known only at the end."""

    def __init__(self, out: TextIO, spool: IO[str], with_before: bool) -> None:
        self.out = out
        self.rows = CsvRows(spool, _COLUMNS + ("score_before", "win_before", "winner_changed") * with_before, ["error"])
        self.missing = MissingPoints()
        if out is not sys.stdout:
            out.write("\ufeff")  # Without this mark, Excel garbles accents.

    def add(self, game: Scored) -> None:
        self.missing.note(game.result)
        for row in rows_of(*game):
            self.rows.add(row)

    def finish(self) -> None:
        self.rows.write(self.out, self.missing.filled_in)

    def standings(self, rows: list[Standing]) -> None:
        self.rows = CsvRows(self.rows.spool, _STANDINGS)
        for row in rows:
            self.rows.add(flat_row(row))
        self.finish()


class Tables:
    """Writes tables for people, and at the end lists the games whose winner has changed."""

    def __init__(self, out: TextIO) -> None:
        self.out = out
        self.games: list[Scored] = []
        self.changes: list[list[str]] = []
        self.more_changes = 0

    def add(self, game: Scored) -> None:
        result = game.result
        self.games.append(game)
        if result.get("winner_changed") and len(self.changes) < _MAX_CHANGES_LISTED:
            winners = (result["before"]["winners"], result["winners"])
            self.changes.append([game.label, *(", ".join(result["players"][seat] for seat in own) for own in winners)])
        elif result.get("winner_changed"):
            self.more_changes += 1
        if "ledger" in result or len(self.games) == _GAMES_PER_TABLE:
            self.flush()
        if "ledger" in result:
            self.out.write(f"\n{ledger_text(result['ledger'], result['players'])}\n\n")

    def flush(self) -> None:
        games, self.games = self.games, []
        if games:
            self.out.write(table_text(*games_table(games)) + "\n")

    def finish(self) -> None:
        self.flush()
        if self.changes:
            self.out.write(f"\n{table_text(['the winner changes in', 'from', 'to'], self.changes)}\n")
        if self.more_changes:
            self.out.write(f"and in {self.more_changes:,} more, which --csv and --json mark.\n")

    def standings(self, rows: list[Standing]) -> None:
        self.out.write(table_text(*standings_table(rows)) + "\n")
