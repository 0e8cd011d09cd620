"""Builds common expressions of the core, and converts between types."""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterable
from functools import lru_cache

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import NO, NOTHING, YES, Const, Expr, Local, Op, Source, Walk
from tilewright._errors import Place, mistake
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

TILES_IN_ZONE = Walk(
    "zone_first[{0}]",
    "tile_next[{i}]",
    count="zone_size[{0}]",
    any="zone_size[{0}] > 0",
    contains="is_in_zone({x}, {0})",
)
FIGURES_IN_ZONE = Walk(
    "1", stop="figures_in_play() + 1 if {0} else 0", keep="figure_zone[{x}] == {0}", rounds="figures_in_play()"
)
OPTIONS = Walk("choice_options[{0}]", stop="choice_options[{0} + 1]", element="choice_option[{i}]", most="MAX_OPTIONS")
_ARITHMETIC = {
    "+": ("checked({0} + {1}, {site})", operator.add),
    "-": ("checked({0} - {1}, {site})", operator.sub),
    "*": ("checked({0} * {1}, {site})", operator.mul),
    "/": ("{0} // divisor({1}, {site})", operator.floordiv),
    "mod": ("{0} % divisor({1}, {site})", operator.mod),
}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def number(value: int) -> Const:
    return Const(NUMBER, value)


def arithmetic(sign: str, left: Expr, right: Expr, place: Place) -> Expr:
    code, fold = _ARITHMETIC[sign]
    return Op(NUMBER, code, (left, right), place, fold)


def compare(sign: str, left: Expr, right: Expr) -> Expr:
    code = f"{{0}} & 3 {sign} {{1}} & 3" if left.type == ROTATION else f"{{0}} {sign} {{1}}"
    return Op(TRUTH, code, (left, right), fold=_COMPARISONS[sign])


def negation(truth: Expr) -> Expr:
    if isinstance(truth, Const):
        return NO if truth.value else YES
    return Op(TRUTH, "not {0}", (truth,), fold=operator.not_)


def all_of(truths: Iterable[Expr]) -> Expr:
    return _junction("and", [truth for truth in truths if truth is not YES], YES)


def any_of(truths: Iterable[Expr]) -> Expr:
    return _junction("or", [truth for truth in truths if truth is not NO], NO)


def _junction(word: str, truths: list[Expr], neutral: Expr) -> Expr:
    if len(truths) < 2:
        return truths[0] if truths else neutral
    code = f" {word} ".join(f"{{{index}}}" for index in range(len(truths)))
    return Op(TRUTH, code, tuple(truths), fold=lambda *values: all(values) if word == "and" else any(values))


def choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if isinstance(condition, Const):
        return then if condition.value else otherwise
    return nodes.If(then.type, condition, then, otherwise)


def block(effects: Iterable[Expr]) -> Expr:
    return nodes.Block(NOTHING, tuple(effects))


def empty(kind: Type) -> Expr:
    return nodes.Listed(kind, ())


def is_listable(value: Expr) -> bool:
    return value.type.is_list or value.type.is_choice or value.type in (ZONE, BOARD, FIGURE_ZONE)


def as_list(value: Expr, place: Place) -> Expr:
    """A zone is the list of what it holds, a choice that of its options, and anything else a list of one."""
    if value.type in (ZONE, BOARD):
        return Source(list_of(TILE), TILES_IN_ZONE, (value,), place)
    if value.type == FIGURE_ZONE:
        return Source(list_of(FIGURE), FIGURES_IN_ZONE, (value,), place)
    if value.type.is_choice and value.type.item:
        return Source(list_of(value.type.item), OPTIONS, (value,), place)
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
    if isinstance(items, Source) and items.walk.contains:
        return Op(TRUTH, items.walk.contains.replace("{x}", f"{{{len(items.args)}}}"), (*items.args, value))
    other = element_of(items)
    return nodes.Reduce(TRUTH, "any", each(other, items, other, compare("==", other, value)), place)


def converted(value: Expr, wanted: Type, place: Place) -> Expr | None:
    if value.type == wanted:
        return value
    if value.type == NONE and wanted.may_be_none:
        return Const(wanted, 0)
    if value.type == TILE and wanted == DESIGN:
        return Op(DESIGN, "tile_design[{0}]", (value,))
    if wanted == ROTATION and isinstance(value, Const) and value.type == NUMBER and value.value in (0, 90, 180, 270):
        return Const(ROTATION, value.value // 90)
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
        case Const():
            return value.value
        case Op(fold=fold) if fold is not None:
            try:
                result = int(fold(*(fixed(arg, place, role) for arg in value.args)))
            except ZeroDivisionError:
                raise mistake("This divides by zero.", value.place or place) from None
            if abs(result) > LARGEST_NUMBER:
                raise mistake(f"This is too large. Numbers go up to {LARGEST_NUMBER}.", value.place or place)
            return result
        case nodes.If():
            return fixed(value.then if fixed(value.condition, place, role) else value.otherwise, place, role)
        case nodes.Term():
            return fixed(value.value, place, role)
        case nodes.Call(args=()):
            return fixed(value.routine.body, place, role)
        case nodes.Conflict():
            raise mistake(value.message, *value.places)
    raise mistake(f"{role} is fixed before the game starts, so it may use only numbers and parameters.", place)
