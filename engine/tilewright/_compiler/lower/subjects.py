"""Finds what a payment is for, so that a front end can point to it on the board."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields

from tilewright._compiler.ir.nodes import Expr, Local, Read
from tilewright._compiler.lower.lists import Env
from tilewright._program.types import CELL, FEATURE, FIGURE, SEGMENT, TILE

_ON_BOARDS = (FEATURE, SEGMENT, TILE, CELL, FIGURE)


def subjects_of(amount: Expr, env: Env) -> tuple[Expr, ...]:
    """The things on boards that the amount names; or, if it names none, the features that are in scope."""
    named = [
        part
        for part in _parts(amount)
        if (part in env if isinstance(part, Local) else isinstance(part, Read) and not (part.owner or part.index))
        and (part.type.element if part.type.is_list else part.type) in _ON_BOARDS
    ]
    return tuple(dict.fromkeys(named or (local for local in env if local.type == FEATURE)))


def _parts(expr: Expr) -> Iterator[Expr]:
    """Without those of the rules that it calls."""
    yield expr
    for field in fields(expr):
        value = getattr(expr, field.name)
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, Expr):
                yield from _parts(item)
