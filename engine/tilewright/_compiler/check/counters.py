"""Marks the lines by which variants change a game, so that the lab can count when each applies."""

from __future__ import annotations

from tilewright._compiler.check import forms
from tilewright._compiler.check.world import World
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr
from tilewright._program import Origin, RuleCounter
from tilewright._program.types import NUMBER, TRUTH


def probed(applies: Expr, kind: str, origin: Origin, world: World) -> Expr:
    if world.counters is None:
        return applies
    number = world.counters.setdefault(RuleCounter(kind, origin), len(world.counters) + 1)
    return nodes.Op(TRUTH, f"probe({number}, {{0}})", (applies,), fold=lambda holds: holds)


def switched(applies: Expr, then: Expr, otherwise: Expr, kind: str, origin: Origin, world: World) -> Expr:
    """One or the other. An effect keeps its shape, so that the game's asks keep their numbers."""
    if then.type != nodes.NOTHING or world.counters is None:
        return forms.choose(probed(applies, kind, origin, world), then, otherwise)
    return forms.block([probed(applies, kind, origin, world), forms.choose(applies, then, otherwise)])


def added(value: Expr, neutral: Expr, origin: Origin, world: World) -> Expr:
    """A part or a condition that a variant adds. It applies when it makes a difference."""
    if world.counters is None:
        return value
    if value.type.is_list:
        matters: Expr = nodes.Reduce(TRUTH, "any", value, origin.place)
    else:
        matters = forms.compare("!=", value, neutral) if value.type == NUMBER else forms.negation(value)
    return switched(matters, value, neutral, "add", origin, world)
