"""Compiles rules with the rows of a sheet as further tiles, as the scoring of finished boards needs.

Tiles are data. So the rules are compiled once with room for some tiles, and most sheets only fill in the tables.
"""

from __future__ import annotations

import copy
import functools
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from tilewright._compiler.check.checked import Checked, CheckedDesign
from tilewright._compiler.check.checker import CheckResult, check
from tilewright._compiler.check.things.faces import read_face
from tilewright._compiler.check.things.pieces import MAX_TILES
from tilewright._compiler.compose.composer import compose
from tilewright._compiler.compose.modules import Declared
from tilewright._compiler.compose.report import Report
from tilewright._compiler.compose.symbols import SymbolTable
from tilewright._compiler.emit.data import designs_of
from tilewright._compiler.emit.tables import sizes_of, tables_of
from tilewright._compiler.pipeline import compiled
from tilewright._compiler.syntax import tree
from tilewright._compiler.syntax.sheet_rows import tile_of
from tilewright._errors import Place, mistake
from tilewright._plugins import catalogue
from tilewright._program import Program, Purpose
from tilewright._program.types import DESIGN
from tilewright._selection import Selection
from tilewright._spreadsheets.tables import Sheet

_SPARE_TILES = 128


def with_extra_tiles(selection: Selection, program: Program, sheet: Sheet) -> Callable[[Purpose], Program]:
    """Return a function that compiles the rules of `program` with a further tile for each row, which has an `id`."""
    tiles = [tile_of(sheet.header, row) for row in sheet.rows]
    if len(tiles) > (most := MAX_TILES - program.tile_count):
        raise mistake(f"With these rules a sheet has at most {most:,} tiles. Split it.", tiles[most].place)
    # A count changes the sizes, and an effect changes the code.
    if len(tiles) <= _SPARE_TILES <= most and not any(tile.count or tile.parts for tile in tiles):
        template = _template(selection, tuple(program.files.items()), program.position_lines[0].place)
        return functools.partial(template.program, template.filled_with(tiles))
    return functools.partial(compiled, _check_with(selection, program.files, tiles).require_checked())


def _check_with(selection: Selection, sources: Mapping[str, bytes], tiles: Sequence[tree.Tile]) -> CheckResult:
    composition = compose(selection, catalogue(), sources=sources)
    visibility = composition.full_visibility(composition.game.name)
    composition.declarations += [Declared(tile, visibility) for tile in tiles]
    return check(composition)


@functools.lru_cache(maxsize=4)
def _template(selection: Selection, files: tuple[tuple[str, bytes], ...], place: Place) -> _Template:
    spares = [tile_of({}, {"id": replace(place, text=f"spare_row_{index}")}) for index in range(_SPARE_TILES)]
    return _Template(_check_with(selection, dict(files), spares))


class _Template:
    """Rules whose last designs are blank, and the programs that have been compiled from them."""

    def __init__(self, result: CheckResult) -> None:
        self.env = result.env
        self.checked = result.require_checked()
        self.programs: dict[tuple[object, ...], Program] = {}
        self.lock = threading.Lock()

    def filled_with(self, tiles: Sequence[tree.Tile]) -> Checked:
        """Return the rules with these tiles in the place of the blank designs."""
        # Reading a face adds to these three, and no sheet may leave anything behind for the next.
        env = copy.copy(self.env)
        env.report, env.symbols, env.choices = Report(), SymbolTable(), list(env.choices)
        visibility = env.composition.full_visibility(self.checked.game)
        fixed, spares = self.checked.designs[:-_SPARE_TILES], self.checked.designs[-_SPARE_TILES:]
        own: list[CheckedDesign] = []
        for spare, tile in zip(spares, tiles, strict=False):
            with env.report.collecting():
                shape, facts = read_face(env, tile, visibility)
                own.append(replace(spare, name=tile.name.text, shape=shape, facts=facts, place=tile.place))
        env.report.raise_if_any()
        # The designs that are left over copy the first tile, as the rules may refuse a blank one.
        first = own[0]
        own += [replace(spare, shape=first.shape, facts=first.facts, place=first.place) for spare in spares[len(own) :]]
        designs = fixed + own
        kinds = self.checked.kinds | {DESIGN: [design.name for design in designs]}
        return replace(self.checked, designs=designs, kinds=kinds, choices=env.choices)

    def program(self, checked: Checked, purpose: Purpose) -> Program:
        """Return a program that shares its code with that of other sheets, and has its own tables."""
        fixed, own = checked.designs[:-_SPARE_TILES], checked.designs[-_SPARE_TILES:]
        # With the most segments on every tile, the sizes do for other sheets too.
        largest = max((design.shape for design in own), key=lambda shape: len(shape.segments))
        roomy = replace(checked, designs=[*fixed, *(replace(design, shape=largest) for design in own)])
        key = (purpose, *sizes_of(roomy).items())
        with self.lock:
            if key not in self.programs:
                self.programs[key] = compiled(roomy, purpose)
            shared = self.programs[key]
        program = replace(
            shared,
            arrays=dict(shared.arrays),
            table=list(shared.table),
            kinds=checked.kinds,
            choices=checked.choices,
            designs=shared.designs[: len(fixed)] + designs_of(replace(checked, designs=own)),
        )
        for name, values in tables_of(checked, program).items():
            program.add_table(name, values)
        return program
