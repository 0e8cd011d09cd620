"""A rough estimate of how much work a formula is. It only steers the lowering, and never changes a result."""

from __future__ import annotations

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr

_TYPICAL_LENGTH = 4
_SEARCH = 300  # of a whole board, or a copy of the whole state


class Costs:
    def __init__(self) -> None:
        self.known: dict[Expr, int] = {}

    def __call__(self, expr: Expr) -> int:
        if expr not in self.known:
            self.known[expr] = self.estimate(expr)
        return self.known[expr]

    def estimate(self, expr: Expr) -> int:
        match expr:
            case nodes.Reach() | nodes.Suppose() | nodes.HostCall():
                return _SEARCH
            case nodes.Each():
                return self(expr.domain) + _TYPICAL_LENGTH * self(expr.body)
            case nodes.Call():
                return self(expr.routine.body) + sum(map(self, expr.args))
            case nodes.Term():
                return self(expr.value)
            case nodes.Const() | nodes.Local():
                return 0
        fields = [getattr(expr, name) for name in expr.__dataclass_fields__]
        parts = [part for field in fields for part in (field if isinstance(field, tuple) else [field])]
        return 1 + sum(self(part) for part in parts if isinstance(part, Expr))
