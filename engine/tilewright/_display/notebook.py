"""Writes tables and sentences as HTML for a notebook. Users' text stays text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from tilewright._display.blocks import Block, TextTable


def html_of(blocks: Iterable[Block]) -> str:
    return "\n".join(_paragraph(block) if isinstance(block, str) else _table(block) for block in blocks)


def _paragraph(text: str) -> str:
    return f"<p>{'<br>'.join(map(escape, text.splitlines()))}</p>"


def _table(table: TextTable) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        cells = [*cells, *[""] * (len(table.headers) - len(cells))]
        sides = ("right" if index in table.numeric else "left" for index in range(len(cells)))
        html = (
            f'<{tag} style="text-align: {side}">{escape(cell)}</{tag}>' for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(html)}</tr>"

    body = "".join(row("td", cells) for cells in table.rows)
    return f"<table><thead>{row('th', table.headers)}</thead><tbody>{body}</tbody></table>"
