"""Writes rows as CSV when their columns are known only at the end."""

from __future__ import annotations

import csv
import json
from collections.abc import Callable, Sequence
from typing import IO, TextIO

from tilewright._data.results import Row
from tilewright._spreadsheets.cells import guarded


class CsvRows:
    """Collects rows in the file `spool`, so that memory stays flat. Some columns come `first`, and some `last`."""

    def __init__(self, spool: IO[str], first: Sequence[str], last: Sequence[str] = ()) -> None:
        self.spool = spool
        self.columns = dict.fromkeys(first)
        self.last = last

    def add(self, row: Row) -> None:
        self.columns |= dict.fromkeys(row)
        self.spool.write(json.dumps(row) + "\n")

    def write(self, out: TextIO, completed: Callable[[Row], Row] = dict) -> None:
        """Write the header and the rows. Each row goes through `completed`, which may fill in missing cells."""
        columns = [*(name for name in self.columns if name not in self.last), *self.last]
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(map(guarded, columns))
        self.spool.seek(0)
        rows = map(completed, map(json.loads, self.spool))
        writer.writerows([guarded(row.get(name)) for name in columns] for row in rows)
