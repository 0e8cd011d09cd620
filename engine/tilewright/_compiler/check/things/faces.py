"""Reads the face of a tile: its segments and its facts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tilewright._compiler.check.environment import Environment
from tilewright._compiler.check.facts import Fact
from tilewright._compiler.check.shapes import Segment, Shape
from tilewright._compiler.check.things.fact_values import FactReader
from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.sheet_rows import STANDARD_COLUMNS
from tilewright._errors import Place, listing, mistake, suggestion
from tilewright._program import FactValue, Terrain
from tilewright._program.types import DESIGN, SEGMENT, TERRAIN, TRUTH

_MAX_SEGMENTS = 32


class Face(NamedTuple):
    shape: Shape
    facts: dict[Fact, FactValue]


def read_face(env: Environment, tile: tree.Tile, visibility: Visibility) -> Face:
    return _FaceReader(env, visibility).read(tile)


class _FaceReader:
    def __init__(self, env: Environment, visibility: Visibility) -> None:
        self.env = env
        self.visibility = visibility
        self.values = FactReader(env, visibility)
        self.segments: list[Segment] = []
        self.facts: dict[Fact, FactValue] = {}

    def read(self, tile: tree.Tile) -> Face:
        env, terrains = self.env, self.env.kind_numbers[TERRAIN]
        stated = []
        for item in tile.face:
            if isinstance(item, tree.Cell):
                with env.report.collecting():
                    self.read_cell(item)
            elif not isinstance(item, tree.Mark):
                continue
            elif number := terrains.resolve(item.name, self.visibility):
                self.read_mark(item, number)
            elif env.report.missing.has_name(item.name.text) and env.report.missing.has_line("segment"):
                raise AlreadyReported
            elif item.borders or item.facts:
                hint = terrains.hint(item.name.text, self.visibility)
                extra = item.borders or item.facts[0]
                raise mistake(f"`{item.name.text}` is no segment, so nothing can follow it.{hint}", extra.place)
            else:
                stated.append(tree.Fact(item.span, item.name, item.words))
        self.facts |= self.values.facts(DESIGN, stated)
        if len(self.segments) > _MAX_SEGMENTS:
            raise mistake(f"A tile has at most {_MAX_SEGMENTS} segments.", tile.place)
        if env.report.missing.has_line("segment") or any(isinstance(item, tree.BrokenLine) for item in tile.face):
            raise AlreadyReported  # Without all its segments, the shape may look impossible.
        return Face(Shape(self.segments, env.filler, tile.place, env.grid), self.facts)

    def read_mark(self, mark: tree.Mark, terrain_number: int) -> None:
        terrain = next((terrain for terrain in self.env.terrains if terrain.number == terrain_number), None)
        if terrain is None:
            raise AlreadyReported
        segment = self.segment(terrain, mark.words.items, mark.name.place, mark.words.place)
        segment.stated_borders = (
            [(port.text.upper(), port.place) for port in mark.borders.items] if mark.borders else []
        )
        stated = self.values.facts(SEGMENT, mark.facts)
        segment.facts = {fact: value for fact, value in stated.items() if value != fact.default}
        self.segments.append(segment)

    def segment(self, terrain: Terrain, ports: Sequence[tree.Word], place: Place, ports_place: Place) -> Segment:
        for port in ports:
            if port.text.upper() not in terrain.ports:
                can = f"can reach {' '.join(terrain.ports)}" if terrain.ports else "lies inside its tile"
                raise mistake(f"A {terrain.name} {can}; it cannot reach `{port.text}`.", port.place)
        points = frozenset(self.env.grid.rim.index(port.text.upper()) for port in ports)
        if len(points) < len(ports):
            raise mistake(f"This {terrain.name} names one side twice.", ports_place)
        return Segment(terrain, points, place)

    def read_cell(self, cell: tree.Cell) -> None:
        """A cell holds a fact, or segments of one kind. A dash is an empty cell, except where it says no."""
        env, column = self.env, cell.column
        terrain = next((t for t in env.terrains if column.text in t.accepted_headings), None)
        if terrain is not None:
            env.symbols.use(column, env.kind_symbols[TERRAIN, terrain.number])
            self.segments += [] if cell.content.text == "-" else self.segments_in(cell.content, terrain)
            return
        entry = env.members[DESIGN].lookup(column, self.visibility)
        if entry is None or not isinstance(fact := entry.meaning, Fact):
            raise self.unknown_column(column)
        env.symbols.use(column, entry.symbol)
        if cell.content.text != "-" or fact.type == TRUTH:
            self.facts[fact] = self.values.value(fact.type, cell.content)

    def segments_in(self, content: tree.RawText, terrain: Terrain) -> list[Segment]:
        """`+` joins the segments of a cell. Each is its sides in a row, or its half sides with spaces between them."""
        segments = []
        for part in content.split("+"):
            if terrain.ports:
                pattern = r"[^\s,]" if terrain.ports == self.env.grid.side_ports else r"[^\s,]+"
                sides = part.text.upper().replace("O", "E")  # German writes O for east.
                ports = [part.piece(found.start(), found[0]) for found in re.finditer(pattern, sides)]
                segments.append(self.segment(terrain, ports, part.place, part.place))
            elif self.values.single(TRUTH, part):
                segments.append(Segment(terrain, frozenset(), part.place))
        return segments

    def unknown_column(self, column: tree.Name) -> Exception:
        env = self.env
        if env.report.missing.has_name(column.text, column.text.removesuffix("s")):
            return AlreadyReported()
        facts = env.members[DESIGN].visible_names(self.visibility)
        known = [*STANDARD_COLUMNS, *facts, *(terrain.heading for terrain in env.terrains)]
        ignore = f" Call it `notes` to have it ignored. There are {listing(known, most=30)}."
        return mistake(f"There is no column `{column.text}`.{suggestion(column.text, known) or ignore}", column.place)
