"""Lowers a formula with a single value to an expression."""

from __future__ import annotations

from collections.abc import Callable

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr, Local, Routine
from tilewright._compiler.lower.lists import Env, Lists, Run, current
from tilewright._compiler.lower.unit import Unit, Writer, bracketed
from tilewright._program import HostFunction, Note
from tilewright._program.types import NUMBER


class Formulas(Lists):
    def __init__(self, unit: Unit, write_effect: Callable[[Expr, Env, Writer], None]) -> None:
        super().__init__(unit)
        self.write_effect = write_effect
        self.routines: dict[Routine, str] = {}

    # Single values

    def value(self, expr: Expr, env: Env) -> str:
        self.unit.count_formula()
        match expr:
            case nodes.Const():
                return str(expr.value)
            case Local():
                code = env[expr]
                assert isinstance(code, str)
                return code
            case nodes.Op():
                return self.filled(expr.code, [self.value(arg, env) for arg in expr.args], expr.place)
            case nodes.Read():
                return current(expr.type, "{}[{}]".format(*self.address(expr, env)))
            case nodes.Call():
                return self.call(expr, env)
            case nodes.If():
                then, otherwise = (bracketed(self.value(branch, env)) for branch in (expr.then, expr.otherwise))
                return f"{then} if {self.aside(expr.condition, env)} else {otherwise}"
            case nodes.Reduce():
                return self.reduce(expr, env)
            case nodes.HostCall():
                return self.unit.outlined(lambda out: self.host_call(expr, env, out))
            case nodes.Suppose():
                return self.unit.outlined(lambda out: self.suppose(expr, env, out))
            case nodes.Conflict():
                return f"fail(CONFLICT, {self.unit.site(expr.places[0], expr.message, expr.places[1])})"
            case nodes.Term():
                return self.term(expr, env) if self.unit.traced else self.value(expr.value, env)
            case nodes.Condition():
                holds = self.value(expr.holds, env)
                return f"trace_condition({holds}, {self.sentence(expr.sentence, env)})" if self.unit.traced else holds
        raise AssertionError(expr)

    def call(self, call: nodes.Call, env: Env) -> str:
        routine = call.routine
        if any(parameter.type.is_list for parameter in routine.parameters):
            return self.inlined(call, env, self.value)
        if routine not in self.routines:
            names = [self.unit.fresh() for _ in routine.parameters]
            out = Writer(self.unit, routine.place)
            pairs = list(zip(routine.parameters, names, strict=True))
            if routine.body.type == nodes.NOTHING:
                self.write_effect(routine.body, {local: current(local.type, name) for local, name in pairs}, out)
            else:
                out(f"return {self.value(routine.body, dict(pairs))}")
            self.routines[routine] = self.unit.function(names, out)
        return f"{self.routines[routine]}({', '.join(self.value(arg, env) for arg in call.args)})"

    def inlined(self, call: nodes.Call, env: Env, lower: Callable[[Expr, Env], str]) -> str:
        body = call.routine.body
        return self.unit.outlined(lambda out: out(f"return {lower(body, self.bound(call, env, out.kept))}"))

    def host_call(self, call: nodes.HostCall, env: Env, out: Writer) -> None:
        """The arguments go in a row, each list after its length."""
        program, place = self.unit.program, call.origin.place
        program.functions.append(HostFunction(call.origin, tuple(arg.type for arg in call.args), call.type))
        values = [
            self.gathered(a, env, out, place) if a.type.is_list else out.kept(self.value(a, env)) for a in call.args
        ]
        row = Run("host_arguments", "0", out.variable("0"), 16_384)
        self.unit.arrays[row.array] = ("work", row.most)
        for value in values:
            self.add(row, value if isinstance(value, str) else value.length, place, out)
            if isinstance(value, Run):
                self.through(value, NUMBER, out, lambda element: self.add(row, element, place, out))
        out(f"return call_host({len(program.functions) - 1}, {row.length})")

    def suppose(self, suppose: nodes.Suppose, env: Env, out: Writer) -> None:
        self.unit.supposes += 1
        out(f"charge(COPY_WORK, {self.unit.site(suppose.place)})", "save_state(supposing[0])", "supposing[0] += 1")
        self.write_effect(suppose.effect, env, out)
        answer = out.variable(self.value(suppose.question, env))
        out("supposing[0] -= 1", "restore_state(supposing[0])", f"return {answer}")

    # Explanations

    def term(self, term: nodes.Term, env: Env) -> str:
        old = term.instead_of
        note = self.unit.note(Note(term.origin, instead_of=old.origin if old else None, dropped=term.dropped))
        before = f"lambda: {self.value(old.value, env)}" if old else "None"
        return f"trace_term({note}, lambda: {self.value(term.value, env)}, {before})"

    def sentence(self, sentence: nodes.Sentence, env: Env) -> str:
        def hole(value: Expr | None) -> str:
            if value is None or not value.type.is_list:
                return self.value(value, env) if value else "None"

            def collect(out: Writer) -> None:
                found = out.variable("[]")
                self.each(value, env, out, lambda element: out(f"{found}.append({element})"))
                out(f"return {found}")

            return self.unit.outlined(collect)

        holes = tuple(value.type if value else None for value in sentence.values)
        note = self.unit.note(Note(sentence.origin, sentence.texts, holes))
        return f"{note}, lambda: [{', '.join(map(hole, sentence.values))}]"

    # From a list to a single value

    def reduce(self, reduce: nodes.Reduce, env: Env) -> str:
        if reduce.how in ("any", "count"):
            return self.any(reduce.items, env) if reduce.how == "any" else self.count(reduce.items, env)

        def write(out: Writer) -> None:
            result = out.variable("0")
            seen = out.variable("0") if reduce.how in ("least", "greatest") else ""

            left = out.variable(self.value(reduce.index, env)) if reduce.index else ""

            def use(element: str) -> None:
                if left:
                    out(f"{left} -= 1")
                    with out.block(f"if {left} == 0"):
                        out(f"return {element}")
                elif seen:
                    with out.block(f"if not {seen} or {element} {'<' if reduce.how == 'least' else '>'} {result}"):
                        out(f"{result} = {element}", f"{seen} = 1")
                else:
                    start = {"first": "return", "last": f"{result} =", "sum": f"{result} +="}[reduce.how]
                    out(f"{start} {element}")

            self.each(reduce.items, env, out, use)
            total = f"checked({result}, {self.unit.site(reduce.place)})" if reduce.how == "sum" else result
            out(f"return {total}")

        return self.unit.outlined(write)

    def any(self, items: Expr, env: Env) -> str:
        self.unit.count_formula()
        match items:
            case nodes.Source() if items.walk.any:
                return self.filled(items.walk.any, [self.value(arg, env) for arg in items.args], items.place)
            case nodes.Call():
                return self.inlined(items, env, self.any)
            case nodes.Distinct():
                return self.any(items.items, env)
            case nodes.Joined():
                return " or ".join(bracketed(self.any(part, env)) for part in items.lists) or "0"

        def write(out: Writer) -> None:
            self.each(items, env, out, lambda _: out("return 1"))
            out("return 0")

        return self.unit.outlined(write)

    def count(self, items: Expr, env: Env) -> str:
        if isinstance(items, nodes.Source) and items.walk.count:
            return self.filled(items.walk.count, [self.value(arg, env) for arg in items.args], items.place)
        if isinstance(items, nodes.Call):
            return self.inlined(items, env, self.count)

        def write(out: Writer) -> None:
            count = out.variable("0")
            self.each(items, env, out, lambda _: out(f"{count} += 1"))
            out(f"return {count}")

        return self.unit.outlined(write)
