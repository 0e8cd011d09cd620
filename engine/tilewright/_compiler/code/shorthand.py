"""Short ways to build integer code, which take plain numbers in place of `Int` nodes."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tilewright._program import code
from tilewright._program.code import Value, as_value

ZERO, ONE = code.Int(0), code.Int(1)


def element(array: str, index: Value | int = 0) -> code.Element:
    return code.Element(array, as_value(index))


def call(function: Callable[..., object], *args: Value | int) -> code.Call:
    """Return the call of a kernel function."""
    return call_named(function.__name__, *args)


def call_named(function: str, *args: Value | int) -> code.Call:
    return code.Call(function, tuple(map(as_value, args)))


def binary(left: Value | int, operator: str, right: Value | int) -> Value:
    return code.Binary(operator, as_value(left), as_value(right))


def negated(value: Value) -> Value:
    return code.Unary("not", value)


def conjunction(values: Iterable[Value]) -> Value:
    return _joined("and", tuple(values), ONE)


def disjunction(values: Iterable[Value]) -> Value:
    return _joined("or", tuple(values), ZERO)


def _joined(operator: str, operands: tuple[Value, ...], neutral: Value) -> Value:
    if len(operands) > 1:
        return code.Logic(operator, operands)
    return operands[0] if operands else neutral
