"""Walks and rewrites integer code."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

from tilewright._program import code
from tilewright._program.code import Body, Statement, Value

Rewrite = Callable[[Value], Value]


def operands_of(value: Value) -> tuple[Value, ...]:
    match value:
        case code.Var() | code.Int():
            return ()
        case code.Element():
            return (value.index,)
        case code.Call():
            return value.args
        case code.Binary():
            return value.left, value.right
        case code.Logic():
            return value.operands
        case code.Unary():
            return (value.operand,)
        case code.Select():
            return value.condition, value.then, value.otherwise
        case code.Bind():
            return value.variable, value.value
        case code.Lazy():
            return (value.value,)
    return ()


def with_operands(value: Value, rewrite: Rewrite) -> Value:
    """Return the value with each of its direct operands rewritten."""
    match value:
        case code.Var() | code.Int():
            return value
        case code.Element():
            return code.Element(value.array, rewrite(value.index))
        case code.Call():
            return code.Call(value.function, tuple(map(rewrite, value.args)))
        case code.Binary():
            return code.Binary(value.operator, rewrite(value.left), rewrite(value.right))
        case code.Logic():
            return code.Logic(value.operator, tuple(map(rewrite, value.operands)))
        case code.Unary():
            return code.Unary(value.operator, rewrite(value.operand))
        case code.Select():
            return code.Select(rewrite(value.condition), rewrite(value.then), rewrite(value.otherwise))
        case code.Bind():
            return code.Bind(value.variable, rewrite(value.value))
        case code.Lazy():
            return code.Lazy(rewrite(value.value))
    return value


def values_of(statement: Statement) -> tuple[Value, ...]:
    """Return the values in the statement's own line or lines, without those in its bodies."""
    match statement:
        case code.Assign():
            return statement.target, statement.value
        case code.If():
            return tuple(condition for condition, _ in statement.branches)
        case code.Return() | code.Do() | code.Yield():
            return (statement.value,)
        case code.ForRange():
            return statement.variable, statement.start, statement.stop
        case code.While():
            return (statement.condition,)
        case code.Raise():
            return statement.fault, statement.location
    return ()


def bodies_of(statement: Statement) -> tuple[Body, ...]:
    match statement:
        case code.If():
            return *(body for _, body in statement.branches), statement.otherwise
        case code.While() | code.ForRange():
            return (statement.body,)
    return ()


def with_parts(statement: Statement, rewrite: Rewrite, rewrite_body: Callable[[Body], Body]) -> Statement:
    """Return the statement with its values, the variables that it assigns and its bodies rewritten."""
    match statement:
        case code.Assign():
            target = statement.target
            # The element that is written must stay an element, so only its index is rewritten.
            new = rewrite(target) if isinstance(target, code.Var) else with_operands(target, rewrite)
            assert isinstance(new, code.Var | code.Element)
            return code.Assign(new, rewrite(statement.value), statement.operator)
        case code.If():
            branches = [(rewrite(condition), rewrite_body(body)) for condition, body in statement.branches]
            return code.If(tuple(branches), rewrite_body(statement.otherwise))
        case code.Return() | code.Do() | code.Yield():
            return type(statement)(rewrite(statement.value))
        case code.ForRange():
            variable, start, stop = map(rewrite, values_of(statement))
            assert isinstance(variable, code.Var)
            return code.ForRange(variable, start, stop, rewrite_body(statement.body), statement.rounds)
        case code.While():
            return code.While(rewrite(statement.condition), rewrite_body(statement.body), statement.rounds)
        case code.Raise():
            return code.Raise(rewrite(statement.fault), rewrite(statement.location))
    return statement


def with_values(body: Body, rewrite: Rewrite) -> Body:
    """Return the body with the values of all its statements rewritten, however deeply these are nested."""

    def rewrite_body(inner: Body) -> Body:
        return tuple([with_parts(statement, rewrite, rewrite_body) for statement in inner])

    return rewrite_body(body)


def all_statements(body: Body) -> Iterator[Statement]:
    pending = list(reversed(body))
    while pending:
        yield (statement := pending.pop())
        for inner in reversed(bodies_of(statement)):
            pending += reversed(inner)


def all_parts(values: Iterable[Value]) -> list[Value]:
    """Return the values themselves, then their operands, and so on."""
    parts = list(values)
    for part in parts:
        parts += operands_of(part)
    return parts


def all_values(body: Body) -> list[Value]:
    return all_parts(value for statement in all_statements(body) for value in values_of(statement))


def substituted(value: Value, replacements: Mapping[code.Var, Value]) -> Value:
    def rewrite(part: Value) -> Value:
        return replacements.get(part, part) if isinstance(part, code.Var) else with_operands(part, rewrite)

    return rewrite(value)


def has_calls(value: Value) -> bool:
    return any(isinstance(part, code.Call) for part in all_parts([value]))


def is_cheap(value: Value) -> bool:
    """Whether it is quicker to repeat the value than to keep it in a variable."""
    return isinstance(value.index if isinstance(value, code.Element) else value, code.Var | code.Int | code.Size)
