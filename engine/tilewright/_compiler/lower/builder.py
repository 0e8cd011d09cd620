"""Writes one function of integer code, statement by statement."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tilewright._compiler.code.traversal import all_values
from tilewright._compiler.lower.unit import RuleFunction, Unit
from tilewright._errors import Place, mistake
from tilewright._program import code
from tilewright._program.code import Body, Element, Rounds, Statement, Value, Var, as_value

_MAX_LOOP_DEPTH, _MAX_BLOCK_DEPTH = 18, 90  # Python compiles no more


class Builder:
    """Collects the statements of one function. `with out.if_(...)` and its like nest them."""

    def __init__(self, unit: Unit, place: Place | None = None) -> None:
        self.unit = unit
        self.place = place
        self.restores_state = False
        self._own_variables: set[Var] = set()
        self._open_bodies: list[list[Statement]] = [[]]
        self._loop_depth = 0

    # Statements

    def add(self, statement: Statement) -> None:
        self.unit.count_work(statements=1)
        self._open_bodies[-1].append(statement)

    def do(self, value: Value) -> None:
        self.add(code.Do(value))

    def assign(self, target: Var | Element, value: Value | int, operator: str = "") -> None:
        self.add(code.Assign(target, as_value(value), operator))

    def return_(self, value: Value | int) -> None:
        self.add(code.Return(as_value(value)))

    def raise_(self, fault: int, place: Place) -> None:
        self.add(code.Raise(code.Int(fault), code.Int(self.unit.locations.number(place))))

    # Variables

    def new_variable(self, name: str) -> Var:
        self._own_variables.add(variable := self.unit.new_variable(name))
        return variable

    def variable(self, name: str, value: Value | int) -> Var:
        self.assign(variable := self.new_variable(name), value)
        return variable

    def kept(self, name: str, value: Value) -> Value:
        """Return the value as it is now, in a form that is cheap to repeat."""
        return value if isinstance(value, Var | code.Int) else self.variable(name, value)

    # Blocks

    def open_body(self, is_loop: bool = False) -> None:
        self._open_bodies.append([])
        self._loop_depth += is_loop
        if self._loop_depth > _MAX_LOOP_DEPTH or len(self._open_bodies) > _MAX_BLOCK_DEPTH:
            raise mistake("Lists or conditions are nested too deeply here. Split the rule.", self.unit.locations.latest)

    def close_body(self, is_loop: bool = False) -> Body:
        self._loop_depth -= is_loop
        return tuple(self._open_bodies.pop())

    @contextmanager
    def if_(self, condition: Value | None) -> Iterator[None]:
        """Without a condition, the statements always run."""
        if condition is None:
            yield
        else:
            self.open_body()
            yield
            self.add(code.If(((condition, self.close_body()),)))

    @contextmanager
    def else_(self, condition: Value | None = None) -> Iterator[None]:
        """Add a branch to the `if` just written. With a condition, it is an `elif`."""
        last = self._open_bodies[-1].pop()
        assert isinstance(last, code.If)
        self.open_body()
        yield
        body = self.close_body()
        self.add(code.If(last.branches, body) if condition is None else code.If((*last.branches, (condition, body))))

    @contextmanager
    def while_(self, condition: Value, rounds: Rounds) -> Iterator[None]:
        self.open_body(is_loop=True)
        yield
        self.add(code.While(condition, self.close_body(is_loop=True), rounds))

    @contextmanager
    def for_range(self, start: Value | int, stop: Value | int, rounds: Rounds, name: str = "index") -> Iterator[Var]:
        variable = self.new_variable(name)
        self.open_body(is_loop=True)
        yield variable
        self.add(code.ForRange(variable, as_value(start), as_value(stop), self.close_body(is_loop=True), rounds))

    # The function

    def finish(self, name: str, *parameters: Var, is_flow: bool = False) -> code.Call:
        """Add the function to the unit, and return its call with the parameters as arguments."""
        (body,) = self._open_bodies
        function = code.Function(name, parameters, tuple(body))
        place = self.place or self.unit.locations.latest
        self.unit.functions.append(RuleFunction(function, place, is_flow, self.restores_state))
        return code.Call(name, parameters)

    def free_variables(self) -> list[Var]:
        used = dict.fromkeys(value for value in all_values(tuple(self._open_bodies[0])) if isinstance(value, Var))
        return [variable for variable in used if variable not in self._own_variables]


def outlined(unit: Unit, job: str, write: Callable[[Builder], None]) -> Value:
    """Return the call of a new function, so that loops can stand where only a value may."""
    out = Builder(unit)
    write(out)
    return out.finish(unit.function_name(job), *out.free_variables())
