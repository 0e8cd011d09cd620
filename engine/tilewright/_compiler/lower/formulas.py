"""Lowers a formula that has a single value."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from tilewright._compiler.code.shorthand import ZERO, binary, call, call_named, disjunction, element, negated
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr, Local, Routine
from tilewright._compiler.ir.primitives import EFFECT, ListPrimitive
from tilewright._compiler.lower.bindings import Bindings, StoredList, variable_name, with_current_root
from tilewright._compiler.lower.builder import Builder, outlined
from tilewright._compiler.lower.lists import Lists, ScratchList
from tilewright._compiler.lower.memory import Array
from tilewright._compiler.lower.primitives import lower_call
from tilewright._compiler.lower.unit import Unit
from tilewright._kernel.arithmetic import checked, fail
from tilewright._kernel.budget import charge
from tilewright._kernel.memory import CONFLICT
from tilewright._kernel.rules import call_host, restore_state, save_state
from tilewright._program import HostFunction, code
from tilewright._program.code import Value
from tilewright._program.types import NUMBER

_MAX_ADDED_IN_A_ROW = 16
_MAX_HOST_ARGUMENTS = 16_384


class Formulas(Lists):
    """Turns a formula into a value of integer code. What needs a loop becomes the call of a new function."""

    def __init__(self, unit: Unit, write_effect: Callable[[Expr, Bindings, Builder], None]) -> None:
        super().__init__(unit)
        self.write_effect = write_effect
        self.functions: dict[Routine, str] = {}

    def value(self, expr: Expr, bindings: Bindings) -> Value:
        self.unit.count_work(formulas=1)
        match expr:
            case nodes.Const():
                return code.Int(expr.value)
            case Local():
                known = bindings[expr]
                assert isinstance(known, Value)
                return known
            case nodes.Apply():
                return lower_call(self.unit, expr, self.values(expr.args, bindings))
            case nodes.Read():
                return with_current_root(expr.type, self.address(expr, bindings))
            case nodes.FactOf():
                return element(expr.table, self.value(expr.thing, bindings))
            case nodes.ParameterValue():
                return element("settings", expr.index)
            case nodes.Logic():
                return code.Logic(expr.operator, self.values(expr.operands, bindings))
            case nodes.Sum():
                total = _added(self.values(expr.parts, bindings))
                return call(checked, total, self.unit.locations.number(expr.place)) if len(expr.parts) > 1 else total
            case nodes.Call() if any(arg.type.is_list for arg in expr.args):
                return self.specialised(expr, bindings, self.value)
            case nodes.Call():
                return code.Call(self.function_of(expr.routine), self.values(expr.args, bindings))
            case nodes.If():
                return code.Select(*self.values((expr.condition, expr.then, expr.otherwise), bindings))
            case nodes.Reduce(how="any"):
                return self.any(expr.items, bindings)
            case nodes.Reduce(how="count"):
                return self.count(expr.items, bindings)
            case nodes.Reduce():
                return outlined(self.unit, expr.how, lambda out: self.reduce(expr, bindings, out))
            case nodes.HostCall():
                return outlined(self.unit, "python", lambda out: self.host_call(expr, bindings, out))
            case nodes.Suppose():
                return outlined(self.unit, "suppose", lambda out: self.suppose(expr, bindings, out))
            case nodes.Conflict(places=(place, other)):
                return call(fail, CONFLICT, self.unit.locations.number(place, expr.message, other))
            case nodes.Hook():
                return code.Call(f"trace_{expr.name}", tuple([self.hook_argument(arg, bindings) for arg in expr.args]))
            case nodes.Lazy():
                return code.Lazy(self.value(expr.value, bindings))
        raise AssertionError(expr)

    def values(self, exprs: Sequence[Expr], bindings: Bindings) -> tuple[Value, ...]:
        return tuple([self.value(expr, bindings) for expr in exprs])

    def function_of(self, routine: Routine) -> str:
        if routine not in self.functions:
            out = Builder(self.unit, routine.place)
            parameters = {local: out.new_variable(variable_name(local.type)) for local in routine.parameters}
            with self.unit.lowering(routine.name):
                if routine.body.type == EFFECT:
                    bindings = {
                        local: with_current_root(local.type, variable) for local, variable in parameters.items()
                    }
                    self.write_effect(routine.body, bindings, out)
                else:
                    out.return_(self.value(routine.body, parameters))
                self.functions[routine] = out.finish(self.unit.function_name(), *parameters.values()).function
        return self.functions[routine]

    def specialised(self, use: nodes.Call, bindings: Bindings, lower: Callable[[Expr, Bindings], Value]) -> Value:
        """No list exists at run time, so a routine that takes or gives one gets a function for each of its uses."""

        def write(out: Builder) -> None:
            out.return_(lower(use.routine.body, self.parameters_of(use, bindings, out)))

        with self.unit.lowering(use.routine.name):
            return outlined(self.unit, "", write)

    def host_call(self, use: nodes.HostCall, bindings: Bindings, out: Builder) -> None:
        """The arguments go into one array, each list after its length."""
        place, functions = use.origin.place, self.unit.host_functions
        number = len(functions)
        functions.append(HostFunction(use.origin, tuple(arg.type for arg in use.args), use.type))
        arguments = [
            self.gathered(arg, bindings, out, place)
            if arg.type.is_list
            else out.kept("argument", self.value(arg, bindings))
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
        out.return_(call(call_host, number, row.length))

    def suppose(self, suppose: nodes.Suppose, bindings: Bindings, out: Builder) -> None:
        self.unit.supposes += 1
        out.restores_state, depth = True, element("supposing")
        out.do(call(charge, code.Size("COPY_WORK"), self.unit.locations.number(suppose.place)))
        out.do(call(save_state, depth))
        out.assign(depth, 1, "+")
        self.write_effect(suppose.effect, bindings, out)
        answer = out.variable("answer", self.value(suppose.question, bindings))
        out.assign(depth, 1, "-")
        out.do(call(restore_state, depth))
        out.return_(answer)

    def hook_argument(self, arg: Expr, bindings: Bindings) -> Value:
        if not arg.type.is_list:
            return self.value(arg, bindings)

        def collect(out: Builder) -> None:
            found = out.variable("found", call_named("trace_list_of"))
            self.for_each(arg, bindings, out, lambda value: out.do(call_named("trace_append", found, value)))
            out.return_(found)

        return outlined(self.unit, "collect", collect)

    # From a list to a single value

    def reduce(self, reduction: nodes.Reduce, bindings: Bindings, out: Builder) -> None:
        how, result = reduction.how, out.variable("result", 0)
        # For `item` this counts the elements that are still to come, and for an extreme whether one has come.
        progress = result
        if how in ("item", "least", "greatest"):
            progress = out.variable("progress", self.value(reduction.index, bindings) if reduction.index else 0)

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

        self.for_each(reduction.items, bindings, out, use)
        out.return_(call(checked, result, self.unit.locations.number(reduction.place)) if how == "sum" else result)

    def any(self, items: Expr, bindings: Bindings) -> Value:
        self.unit.count_work(formulas=1)
        match items:
            case nodes.Apply(primitive=ListPrimitive(any=shortcut)) if shortcut:
                return lower_call(self.unit, items, self.values(items.args, bindings), shortcut)
            case nodes.Call():
                return self.specialised(items, bindings, self.any)
            case nodes.Distinct():
                return self.any(items.items, bindings)
            case nodes.Joined():
                return disjunction([self.any(part, bindings) for part in items.lists])

        def write(out: Builder) -> None:
            self.for_each(items, bindings, out, lambda _: out.return_(1))
            out.return_(0)

        return outlined(self.unit, "any", write)

    def count(self, items: Expr, bindings: Bindings) -> Value:
        match items:
            case nodes.Apply(primitive=ListPrimitive(count=shortcut)) if shortcut:
                return lower_call(self.unit, items, self.values(items.args, bindings), shortcut)
            case nodes.Call():
                return self.specialised(items, bindings, self.count)

        def write(out: Builder) -> None:
            if isinstance(items, nodes.FactOf):
                thing = out.kept("thing", self.value(items.thing, bindings))
                out.return_(element(items.table, thing + 1) - element(items.table, thing))
                return
            count = out.variable("count", 0)
            self.for_each(items, bindings, out, lambda _: out.assign(count, 1, "+"))
            out.return_(count)

        return outlined(self.unit, "count", write)


def _added(terms: Sequence[Value]) -> Value:
    """A long sum is added up in groups, as each `+` in a row nests the code one level deeper."""
    if len(terms) > (size := _MAX_ADDED_IN_A_ROW):
        return _added([_added(terms[start : start + size]) for start in range(0, len(terms), size)])
    return reduce(Value.__add__, terms) if terms else ZERO
