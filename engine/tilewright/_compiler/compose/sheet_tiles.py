"""Turns the rows of a sheet into the declarations that a rules file would have for the same tiles."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace

from tilewright._compiler.syntax.node import ABSENT, Node
from tilewright._compiler.syntax.parser import parse_within
from tilewright._errors import Place, mistake
from tilewright._spreadsheets.cells import folded, refuse_summary, whole_number
from tilewright._spreadsheets.tables import Row, Sheet

OWN_COLUMNS = ("id", "name", "count", "effect")


def tiles_of(sheet: Sheet) -> list[Node]:
    """A tile may be called `total`, but not if its numbers add up those above it."""
    *above, last = sheet.rows
    for column, cell in last.items() if len(above) > 1 else ():
        if (number := whole_number(cell.text)) and number == sum(whole_number(row[column].text) or 0 for row in above):
            refuse_summary(last["id"])
    return [tile_of(sheet, row, row["id"]) for row in sheet.rows]


def tile_of(sheet: Sheet, row: Row, name: Place, skipped: Collection[str] = ()) -> Node:
    if not name.text:
        raise mistake("This row has no id.", name)
    face = [
        Node("column", cell, (_text("NAME", sheet.header[column]), _text("cell", cell)))
        for column, cell in row.items()
        if cell.text and column not in (*OWN_COLUMNS, *skipped)
    ]
    if (effect := row.get("effect")) and effect.text:
        line = replace(
            effect, text="; ".join(part.strip().rstrip(";") for part in effect.text.splitlines() if part.strip())
        )
        face += parse_within(line.text, line, "tile_parts")
    count = ABSENT
    if (cell := row.get("count")) and cell.text:
        if (number := whole_number(cell.text)) is None:
            raise mistake("The count is a whole number.", cell)
        count = Node("INT", cell, text=str(number))
    title = _text("STRING", row["name"]) if "name" in row else ABSENT
    return Node("tile", name, (_text("NAME", name), title, count, Node("face", name, tuple(face))))


def headings_of(declarations: Iterable[Node]) -> dict[str, str]:
    """The column for each other way to head one."""
    lines = (node for node in declarations if node.kind == "heading")
    return {folded(other.text): name.text.lower() for name, *others in lines for other in others}


def _text(kind: str, cell: Place) -> Node:
    return Node(kind, cell, text=cell.text)
