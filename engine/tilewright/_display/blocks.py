"""What is shown of a result, whatever shows it."""

from __future__ import annotations

from typing import NamedTuple


class Grid(NamedTuple):
    headers: list[str]
    rows: list[list[str]]
    numeric: range


Block = str | Grid  # a paragraph, or a table
