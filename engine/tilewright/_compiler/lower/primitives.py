"""Lowers the use of a primitive to the code of its kernel function."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from tilewright._compiler.code.shorthand import ZERO
from tilewright._compiler.code.traversal import all_parts, all_statements, has_calls, is_cheap, substituted
from tilewright._compiler.ir.nodes import Apply
from tilewright._compiler.ir.primitives import ListPrimitive, function_of
from tilewright._compiler.lower.builder import Builder
from tilewright._compiler.lower.unit import Unit
from tilewright._kernel.sizes import value_of
from tilewright._program import code
from tilewright._program.code import Body, Function, Rounds, Value, Var

# Writes the code that uses one element of a list.
Use = Callable[[Value], None]


def _arguments(unit: Unit, apply: Apply, function: Function, args: Sequence[Value]) -> dict[Var, Value]:
    """A kernel function takes the primitive's constants first, and the location of the line last if it can fail."""
    values = [*map(code.Int, apply.primitive.constants), *args]
    if len(values) < len(function.parameters):
        assert apply.place is not None
        values.append(code.Int(unit.locations.number(apply.place)))
    return dict(zip(function.parameters, values, strict=True))


def lower_call(unit: Unit, apply: Apply, args: Sequence[Value], shortcut: Callable[..., int] | None = None) -> Value:
    """Return the kernel function's formula if it is only that, and otherwise its call."""
    function = function_of(shortcut) if shortcut else apply.primitive.function
    arguments = _arguments(unit, apply, function, args)
    match function.body:
        case [code.Return(value=formula)] if apply.primitive.cost == 1:  # the fuel pass finds a costly one by its call
            uses = Counter(part for part in all_parts([formula]) if isinstance(part, Var))
            if all(uses[parameter] < 2 or is_cheap(value) for parameter, value in arguments.items()):
                return substituted(formula, arguments)
    return code.Call(function.name, tuple(arguments.values()))


class ListLoop:
    """Writes the loop of a list primitive, with the code that uses each element in place of its `yield`."""

    def __init__(self, apply: Apply, args: Sequence[Value], out: Builder) -> None:
        assert isinstance(apply.primitive, ListPrimitive)
        self.apply, self.primitive, self.out = apply, apply.primitive, out
        self.args = [out.kept(kind.name, arg) for kind, arg in zip(self.primitive.parameters, args, strict=True)]
        self.function = self.primitive.function
        self.values = _arguments(out.unit, apply, self.function, self.args)
        for statement in all_statements(self.function.body):
            if isinstance(statement, code.Assign) and isinstance(variable := statement.target, Var):
                self.values[variable] = out.new_variable(variable.name)

    def write(self, use: Use) -> None:
        self.body(self.function.body, use)

    def bounds(self) -> tuple[Value, Value]:
        """For a list with random access, return the start and the stop of its range."""
        (loop,) = self.function.body
        assert isinstance(loop, code.ForRange)
        return self.value(loop.start), self.value(loop.stop)

    def write_round(self, index: Value, use: Use) -> None:
        """For a list with random access, write one round of its loop."""
        (loop,) = self.function.body
        assert isinstance(loop, code.ForRange)
        self.values[loop.variable] = index
        self.body(loop.body, use)

    def value(self, value: Value) -> Value:
        return substituted(value, self.values)

    def body(self, body: Body, use: Use) -> None:
        out = self.out
        for statement in body:
            match statement:
                case code.Yield():
                    use(out.kept("element", self.value(statement.value)))
                case code.Assign(target=Var() as target):
                    variable = self.values[target]
                    assert isinstance(variable, Var)
                    out.assign(variable, self.value(statement.value), statement.operator)
                case code.If(branches=[(condition, branch)], otherwise=()):
                    with out.if_(self.value(condition)):
                        self.body(branch, use)
                case code.While():
                    with out.while_(self.value(statement.condition), self.rounds()):
                        self.body(statement.body, use)
                case code.ForRange():
                    start, stop = self.value(statement.start), self.value(statement.stop)
                    with out.for_range(start, stop, self.rounds(start, stop), statement.variable.name) as variable:
                        self.values[statement.variable] = variable
                        self.body(statement.body, use)
                case _:
                    raise AssertionError(statement)

    def rounds(self, start: Value | None = None, stop: Value = ZERO) -> Rounds:
        unit, primitive = self.out.unit, self.primitive
        if isinstance(start, code.Int) and isinstance(stop, code.Int):
            return Rounds(stop.value - start.value, self.apply.place)
        if primitive.max_rounds is None:
            limit = unit.memory.population(self.apply.type.element)
        else:
            limit = value_of(primitive.max_rounds, unit.sizes)
        count = None
        if primitive.count:
            count = lower_call(unit, self.apply, self.args, primitive.count)
        elif start is not None and not (has_calls(stop) and primitive.footprint.can_fail):
            count = stop - start
        return Rounds(limit, self.apply.place, count)
