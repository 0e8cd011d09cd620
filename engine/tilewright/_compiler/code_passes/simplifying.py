"""Fills in the sizes, works out constants, and puts small formulas in place of their calls.

LLVM would do all this by itself. It is what makes the Python back end fast.
"""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Mapping

from tilewright._compiler.code.traversal import all_parts, has_calls, is_cheap, substituted, with_operands, with_parts
from tilewright._program import code
from tilewright._program.code import Body, Function, Int, Statement, Value, Var

_FOLDS: dict[str, Callable[[int, int], int]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_MAX_INLINED = 30  # values in a formula
_MAX_UNROLLED = 8  # rounds of a loop


class Simplifier:
    def __init__(
        self, sizes: Mapping[str, int], function_named: Callable[[str], Function | None] | None = None
    ) -> None:
        """`function_named` gives a function that is simplified already. Without it, no call is inlined."""
        self.sizes = sizes
        self.function_named = function_named
        self.formulas: dict[str, tuple[tuple[Var, ...], Value, Counter[Var]] | None] = {}

    def function(self, function: Function) -> Function:
        return Function(function.name, function.parameters, self.body(function.body))

    def body(self, body: Body) -> Body:
        simplified: list[Statement] = []
        for statement in body:
            match statement := with_parts(statement, self.value, self.body):
                # A short loop that only copies is written out.
                case code.ForRange(start=Int(0), stop=Int(count), body=[code.Assign() as copy]) if (
                    count <= _MAX_UNROLLED
                ):
                    simplified += [self.in_round(copy, statement.variable, index) for index in range(count)]
                case _:
                    simplified.append(statement)
        return tuple(simplified)

    def in_round(self, statement: Statement, variable: Var, index: int) -> Statement:
        return with_parts(statement, lambda value: self.value(substituted(value, {variable: Int(index)})), tuple)

    def value(self, value: Value) -> Value:
        match value := with_operands(value, self.value):
            case Var() | Int() | code.Element():
                pass
            case code.Size():
                return Int(self.sizes[value.name])
            case code.Call():
                return self.inlined(value)
            case code.Binary(left=Int(left), right=Int(right)) if value.operator in _FOLDS:
                return Int(_FOLDS[value.operator](left, right))
            case code.Binary("+", other, Int(0)) | code.Binary("+", Int(0), other):
                return other
            case code.Binary("*", other, Int(0)) if not has_calls(other):
                return Int(0)
            case code.Unary("not", code.Binary("!=", other, Int(0))):
                return code.Unary("not", other)
        return value

    def inlined(self, call: code.Call) -> Value:
        if call.function not in self.formulas:
            self.formulas[call.function] = _as_formula(self.function_named and self.function_named(call.function))
        if (found := self.formulas[call.function]) is None:
            return call
        parameters, formula, uses = found
        arguments = dict(zip(parameters, call.args, strict=True))
        # An argument that calls something may fail, so it must be worked out exactly as often as before.
        if all(is_cheap(value) or (uses[name] < 2 and not has_calls(value)) for name, value in arguments.items()):
            return substituted(formula, arguments)
        return call


def _as_formula(function: Function | None) -> tuple[tuple[Var, ...], Value, Counter[Var]] | None:
    """If the function only returns a small formula, return its parameters, that formula, and how often it uses each."""
    match function:
        case Function(body=[code.Return(value=formula)]) if len(parts := all_parts([formula])) <= _MAX_INLINED:
            return function.parameters, formula, Counter(part for part in parts if isinstance(part, Var))
    return None
