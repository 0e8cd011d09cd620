"""Builds common nodes of the IR."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import NO, YES, Apply, Const, Expr, Local
from tilewright._compiler.ir.primitives import EFFECT, Primitive
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._errors import Place
from tilewright._program import Origin
from tilewright._program.sources import CounterKind
from tilewright._program.types import (
    BOARD,
    FEATURE,
    FIGURE,
    FIGURE_ZONE,
    NUMBER,
    ROTATION,
    SEGMENT,
    TILE,
    TRUTH,
    ZONE,
    Type,
    list_of,
)

# The word that gives the kind of a thing, as `is a` asks for it.
KIND_OF = {kind: WORDS[kind]["design" if kind == TILE else "kind"] for kind in (SEGMENT, FEATURE, FIGURE, TILE)}


def number(value: int) -> Const:
    return Const(NUMBER, value)


def apply(primitive: Primitive, *args: Expr, place: Place | None = None) -> Expr:
    return Apply(primitive.result, primitive, args, place)


def arithmetic(sign: str, left: Expr, right: Expr, place: Place) -> Expr:
    return apply(primitives.ARITHMETIC[sign], left, right, place=place)


def minus(value: Expr) -> Expr:
    return apply(primitives.NEGATE, value)


def compare(sign: str, left: Expr, right: Expr) -> Expr:
    return apply(
        (primitives.ROTATION_COMPARISONS if left.type == ROTATION else primitives.COMPARISONS)[sign], left, right
    )


def negation(truth: Expr) -> Expr:
    if isinstance(truth, Const):
        return NO if truth.value else YES
    return apply(primitives.NOT, truth)


def all_of(truths: Iterable[Expr]) -> Expr:
    return _junction("and", [truth for truth in truths if truth is not YES], YES)


def any_of(truths: Iterable[Expr]) -> Expr:
    return _junction("or", [truth for truth in truths if truth is not NO], NO)


def _junction(word: Literal["and", "or"], truths: list[Expr], neutral: Expr) -> Expr:
    if len(truths) < 2:
        return truths[0] if truths else neutral
    return nodes.Logic(TRUTH, word, tuple(truths))


def switched(applies: Expr, then: Expr, otherwise: Expr, kind: CounterKind, origin: Origin) -> Expr:
    """Choose between a variant's line and what stands without it, and mark the choice for the lab to count."""
    marker = nodes.Applies(TRUTH, kind, origin, applies)
    if then.type != EFFECT:
        return nodes.If(then.type, marker, then, otherwise)
    # An effect has the same shape with and without the marker, so that the game's asks keep their numbers.
    return nodes.Changed(EFFECT, marker, if_else(applies, then, otherwise))


def if_else(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if isinstance(condition, Const):
        return then if condition.value else otherwise
    return nodes.If(then.type, condition, then, otherwise)


def block(effects: Iterable[Expr]) -> Expr:
    return nodes.Block(EFFECT, tuple(effects))


def empty(kind: Type) -> Expr:
    return nodes.Listed(kind, ())


def is_listable(value: Expr) -> bool:
    return value.type.is_list or value.type.is_choice or value.type in (ZONE, BOARD, FIGURE_ZONE)


def as_list(value: Expr, place: Place) -> Expr:
    """A zone is the list of what it holds, a choice that of its options, and anything else a list of one."""
    if value.type in (ZONE, BOARD):
        return apply(primitives.TILES_IN_ZONE, value, place=place)
    if value.type == FIGURE_ZONE:
        return apply(primitives.FIGURES_IN_ZONE, value, place=place)
    if value.type.is_choice and value.type.item:
        return Apply(list_of(value.type.item), primitives.OPTIONS_OF, (value,), place)
    return value if value.type.is_list else nodes.Listed(list_of(value.type), (value,))


def each(variable: Local, domain: Expr, body: Expr, condition: Expr = YES) -> Expr:
    """Return the list of what `body` gives for each element that meets the condition."""
    if body is variable and condition is YES:
        return domain
    items = body if body.type.is_list else nodes.Listed(list_of(body.type), (body,))
    return nodes.Each(items.type, variable, domain, if_else(condition, items, empty(items.type)))


def element_of(items: Expr) -> Local:
    """Return a new variable that can go through a list."""
    return Local(items.type.element, present=True)


def contains(items: Expr, value: Expr, place: Place) -> Expr:
    match items:
        case Apply(primitive=primitives.ListPrimitive(contains=Primitive() as shortcut)):
            return apply(shortcut, *items.args, value)
    other = element_of(items)
    return nodes.Reduce(TRUTH, "any", each(other, items, other, compare("==", other, value)), place)
