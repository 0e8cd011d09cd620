"""Rules with the rows of a sheet as further tiles.

Tiles are data. So the rules are compiled once with room for some, and each sheet only fills in the tables.
"""

from __future__ import annotations

import functools
import threading
from collections.abc import Sequence
from dataclasses import replace

from tilewright._common.threads import locked_property
from tilewright._compiler.check.checker import MAX_TILES, Design
from tilewright._compiler.check.printed import read_tile
from tilewright._compiler.emit.tables import sizes_of, tables_of
from tilewright._compiler.syntax.node import ABSENT, Node
from tilewright._errors import mistake
from tilewright._loading import checked_rules, compiled
from tilewright._program import Program, Purpose, index_mask
from tilewright._program.types import DESIGN
from tilewright._runtime.explain.trace import Tracer
from tilewright._runtime.runtime import Runtime

_ROOM = 128


class WithOwnTiles(Runtime):
    def __init__(self, rules: Runtime, tiles: list[Node], backend: str) -> None:
        if len(tiles) > (most := MAX_TILES - rules.program.sizes["TILE_COUNT"]):
            raise mistake(f"With these rules a sheet has at most {most:,} tiles. Split it.", tiles[most].place)
        is_plain = not any(count or any(item.kind != "column" for item in face) for _, _, count, face in tiles)
        self.mould = _blank_mould(rules) if is_plain and len(tiles) <= _ROOM <= most else _Mould(rules, tiles)
        self.tiles = tiles
        super().__init__(rules.selection, self.mould.cast(tiles, "play"), backend)

    @locked_property
    def tracer(self) -> Tracer:
        return Tracer(self.mould.cast(self.tiles, "trace"), self.selection)


class _Mould:
    def __init__(self, rules: Runtime, tiles: Sequence[Node]) -> None:
        self.checked = checked_rules(rules.selection, rules.program.files, more_tiles=tiles)
        self.first = len(self.checked.designs) - len(tiles)
        self.programs: dict[object, Program] = {}
        self.lock = threading.Lock()

    def cast(self, tiles: list[Node], purpose: Purpose) -> Program:
        with self.lock:
            fixed, own = self.checked.designs[: self.first], self.read(tiles)
            # With the most segments on every tile, the sizes do for other sheets too.
            largest = max((design.shape for design in own), key=lambda shape: len(shape.segments))
            roomy = replace(self.checked, designs=[*fixed, *(replace(design, shape=largest) for design in own)])
            key = purpose, *sizes_of(roomy).items()
            if key not in self.programs:
                self.programs[key] = compiled(roomy, purpose)
            template, designs = self.programs[key], fixed + own
            program = replace(
                template,
                arrays=dict(template.arrays),
                table=list(template.table),
                kinds=template.kinds | {DESIGN: [design.name for design in designs]},
                choices=list(template.choices),
                design_places=[design.place for design in designs],
            )
            for name, values in tables_of(replace(self.checked, designs=designs), program).items():
                program.arrays[name] = ("table", len(program.table), len(values))
                program.table += values + [0] * (index_mask(len(values)) + 1 - len(values))
            return program

    def read(self, tiles: list[Node]) -> list[Design]:
        """Room that is left over gets copies of the first tile, as the rules may refuse a blank one."""
        world, designs = self.checked.world, list[Design]()
        facts = [fact for fact in world.facts if fact.owner == DESIGN]
        world.book.report.problems.clear()
        for index, rule in enumerate(world.book.of_kind("tile")[self.first :]):
            number = self.first + index + 1
            for fact in facts:
                fact.values[number] = fact.default if index < len(tiles) else fact.values[self.first + 1]
            design = self.checked.designs[number - 1]
            if index < len(tiles):
                tile = tiles[index]
                with world.book.report.going_on():
                    shape = read_tile(world, replace(rule, node=tile), number)
                    design = replace(design, name=tile[0].text, shape=shape, place=tile.place)
            else:
                design = replace(design, shape=designs[0].shape, place=designs[0].place)
            designs.append(design)
        world.book.report.stop_if_any()
        return designs


@functools.lru_cache(maxsize=4)
def _blank_mould(rules: Runtime) -> _Mould:
    place = rules.program.position_lines[0].place
    names = (Node("NAME", place, text=f"spare_row_{index}") for index in range(_ROOM))
    return _Mould(rules, [Node("tile", place, (name, ABSENT, ABSENT, Node("face", place))) for name in names])
