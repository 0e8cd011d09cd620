"""Integer code: the lowest form of the rules and of the kernel, which each back end translates.

A function works on whole numbers and on named arrays of them, and never calls itself. No node is changed once it is
made, so nodes can be shared, compared and hashed.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from tilewright._errors import Place


class Node:
    __slots__: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        # This nests half as deeply as pickle's own way, and loads faster.
        return type(self), tuple([getattr(self, name) for name in self.__slots__])


class Value(Node):
    """An expression. The arithmetic operators build larger ones."""

    __slots__ = ()

    def __add__(self, other: Value | int) -> Value:
        return Binary("+", self, as_value(other))

    def __sub__(self, other: Value | int) -> Value:
        return Binary("-", self, as_value(other))

    def __mul__(self, other: Value | int) -> Value:
        return Binary("*", self, as_value(other))


def as_value(value: Value | int) -> Value:
    return value if isinstance(value, Value) else Int(value)


@dataclass(slots=True, unsafe_hash=True)
class Int(Value):
    value: int


@dataclass(slots=True, unsafe_hash=True)
class Size(Value):
    """A number that depends on the rules, such as `SEATS`. Linking fills it in."""

    name: str


@dataclass(slots=True, unsafe_hash=True)
class Var(Value):
    """A parameter or a local variable. The number tells apart those with the same name."""

    name: str
    number: int = 0

    def __str__(self) -> str:
        return f"{self.name}_{self.number}" if self.number else self.name


@dataclass(slots=True, unsafe_hash=True)
class Element(Value):
    """One element of an array."""

    array: str
    index: Value


@dataclass(slots=True, unsafe_hash=True)
class Call(Value):
    function: str
    args: tuple[Value, ...] = ()


@dataclass(slots=True, unsafe_hash=True)
class Unary(Value):
    operator: str  # -, ~ or not
    operand: Value


@dataclass(slots=True, unsafe_hash=True)
class Binary(Value):
    """Arithmetic or a comparison. The operator is written as in Python, and means the same."""

    operator: str
    left: Value
    right: Value


@dataclass(slots=True, unsafe_hash=True)
class Logic(Value):
    """`and` or `or`. It stops at the first operand that decides it, and gives that one."""

    operator: str
    operands: tuple[Value, ...]


@dataclass(slots=True, unsafe_hash=True)
class Select(Value):
    condition: Value
    then: Value
    otherwise: Value


@dataclass(slots=True, unsafe_hash=True)
class Bind(Value):
    """Gives a value, and assigns it to a variable on the way."""

    variable: Var
    value: Value


@dataclass(slots=True, unsafe_hash=True)
class Lazy(Value):
    """A value that the tracer works out when it wants to. Only the Python back end has it."""

    value: Value


class Statement(Node):
    __slots__ = ()


Body = tuple[Statement, ...]


class Rounds(NamedTuple):
    """How often a loop can run. The fuel pass reads this, and takes it away."""

    limit: int
    place: Place | None = None  # the line to blame if the fuel runs out in the loop
    exact: Value | None = None  # the exact number, where that is cheap to get before the loop starts


@dataclass(slots=True, unsafe_hash=True)
class Assign(Statement):
    target: Var | Element
    value: Value
    operator: str = ""  # `+` makes it `+=`


@dataclass(slots=True, unsafe_hash=True)
class Do(Statement):
    """Works a value out for its effects."""

    value: Value


@dataclass(slots=True, unsafe_hash=True)
class Return(Statement):
    value: Value


@dataclass(slots=True, unsafe_hash=True)
class Yield(Statement):
    """Gives the next element of a list. Lowering puts the code that uses the element in its place."""

    value: Value


@dataclass(slots=True, unsafe_hash=True)
class Raise(Statement):
    """Stops the game's step with one of the kernel's faults, at a numbered location in the rules."""

    fault: Value
    location: Value


@dataclass(slots=True, unsafe_hash=True)
class Jump(Statement):
    keyword: str  # break or continue


@dataclass(slots=True, unsafe_hash=True)
class If(Statement):
    """Runs the first branch whose condition holds."""

    branches: tuple[tuple[Value, Body], ...]
    otherwise: Body = ()


@dataclass(slots=True, unsafe_hash=True)
class While(Statement):
    condition: Value
    body: Body
    rounds: Rounds | None = None


@dataclass(slots=True, unsafe_hash=True)
class ForRange(Statement):
    variable: Var
    start: Value
    stop: Value
    body: Body
    rounds: Rounds | None = None


@dataclass(slots=True, unsafe_hash=True)
class Function(Node):
    name: str
    parameters: tuple[Var, ...]
    body: Body
