"""Builds common expressions of the core, and converts between types."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal

from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import NO, YES, Apply, Const, Expr, Local
from tilewright._compiler.ir.primitives import EFFECT, Primitive
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._errors import Place, mistake
from tilewright._kernel.memory import DIVISION_BY_ZERO, Fault
from tilewright._program import Origin
from tilewright._program.grid import SQUARE
from tilewright._program.types import (
    BOARD,
    CELL,
    DESIGN,
    FEATURE,
    FIGURE,
    FIGURE_ZONE,
    LARGEST_NUMBER,
    NONE,
    NUMBER,
    PLAYER,
    ROTATION,
    SEGMENT,
    TILE,
    TRUTH,
    ZONE,
    Type,
    list_of,
)

_TOO_LARGE = f"This is too large. Numbers go up to {LARGEST_NUMBER}."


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


def switched(applies: Expr, then: Expr, otherwise: Expr, kind: str, origin: Origin) -> Expr:
    """Chooses between a variant's line and what stands without it, and marks the choice for the lab to count."""
    marker = nodes.Applies(TRUTH, kind, origin, applies)
    if then.type != EFFECT:
        return nodes.If(then.type, marker, then, otherwise)
    # An effect has the same shape with and without the marker, so that the game's asks keep their numbers.
    return block([marker, choose(applies, then, otherwise)])


def choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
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
    """What `body` gives for each element that meets the condition."""
    if body is variable and condition is YES:
        return domain
    items = body if body.type.is_list else nodes.Listed(list_of(body.type), (body,))
    return nodes.Each(items.type, variable, domain, choose(condition, items, empty(items.type)))


def element_of(items: Expr) -> Local:
    return Local(items.type.element, present=True)


def contains(items: Expr, value: Expr, place: Place) -> Expr:
    match items:
        case Apply(primitive=primitives.ListPrimitive(contains=Primitive() as shortcut)):
            return apply(shortcut, *items.args, value)
    other = element_of(items)
    return nodes.Reduce(TRUTH, "any", each(other, items, other, compare("==", other, value)), place)


def converted(value: Expr, wanted: Type, place: Place) -> Expr | None:
    if value.type == wanted:
        return value
    if value.type == NONE and wanted.may_be_none:
        return Const(wanted, 0)
    if value.type == TILE and wanted == DESIGN:
        return apply(WORDS[TILE]["design"], value)
    if (
        wanted == ROTATION
        and isinstance(value, Const)
        and value.type == NUMBER
        and value.value in SQUARE.degrees_by_turns
    ):
        return Const(ROTATION, SQUARE.turns_of_degrees(value.value))
    if wanted.is_list and is_listable(value):
        items = as_list(value, place)
        if items.type.element == NONE:
            return empty(wanted)
        element = element_of(items)
        inner = converted(element, wanted.element, place)
        return None if inner is None else each(element, items, inner)
    return None


def expect(value: Expr, wanted: Type, place: Place, role: str = "This") -> Expr:
    result = converted(value, wanted, place)
    if result is None:
        hint = _hint(value, wanted)
        raise mistake(f"{role} must be {wanted.phrase()}, but it is {value.type.phrase()}.{hint}", place)
    return result


def as_list_of(value: Expr, wanted: Type, place: Place) -> Expr:
    """One element may stand for a list."""
    return (
        nodes.Listed(wanted, (value,)) if value.type == wanted.element else expect(as_list(value, place), wanted, place)
    )


def unify(left: Expr, right: Expr, place: Place) -> tuple[Expr, Expr]:
    if left.type != right.type and is_listable(left) and is_listable(right):
        left, right = as_list(left, place), as_list(right, place)
    if (other := converted(right, left.type, place)) is not None:
        return left, other
    if (other := converted(left, right.type, place)) is not None:
        return other, right
    hint = _hint(left, right.type) or _hint(right, left.type)
    raise mistake(f"One side is {left.type.phrase()} and the other is {right.type.phrase()}.{hint}", place)


def require_nameable(kind: Type, kinds: Collection[Type], place: Place) -> None:
    if kind not in (NUMBER, TRUTH, PLAYER, TILE, SEGMENT, CELL, ROTATION, *kinds):
        raise mistake(f"A move has no way to name {kind.phrase()}. Choose its cell, then a segment there.", place)


def _hint(value: Expr, wanted: Type) -> str:
    if is_listable(value):
        if wanted in (NUMBER, TRUTH):
            return " Write `count` before the list." if wanted == NUMBER else " Ask whether it `is not empty`."
        return " Take one with `first of`." if wanted == value.type.element else ""
    if wanted == TRUTH:
        return " Ask whether it `exists`." if value.type.may_be_none else " Compare it with something."
    if (value.type, wanted) == (SEGMENT, FEATURE):
        return " Write `.feature` after the segment."
    if value.type in (SEGMENT, FEATURE, FIGURE) and wanted.name in ("terrain", "figure_kind"):
        return " Write `is a`."
    return " Put it in [brackets]." if wanted == list_of(value.type) else ""


@lru_cache(maxsize=4096)  # defines can use each other exponentially often
def fixed(value: Expr, place: Place, role: str) -> int:
    """The value of a formula that is made of numbers and parameters alone."""
    match value:
        case Const() | nodes.Setting():
            return value.value
        case Apply() if value.primitive.folds:
            try:
                return value.primitive.evaluate([fixed(arg, place, role) for arg in value.args])
            except Fault as fault:
                message = "This divides by zero." if fault.args[0] == DIVISION_BY_ZERO else _TOO_LARGE
                raise mistake(message, value.place or place) from None
        case nodes.Logic():
            truths = [fixed(operand, place, role) for operand in value.operands]
            return int(all(truths) if value.operator == "and" else any(truths))
        case nodes.Sum():
            if abs(total := sum([fixed(part, place, role) for part in value.parts])) > LARGEST_NUMBER:
                raise mistake(_TOO_LARGE, value.place)
            return total
        case nodes.Applies():
            return fixed(value.condition, place, role)
        case nodes.If():
            return fixed(value.then if fixed(value.condition, place, role) else value.otherwise, place, role)
        case nodes.Term() | nodes.Added():
            return fixed(value.value, place, role)
        case nodes.Call(args=()):
            return fixed(value.routine.body, place, role)
        case nodes.Conflict():
            raise mistake(value.message, *value.places)
    raise mistake(f"{role} is fixed before the game starts, so it may use only numbers and parameters.", place)
