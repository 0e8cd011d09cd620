"""Writes integer code as Python: for the Python back end to run, and for people to read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from tilewright._program import code
from tilewright._program.code import Body, Function, Statement, Value

# How tightly each construct binds in Python, from the loosest to the tightest.
_LAMBDA, _SELECT, _OR, _AND, _NOT, _COMPARISON = range(6)
_UNARY = 12
_BINDING = {
    "or": _OR,
    "and": _AND,
    "not": _NOT,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), _COMPARISON),
    "|": 6,
    "^": 7,
    "&": 8,
    "<<": 9,
    ">>": 9,
    "+": 10,
    "-": 10,
    "*": 11,
    "//": 11,
    "%": 11,
}


def as_python(functions: Iterable[Function], state_offsets: Mapping[str, int] | None = None) -> str:
    """With `state_offsets`, those arrays lie in one list, so that `tile_cell[t]` is written `state[1234 + t]`."""
    writer = _PythonWriter(state_offsets or {})
    return "\n".join(line for function in functions for line in writer.function(function))


class _PythonWriter:
    def __init__(self, state_offsets: Mapping[str, int]) -> None:
        self.state_offsets = state_offsets

    def function(self, function: Function) -> Iterator[str]:
        yield f"def {function.name}({', '.join(map(str, function.parameters))}):"
        yield from self.body(function.body, "    ")
        yield ""

    def body(self, body: Body, indent: str) -> list[str]:
        lines: list[str] = []
        for statement in body:
            match statement:
                case code.If():
                    for index, (condition, branch) in enumerate(statement.branches):
                        lines.append(f"{indent}{'elif' if index else 'if'} {self.value(condition)}:")
                        lines += self.body(branch, indent + "    ")
                    if statement.otherwise:
                        lines += [f"{indent}else:", *self.body(statement.otherwise, indent + "    ")]
                case code.While() | code.ForRange():
                    lines += [indent + self.line(statement), *self.body(statement.body, indent + "    ")]
                case _:
                    lines.append(indent + self.line(statement))
        return lines or [f"{indent}pass"]

    def line(self, statement: Statement) -> str:
        match statement:
            case code.Assign():
                return f"{self.value(statement.target)} {statement.operator}= {self.value(statement.value)}"
            case code.Do():
                return self.value(statement.value)
            case code.Return():
                return f"return {self.value(statement.value)}"
            case code.Yield():
                return f"yield {self.value(statement.value)}"
            case code.Raise():
                return f"raise Fault({self.value(statement.fault)}, {self.value(statement.location)})"
            case code.Jump():
                return statement.keyword
            case code.While():
                return f"while {self.value(statement.condition)}:"
            case code.ForRange():
                start = "" if statement.start == code.Int(0) else f"{self.value(statement.start)}, "
                return f"for {statement.variable} in range({start}{self.value(statement.stop)}):"
        raise AssertionError(statement)

    def value(self, value: Value, context: int = _LAMBDA) -> str:
        """The value gets brackets if it binds more loosely than its `context` needs."""
        match value:
            case code.Var():
                return str(value)
            case code.Int():
                return str(value.value)
            case code.Element():
                return self.element(value)
            case code.Call():
                return f"{value.function}({', '.join([self.value(arg) for arg in value.args])})"
            case code.Binary():
                binding = _BINDING[value.operator]
                left = self.value(value.left, binding + (binding == _COMPARISON))  # comparisons must not chain
                text = f"{left} {value.operator} {self.value(value.right, binding + 1)}"
            case code.Logic():
                binding = _BINDING[value.operator]
                text = f" {value.operator} ".join([self.value(operand, binding) for operand in value.operands])
            case code.Unary():
                binding, operator = (_NOT, "not ") if value.operator == "not" else (_UNARY, value.operator)
                text = operator + self.value(value.operand, binding)
            case code.Select():
                binding = _SELECT
                then, condition = self.value(value.then, _OR), self.value(value.condition, _OR)
                text = f"{then} if {condition} else {self.value(value.otherwise, _SELECT)}"
            case code.Bind():
                return f"({value.variable} := {self.value(value.value)})"
            case code.Lazy():
                binding, text = _LAMBDA, f"lambda: {self.value(value.value)}"
            case code.Size():
                return value.name
            case _:
                raise AssertionError(value)
        return text if binding >= context else f"({text})"

    def element(self, element: code.Element) -> str:
        offset = self.state_offsets.get(element.array)
        if offset is None:
            return f"{element.array}[{self.value(element.index)}]"
        if isinstance(element.index, code.Int):
            return f"state[{offset + element.index.value}]"
        return f"state[{self.value(code.Int(offset) + element.index)}]"
