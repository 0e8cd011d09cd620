"""What a variable of the IR stands for while the code around it is being lowered."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tilewright._compiler.code.shorthand import element
from tilewright._compiler.ir.nodes import Expr, Local
from tilewright._program.code import Value
from tilewright._program.types import BUILT_IN, FEATURE, Type


@dataclass(frozen=True, slots=True)
class StoredList:
    """A list whose elements lie in an array."""

    array: str
    start: Value
    length: Value
    max_length: int


@dataclass(frozen=True, slots=True)
class DeferredList:
    """A list that is worked out wherever it is used."""

    items: Expr
    bindings: Bindings


Bindings = Mapping[Local, Value | StoredList | DeferredList]


def with_current_root(kind: Type, value: Value) -> Value:
    """A feature that was kept while the board changed is now the feature that its root has become part of."""
    return element("segment_root", value) if kind == FEATURE else value


def variable_name(kind: Type) -> str:
    """Return a name for a variable of this type. The names of a game's own types are not used in code."""
    return kind.name if kind.name in BUILT_IN else "kind"
