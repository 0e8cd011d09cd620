"""Lowers a whole game."""

from __future__ import annotations

from tilewright._compiler.code.kernel import kernel_arrays
from tilewright._compiler.code.shorthand import call
from tilewright._compiler.ir import nodes
from tilewright._compiler.lower.builder import Builder
from tilewright._compiler.lower.effects import Effects
from tilewright._compiler.lower.exchange import write_exchange
from tilewright._compiler.lower.flows import Flows
from tilewright._compiler.lower.unit import Unit
from tilewright._kernel.play.driver import enter
from tilewright._kernel.sizes import names_in, value_of
from tilewright._program import Program


def lower(game: nodes.Game, slots: list[nodes.Slot], program: Program) -> Unit:
    """Write the functions that `_kernel/rules.py` asks for, and an entry under the name of each question."""
    unit = Unit(program, game.root.frame.place)
    for slot in slots:
        unit.memory.variable(slot)
    # The kernel's large arrays count towards the limit of the state too. Their sizes are known by now.
    for array in kernel_arrays().values():
        if array.buffer == "state" and all(name in program.sizes for name in names_in(array.length)):
            unit.memory.reserve("state", value_of(array.length, program.sizes))

    effects = Effects(unit)
    Flows(effects).write_root(game.root, game.ending)
    write_exchange(unit)
    for question in game.questions:
        out = Builder(unit)
        out.do(call(enter, 0))
        with unit.lowering(question.name):
            out.return_(effects.formulas.value(question.body, {}))
        out.finish(question.name)
    return unit
