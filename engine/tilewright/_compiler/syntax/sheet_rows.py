"""Turns the rows of a sheet into the declarations that a rules file would have for the same tiles."""

from __future__ import annotations

from dataclasses import replace

from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.fingerprint import LEFT_OUT, fingerprint
from tilewright._compiler.syntax.parser import parse_tile_parts
from tilewright._compiler.syntax.span import Span
from tilewright._errors import Place, mistake
from tilewright._spreadsheets.cells import refuse_summary, whole_number
from tilewright._spreadsheets.tables import Row, Sheet

STANDARD_COLUMNS = ("id", "name", "count", "effect")


def tiles_of(sheet: Sheet) -> list[tree.Tile]:
    """Return a tile for each row. A tile may be called `total`, but not if its numbers add up those above it."""
    *above, last = sheet.rows
    for column, cell in last.items() if len(above) > 1 else ():
        if (number := whole_number(cell.text)) and number == sum(whole_number(row[column].text) or 0 for row in above):
            refuse_summary(last["id"])
    return [tile_of(sheet.header, row) for row in sheet.rows]


def tile_of(header: Row, row: Row) -> tree.Tile:
    """Return the tile of a row that has the column `id`."""
    if not row["id"].text:
        raise mistake("This row has no id.", row["id"])
    name = tree.Name(_span(row["id"]), row["id"].text)
    title = tree.String(_span(row["name"]), row["name"].text) if "name" in row else None
    cells = [
        _cell(header[column], cell) for column, cell in row.items() if cell.text and column not in STANDARD_COLUMNS
    ]
    parts, count = _parts(row.get("effect")), _count(row.get("count"))
    tile = tree.Tile(name.span, name, title, count, (*cells, *parts))

    face = [*map(_cell_fingerprint, cells), *(part.fingerprint for part in parts)]
    children = (
        fingerprint("NAME", name.text),
        fingerprint("STRING", title.text) if title else LEFT_OUT,
        fingerprint("INT", count.text) if count else LEFT_OUT,
        fingerprint("face", children=face),
    )
    tile.fingerprint = fingerprint("tile", children=children)
    return tile


def _span(cell: Place) -> Span:
    return Span.of_text(cell, cell.text)


def _cell(heading: Place, cell: Place) -> tree.Cell:
    span = _span(cell)
    return tree.Cell(span, tree.Name(_span(heading), heading.text), tree.RawText(span, cell.text))


def _cell_fingerprint(cell: tree.Cell) -> str:
    children = fingerprint("NAME", cell.column.text), fingerprint("cell", cell.content.text)
    return fingerprint("column", children=children)


def _parts(effect: Place | None) -> tuple[tree.TilePart, ...]:
    if effect is None or not effect.text:
        return ()
    text = "; ".join(line.strip().rstrip(";") for line in effect.text.splitlines() if line.strip())
    return parse_tile_parts(text, replace(effect, text=text))


def _count(cell: Place | None) -> tree.Integer | None:
    if cell is None or not cell.text:
        return None
    if (number := whole_number(cell.text)) is None:
        raise mistake("The count is a whole number.", cell)
    return tree.Integer(_span(cell), str(number))
