"""Lowers a whole game."""

from __future__ import annotations

from tilewright._compiler.code.shorthand import call
from tilewright._compiler.ir import nodes
from tilewright._compiler.lower.builder import Builder
from tilewright._compiler.lower.effects import Effects
from tilewright._compiler.lower.exchange import write_exchange
from tilewright._compiler.lower.flows import Flows
from tilewright._compiler.lower.unit import Unit


def lower(game: nodes.Game, unit: Unit) -> None:
    """Add the functions that `_kernel/rules.py` asks for, and an entry under the name of each question."""
    effects = Effects(unit)
    Flows(effects).write_root(game.root)
    write_exchange(unit)
    for question in game.questions:
        out = Builder(unit)
        out.do(call("enter", 0))
        with unit.lowering(question.name):
            out.return_(effects.formulas.value(question.body, {}))
        out.finish(question.name)
