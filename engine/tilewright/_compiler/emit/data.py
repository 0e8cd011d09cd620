"""Fills in what a Program says of the game itself: all but its code, its actions and the layout of its memory."""

from __future__ import annotations

from tilewright._compiler.check.checker import Checked
from tilewright._compiler.compose.sheet_tiles import headings_of
from tilewright._compiler.emit.tables import sizes_of
from tilewright._compiler.ir.nodes import PASS
from tilewright._program import Program, Purpose


def program_data(checked: Checked, purpose: Purpose) -> Program:
    world = checked.world
    program = Program(world.composition.game.name, world.players, purpose, sizes=sizes_of(checked))
    program.kinds, program.choices, program.categories = world.kinds, world.choices, world.categories
    program.zones, program.parameters, program.warnings = world.zones, checked.parameters, checked.warnings
    program.modules, program.files = list(world.composition.modules), world.composition.files
    program.design_places = [design.place for design in checked.designs]
    program.has_playable = checked.root.steps[1] is not PASS
    program.declared_categories = len(
        {name.text for line in world.composition.of_kind("categories") for name in line.node[0]}
    )
    program.has_consistent = checked.consistent is not PASS
    program.headings = headings_of(line.node for line in world.composition.declarations)
    program.position_lines, program.position_columns = checked.position_lines, checked.position_columns
    program.out_of_turn = [line.words for line in checked.out_of_turn]
    return program
