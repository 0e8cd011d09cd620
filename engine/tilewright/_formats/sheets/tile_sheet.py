"""Writes a game's tiles as a sheet that can be read back in."""

from __future__ import annotations

import csv
import io
import re

from tilewright._program import Design, FactValue, Grid, Program, Terrain
from tilewright._program.types import NUMBER, TRUTH, Type
from tilewright._spreadsheets.cells import guarded
from tilewright._spreadsheets.workbooks import openpyxl

Cell = str | int


def tile_table(program: Program) -> list[list[Cell]]:
    """Return the header, and then a row for each design."""
    has_counts = any(design.count != 1 for design in program.designs)
    terrains = [terrain.heading for terrain in program.terrains]
    facts = [fact.name for fact in program.tile_facts]
    table: list[list[Cell]] = [["id", "name", *["count"] * has_counts, *terrains, *facts, "effect"]]
    for design in program.designs:
        row: list[Cell] = [design.id, design.title, *[design.count] * has_counts]
        row += [_segments_cell(program.grid, design, terrain) for terrain in program.terrains]
        for fact, value in design.facts.items():
            row.append(_fact_cell(program, fact.type, value) if value or fact.default else "")
        table.append([*row, "; ".join(design.effects)])
    return table


def fits_a_sheet(program: Program) -> bool:
    """Tell whether a sheet can say all about these tiles. It has no place for what is printed on a segment."""
    segments = (segment for design in program.designs for segment in design.segments)
    return not any(s.facts or s.states_borders or (s.terrain.ports and not s.points) for s in segments)


def _segments_cell(grid: Grid, design: Design, terrain: Terrain) -> str:
    separator = "" if terrain.ports == grid.side_ports else " "
    own = [segment for segment in design.segments if segment.terrain == terrain]
    return "+".join(separator.join(grid.rim[point] for point in segment.points) or "yes" for segment in own)


def _fact_cell(program: Program, kind: Type, value: FactValue) -> Cell:
    if isinstance(value, tuple):
        return "+".join(str(_fact_cell(program, kind.element, item)) for item in value)
    if kind.is_choice and kind.item:
        return "/".join(program.spelling(kind.item, option) for option in program.choices[value - 1])
    if kind == TRUTH:
        return "yes" if value else "no"
    return value if kind == NUMBER else program.spelling(kind, value)


def sheet_bytes(table: list[list[Cell]], suffix: str) -> bytes:
    """Return the file for a table. Text stays text: nothing in it becomes a spreadsheet's formula."""
    if suffix == ".xlsx":
        book, packed = openpyxl().Workbook(), io.BytesIO()
        for row, cells in enumerate(table, 1):
            for column, value in enumerate(cells, 1):
                if value != "":
                    text = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", value) if isinstance(value, str) else None
                    book.active.cell(row, column, text or value).data_type = "s" if text else "n"
        book.active.freeze_panes = "B2"
        book.save(packed)
        return packed.getvalue()
    lines = io.StringIO()
    writer = csv.writer(lines, delimiter="\t" if suffix == ".tsv" else ",")
    writer.writerows(map(guarded, row) for row in table)
    return lines.getvalue().encode("utf-8-sig")
