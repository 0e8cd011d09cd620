"""Writes a game's tiles as a sheet that can be read back in."""

from __future__ import annotations

import csv
import io
import re

from tilewright._compiler.check.checker import Checked, Design
from tilewright._compiler.check.shapes import RIM, SIDES, FactValue, Terrain
from tilewright._compiler.check.world import World
from tilewright._program.types import DESIGN, NUMBER, TRUTH, Type
from tilewright._spreadsheets.cells import guarded
from tilewright._spreadsheets.workbooks import openpyxl

Cell = str | int


def tile_table(checked: Checked) -> list[list[Cell]]:
    """The header, then a row for each design."""
    world = checked.world
    facts = [fact for fact in world.facts if fact.owner == DESIGN]
    counted = any(design.count != 1 for design in checked.designs)
    terrains = [terrain.heading for terrain in world.terrains]
    table: list[list[Cell]] = [
        ["id", "name", *["count"] * counted, *terrains, *(fact.name for fact in facts), "effect"]
    ]
    for number, (design, rule) in enumerate(zip(checked.designs, world.book.of_kind("tile"), strict=True), 1):
        row: list[Cell] = [design.name, design.title, *[design.count] * counted]
        row += [_segments(design, terrain) for terrain in world.terrains]
        for fact in facts:
            value = fact.values.get(number, fact.default)
            row.append(_written(world, fact.type, value) if value or fact.default else "")
        table.append([*row, "; ".join(item.text for item in rule.node[3] if item.kind == "tile_part")])
    return table


def is_complete(checked: Checked) -> bool:
    """Whether a sheet can say all about these tiles: it has no place for what is printed on a segment."""
    segments = (segment for design in checked.designs for segment in design.shape.segments)
    return not any(s.facts or s.stated_borders or (s.terrain.ports and not s.points) for s in segments)


def _segments(design: Design, terrain: Terrain) -> str:
    joint = "" if terrain.ports == SIDES else " "
    own = [segment for segment in design.shape.segments if segment.terrain is terrain]
    return "+".join(joint.join(RIM[point] for point in sorted(segment.points)) or "yes" for segment in own)


def _written(world: World, kind: Type, value: FactValue) -> Cell:
    if isinstance(value, tuple):
        return "+".join(str(_written(world, kind.element, item)) for item in value)
    if kind.is_choice and kind.item:
        return "/".join(world.spelling(kind.item, option) for option in world.choices[value - 1])
    if kind == TRUTH:
        return "yes" if value else "no"
    return value if kind == NUMBER else world.spelling(kind, value)


def sheet_bytes(table: list[list[Cell]], suffix: str) -> bytes:
    """Text stays text: nothing in it becomes a spreadsheet's formula."""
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
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in table)
    return lines.getvalue().encode("utf-8-sig")
