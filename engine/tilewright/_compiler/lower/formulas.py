"""Lowers a formula that has a single value."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from tilewright._compiler.code.shorthand import ZERO, binary, call, disjunction, element, negated
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr, Local, Routine
from tilewright._compiler.ir.primitives import EFFECT, ListPrimitive
from tilewright._compiler.lower.builder import Builder, outlined
from tilewright._compiler.lower.environment import Env, StoredList, up_to_date, variable_name
from tilewright._compiler.lower.lists import Lists, ScratchList
from tilewright._compiler.lower.memory import Array
from tilewright._compiler.lower.primitives import lower_call
from tilewright._compiler.lower.unit import Unit
from tilewright._kernel.memory import CONFLICT
from tilewright._program import HostFunction, code
from tilewright._program.code import Value
from tilewright._program.types import NUMBER

_MAX_ADDED_IN_A_ROW = 16
_MAX_HOST_ARGUMENTS = 16_384


class Formulas(Lists):
    def __init__(self, unit: Unit, write_effect: Callable[[Expr, Env, Builder], None]) -> None:
        super().__init__(unit)
        self.write_effect = write_effect
        self.functions: dict[Routine, str] = {}

    def value(self, expr: Expr, env: Env) -> Value:
        self.unit.count_work(formulas=1)
        match expr:
            case nodes.Const():
                return code.Int(expr.value)
            case Local():
                known = env[expr]
                assert isinstance(known, Value)
                return known
            case nodes.Apply():
                return lower_call(self.unit, expr, self.values(expr.args, env))
            case nodes.Read():
                return up_to_date(expr.type, self.address(expr, env))
            case nodes.Printed():
                return element(expr.table, self.value(expr.thing, env))
            case nodes.Setting():
                return element("settings", expr.index)
            case nodes.Logic():
                return code.Logic(expr.operator, self.values(expr.operands, env))
            case nodes.Sum():
                total = _added(self.values(expr.parts, env))
                return call("checked", total, self.unit.locations.number(expr.place)) if len(expr.parts) > 1 else total
            case nodes.Call() if any(arg.type.is_list for arg in expr.args):
                return self.specialised(expr, env, self.value)
            case nodes.Call():
                return code.Call(self.function_of(expr.routine), self.values(expr.args, env))
            case nodes.If():
                return code.Select(*self.values((expr.condition, expr.then, expr.otherwise), env))
            case nodes.Reduce(how="any"):
                return self.any(expr.items, env)
            case nodes.Reduce(how="count"):
                return self.count(expr.items, env)
            case nodes.Reduce():
                return outlined(self.unit, expr.how, lambda out: self.reduce(expr, env, out))
            case nodes.HostCall():
                return outlined(self.unit, "python", lambda out: self.host_call(expr, env, out))
            case nodes.Suppose():
                return outlined(self.unit, "suppose", lambda out: self.suppose(expr, env, out))
            case nodes.Conflict(places=(place, other)):
                return call("fail", CONFLICT, self.unit.locations.number(place, expr.message, other))
            case nodes.Hook():
                return code.Call(f"trace_{expr.name}", tuple([self.hook_argument(arg, env) for arg in expr.args]))
            case nodes.Lazy():
                return code.Lazy(self.value(expr.value, env))
        raise AssertionError(expr)

    def values(self, exprs: Sequence[Expr], env: Env) -> tuple[Value, ...]:
        return tuple([self.value(expr, env) for expr in exprs])

    def function_of(self, routine: Routine) -> str:
        if routine not in self.functions:
            out = Builder(self.unit, routine.place)
            parameters = {local: out.new_variable(variable_name(local.type)) for local in routine.parameters}
            with self.unit.lowering(routine.name):
                if routine.body.type == EFFECT:
                    env = {local: up_to_date(local.type, variable) for local, variable in parameters.items()}
                    self.write_effect(routine.body, env, out)
                else:
                    out.return_(self.value(routine.body, parameters))
                self.functions[routine] = out.finish(self.unit.function_name(), *parameters.values()).function
        return self.functions[routine]

    def specialised(self, use: nodes.Call, env: Env, lower: Callable[[Expr, Env], Value]) -> Value:
        """No list exists at run time, so a routine that takes or gives one gets a function for each of its uses."""

        def write(out: Builder) -> None:
            out.return_(lower(use.routine.body, self.parameters_of(use, env, out)))

        with self.unit.lowering(use.routine.name):
            return outlined(self.unit, "", write)

    def host_call(self, use: nodes.HostCall, env: Env, out: Builder) -> None:
        """The arguments go into one array, each list after its length."""
        place, functions = use.origin.place, self.unit.host_functions
        number = len(functions)
        functions.append(HostFunction(use.origin, tuple(arg.type for arg in use.args), use.type))
        arguments = [
            self.gathered(arg, env, out, place) if arg.type.is_list else out.kept("argument", self.value(arg, env))
            for arg in use.args
        ]
        self.memory.arrays["host_arguments"] = Array("work", _MAX_HOST_ARGUMENTS)
        row = ScratchList("host_arguments", NUMBER, _MAX_HOST_ARGUMENTS, place, out)
        for argument in arguments:
            if isinstance(argument, StoredList):
                row.add(argument.length)
                self.for_each_stored(argument, NUMBER, out, row.add)
            else:
                row.add(argument)
        out.return_(call("call_host", number, row.length))

    def suppose(self, suppose: nodes.Suppose, env: Env, out: Builder) -> None:
        self.unit.supposes += 1
        out.restores_state, depth = True, element("supposing")
        out.do(call("charge", code.Size("COPY_WORK"), self.unit.locations.number(suppose.place)))
        out.do(call("save_state", depth))
        out.assign(depth, 1, "+")
        self.write_effect(suppose.effect, env, out)
        answer = out.variable("answer", self.value(suppose.question, env))
        out.assign(depth, 1, "-")
        out.do(call("restore_state", depth))
        out.return_(answer)

    def hook_argument(self, arg: Expr, env: Env) -> Value:
        if not arg.type.is_list:
            return self.value(arg, env)

        def collect(out: Builder) -> None:
            found = out.variable("found", call("trace_list_of"))
            self.for_each(arg, env, out, lambda value: out.do(call("trace_append", found, value)))
            out.return_(found)

        return outlined(self.unit, "collect", collect)

    # From a list to a single value

    def reduce(self, reduction: nodes.Reduce, env: Env, out: Builder) -> None:
        how, result = reduction.how, out.variable("result", 0)
        # For `item` this counts the elements that are still to come, and for an extreme whether one has come.
        progress = result
        if how in ("item", "least", "greatest"):
            progress = out.variable("progress", self.value(reduction.index, env) if reduction.index else 0)

        def use(value: Value) -> None:
            match how:
                case "first":
                    out.return_(value)
                case "last":
                    out.assign(result, value)
                case "sum":
                    out.assign(result, value, "+")
                case "item":
                    out.assign(progress, 1, "-")
                    with out.if_(binary(progress, "==", 0)):
                        out.return_(value)
                case _:
                    is_better = binary(value, "<" if how == "least" else ">", result)
                    with out.if_(disjunction([negated(progress), is_better])):
                        out.assign(result, value)
                        out.assign(progress, 1)

        self.for_each(reduction.items, env, out, use)
        out.return_(call("checked", result, self.unit.locations.number(reduction.place)) if how == "sum" else result)

    def any(self, items: Expr, env: Env) -> Value:
        self.unit.count_work(formulas=1)
        match items:
            case nodes.Apply(primitive=ListPrimitive(any=shortcut)) if shortcut:
                return lower_call(self.unit, items, self.values(items.args, env), shortcut)
            case nodes.Call():
                return self.specialised(items, env, self.any)
            case nodes.Distinct():
                return self.any(items.items, env)
            case nodes.Joined():
                return disjunction([self.any(part, env) for part in items.lists])

        def write(out: Builder) -> None:
            self.for_each(items, env, out, lambda _: out.return_(1))
            out.return_(0)

        return outlined(self.unit, "any", write)

    def count(self, items: Expr, env: Env) -> Value:
        match items:
            case nodes.Apply(primitive=ListPrimitive(count=shortcut)) if shortcut:
                return lower_call(self.unit, items, self.values(items.args, env), shortcut)
            case nodes.Call():
                return self.specialised(items, env, self.count)

        def write(out: Builder) -> None:
            if isinstance(items, nodes.Printed):
                thing = out.kept("thing", self.value(items.thing, env))
                out.return_(element(items.table, thing + 1) - element(items.table, thing))
                return
            count = out.variable("count", 0)
            self.for_each(items, env, out, lambda _: out.assign(count, 1, "+"))
            out.return_(count)

        return outlined(self.unit, "count", write)


def _added(terms: Sequence[Value]) -> Value:
    """A long sum is added up in groups, as each `+` in a row nests the code one level deeper."""
    if len(terms) > (size := _MAX_ADDED_IN_A_ROW):
        return _added([_added(terms[start : start + size]) for start in range(0, len(terms), size)])
    return reduce(Value.__add__, terms) if terms else ZERO
