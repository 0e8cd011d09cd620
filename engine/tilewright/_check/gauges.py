"""Marks the lines by which variants change a game, so that the lab can count when each applies."""

from __future__ import annotations

from tilewright._check import core, forms
from tilewright._check.core import Expr
from tilewright._check.world import World
from tilewright._program import Gauge, Origin
from tilewright._types import NUMBER, TRUTH


def probed(applies: Expr, kind: str, origin: Origin, world: World) -> Expr:
    if world.gauges is None:
        return applies
    number = world.gauges.setdefault(Gauge(kind, origin), len(world.gauges) + 1)
    return core.Op(TRUTH, f"probe({number}, {{0}})", (applies,), fold=lambda holds: holds)


def switched(applies: Expr, then: Expr, otherwise: Expr, kind: str, origin: Origin, world: World) -> Expr:
    """One or the other. An effect keeps its shape, so that the game's asks keep their numbers."""
    if then.type != core.NOTHING or world.gauges is None:
        return forms.choose(probed(applies, kind, origin, world), then, otherwise)
    return forms.block([probed(applies, kind, origin, world), forms.choose(applies, then, otherwise)])


def added(value: Expr, neutral: Expr, origin: Origin, world: World) -> Expr:
    """A part or a condition that a variant adds. It applies when it makes a difference."""
    if world.gauges is None:
        return value
    if value.type.is_list:
        matters: Expr = core.Reduce(TRUTH, "any", value, origin.place)
    else:
        matters = forms.compare("!=", value, neutral) if value.type == NUMBER else forms.negation(value)
    return switched(matters, value, neutral, "add", origin, world)
