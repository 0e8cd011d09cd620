"""Converts values between types, and says what to do where that is impossible."""

from __future__ import annotations

from collections.abc import Collection

from tilewright._compiler.check.builders import apply, as_list, each, element_of, empty, is_listable
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Const, Expr
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._errors import Place, mistake
from tilewright._program.grid import SQUARE
from tilewright._program.types import (
    CELL,
    DESIGN,
    FEATURE,
    FIGURE,
    NONE,
    NUMBER,
    PLAYER,
    ROTATION,
    SEGMENT,
    TILE,
    TRUTH,
    Type,
    list_of,
)


def converted(value: Expr, wanted: Type, place: Place) -> Expr | None:
    """Return the value as one of the wanted type, or None if no implicit conversion leads there."""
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


def expect(value: Expr, wanted: Type, place: Place, subject: str = "This") -> Expr:
    """Return the value as one of the wanted type. If that is a mistake, its message starts with `subject`."""
    result = converted(value, wanted, place)
    if result is None:
        hint = _hint(value, wanted)
        raise mistake(f"{subject} must be {wanted.phrase()}, but it is {value.type.phrase()}.{hint}", place)
    return result


def as_list_of(value: Expr, wanted: Type, place: Place) -> Expr:
    """Return the value as a list of the wanted type. One element may stand for a list."""
    return (
        nodes.Listed(wanted, (value,)) if value.type == wanted.element else expect(as_list(value, place), wanted, place)
    )


def unify(left: Expr, right: Expr, place: Place) -> tuple[Expr, Expr]:
    """Return both values in one type."""
    if left.type != right.type and is_listable(left) and is_listable(right):
        left, right = as_list(left, place), as_list(right, place)
    if (other := converted(right, left.type, place)) is not None:
        return left, other
    if (other := converted(left, right.type, place)) is not None:
        return other, right
    hint = _hint(left, right.type) or _hint(right, left.type)
    raise mistake(f"One side is {left.type.phrase()} and the other is {right.type.phrase()}.{hint}", place)


def require_nameable(kind: Type, kinds: Collection[Type], place: Place) -> None:
    """Refuse a type that cannot be the argument of a move."""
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
