"""Takes work that does not change out of loops, in the functions that leave the game's state alone."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from tilewright._compiler.code.shorthand import binary
from tilewright._compiler.code.traversal import all_statements, with_operands, with_parts, with_values
from tilewright._program import code
from tilewright._program.code import Body, Function, Statement, Value, Var

_UNKNOWN = code.Int(1 << 40)  # no value of the rules is that large


def hoist_invariants(function: Function, written: Collection[str], pure: Collection[str]) -> Function:
    """`written` has the arrays that can change while the function runs, and `pure` the functions that only ask."""
    if not any(isinstance(statement, code.While | code.ForRange) for statement in all_statements(function.body)):
        return function
    return replace(function, body=_Hoister(written, pure).body(function.body))


class _Hoister:
    def __init__(self, written: Collection[str], pure: Collection[str]) -> None:
        self.written = written
        self.pure = pure
        self.count = 0
        # These are about the loop that is being worked on.
        self.changing: set[Var] = set()
        self.variables: dict[Value, Var] = {}
        self.before: list[Statement] = []

    def body(self, body: Body) -> Body:
        """An outer loop comes first, so that work leaves as many loops as it can."""
        statements: list[Statement] = []
        for statement in body:
            if isinstance(statement, code.While | code.ForRange):
                self.changing, self.variables, self.before = _assigned_in(statement), {}, []
                statement = replace(statement, body=with_values(statement.body, self.value))
                statements += self.before
            statements.append(with_parts(statement, lambda value: value, self.body))
        return tuple(statements)

    def is_invariant(self, value: Value) -> bool:
        match value:
            case Var():
                return value not in self.changing
            case code.Element():
                return value.array not in self.written and self.is_invariant(value.index)
            case code.Binary("+", left, code.Int()):
                return self.is_invariant(left)
        return isinstance(value, code.Int)

    def value(self, value: Value) -> Value:
        if isinstance(value, code.Bind):  # an outer loop has dealt with it
            return value
        # Reading an array cannot fail, so it is simply done before the loop.
        if isinstance(value, code.Element) and self.is_invariant(value):
            return self.variable_for(value, first=value)
        value = with_operands(value, self.value)
        # A call may fail or never be reached, so it is made when it is first needed, and remembered.
        if isinstance(value, code.Call) and value.function in self.pure and all(map(self.is_invariant, value.args)):
            variable = self.variable_for(value, first=_UNKNOWN)
            return code.Select(binary(variable, "!=", _UNKNOWN), variable, code.Bind(variable, value))
        return value

    def variable_for(self, value: Value, first: Value) -> Var:
        if value not in self.variables:
            self.count += 1
            self.variables[value] = Var("hoisted", self.count)
            self.before.append(code.Assign(self.variables[value], first))
        return self.variables[value]


def _assigned_in(loop: Statement) -> set[Var]:
    variables = set()
    for statement in all_statements((loop,)):
        if isinstance(statement, code.ForRange):
            variables.add(statement.variable)
        elif isinstance(statement, code.Assign) and isinstance(statement.target, Var):
            variables.add(statement.target)
    return variables
