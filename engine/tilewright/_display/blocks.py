"""The pieces of which a shown result consists, for a terminal and a notebook alike."""

from __future__ import annotations

from typing import NamedTuple


class TextTable(NamedTuple):
    headers: list[str]
    rows: list[list[str]]
    numeric: range  # These columns hold numbers, and are aligned to the right.


Block = str | TextTable  # A block is a paragraph or a table.
