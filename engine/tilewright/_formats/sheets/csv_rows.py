"""Writes rows as CSV when their columns are known only at the end."""

from __future__ import annotations

import csv
import json
from collections.abc import Callable, Sequence
from typing import IO, Any, TextIO

from tilewright._spreadsheets.cells import guarded

Row = dict[str, Any]


def _cell(value: object) -> object:
    return guarded(value) if isinstance(value, str) else value


class CsvRows:
    """The rows wait in a file, so that memory stays flat."""

    def __init__(self, spool: IO[str], first: Sequence[str], last: Sequence[str] = ()) -> None:
        self.spool = spool
        self.columns = dict.fromkeys(first)
        self.last = last

    def add(self, row: Row) -> None:
        self.columns |= dict.fromkeys(row)
        self.spool.write(json.dumps(row) + "\n")

    def write(self, out: TextIO, completed: Callable[[Row], Row] = dict) -> None:
        columns = [*(name for name in self.columns if name not in self.last), *self.last]
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(map(_cell, columns))
        self.spool.seek(0)
        rows = map(completed, map(json.loads, self.spool))
        writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)
