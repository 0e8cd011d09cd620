"""Writes tables and sentences for a terminal. Control characters in users' text are escaped."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tilewright._display.blocks import Block

if TYPE_CHECKING:
    from rich.console import Console


def harmless(text: str) -> str:
    """Escape every character by which text could control a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def console(stderr: bool = False) -> Console:
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 200
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width, force_jupyter=False)


def table_text(headers: Iterable[str], rows: Iterable[Iterable[object]], numeric: Iterable[int] = ()) -> str:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    right = set(numeric)
    for index, header in enumerate(headers):
        table.add_column(harmless(header), justify="right" if index in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(harmless(str(cell)) for cell in row))
    output = console()
    with output.capture() as captured:
        output.print(table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def text_of(blocks: Iterable[Block]) -> str:
    width, lines = min(console().width, 120), []
    for block in blocks:
        if isinstance(block, str):
            for line in harmless(block).split("\n"):
                lines.append(
                    textwrap.fill(line, width, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)
                )
        else:
            lines += [table_text(*block), ""]
    return "\n".join(lines).rstrip()
