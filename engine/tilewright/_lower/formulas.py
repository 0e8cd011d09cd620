"""Lowers formulas. A single value becomes an expression; a list becomes loops around whatever uses it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tilewright._check import core
from tilewright._check.core import Expr, Local, Routine
from tilewright._errors import Place
from tilewright._lower.unit import Unit, Writer, bracketed, is_atom
from tilewright._program import Function, Note
from tilewright._types import FEATURE, NUMBER, Type

Use = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Run:
    """A list that lies in an array."""

    array: str
    start: str
    length: str


@dataclass(frozen=True, slots=True)
class Deferred:
    """A list that is worked out wherever it is used."""

    items: Expr
    env: Env


Env = Mapping[Local, str | Run | Deferred]


def is_unique(items: Expr) -> bool:
    """Whether no element can occur twice."""
    match items:
        case core.Source():
            return items.walk.unique
        case core.Listed():
            return len(items.items) < 2
        case core.Call():
            return is_unique(items.routine.body)
        case core.If():
            return is_unique(items.then) and is_unique(items.otherwise)
        case core.Best():
            return is_unique(items.domain)
        case core.Each():
            return _only_filters(items) and is_unique(items.domain)
    return isinstance(items, core.Distinct | core.Reach | core.Conflict)


def _only_filters(items: core.Each) -> bool:
    body = items.body.then if isinstance(items.body, core.If) and _is_empty(items.body.otherwise) else items.body
    return isinstance(body, core.Listed) and body.items == (items.variable,)


def _is_empty(items: Expr) -> bool:
    return isinstance(items, core.Listed) and not items.items


def current(kind: Type, code: str) -> str:
    """A feature that was kept while the board changed is the one that its root is now part of."""
    return f"segment_root[{code}]" if kind == FEATURE else code


class Formulas:
    def __init__(self, unit: Unit, write_effect: Callable[[Expr, Env, Writer], None]) -> None:
        self.unit = unit
        self.write_effect = write_effect
        self.routines: dict[Routine, str] = {}

    # Single values

    def value(self, expr: Expr, env: Env) -> str:
        match expr:
            case core.Const():
                return str(expr.value)
            case Local():
                code = env[expr]
                assert isinstance(code, str)
                return code
            case core.Op():
                return self.filled(expr.code, [self.value(arg, env) for arg in expr.args], expr.place)
            case core.Read():
                return current(expr.type, "{}[{}]".format(*self.address(expr, env)))
            case core.Call():
                return self.call(expr, env)
            case core.If():
                then, otherwise = (bracketed(self.value(branch, env)) for branch in (expr.then, expr.otherwise))
                return f"{then} if {self.aside(expr.condition, env)} else {otherwise}"
            case core.Reduce():
                return self.reduce(expr, env)
            case core.HostCall():
                return self.unit.outlined(lambda out: self.host_call(expr, env, out))
            case core.Suppose():
                return self.unit.outlined(lambda out: self.suppose(expr, env, out))
            case core.Conflict():
                return f"fail(CONFLICT, {self.unit.site(expr.places[0], expr.message, expr.places[1])})"
            case core.Term():
                return self.term(expr, env) if self.unit.traced else self.value(expr.value, env)
            case core.Condition():
                holds = self.value(expr.holds, env)
                return f"trace_condition({holds}, {self.sentence(expr.sentence, env)})" if self.unit.traced else holds
        raise AssertionError(expr)

    def filled(self, code: str, args: list[str], place: Place | None, **names: str) -> str:
        site = self.unit.site(place) if place and "{site}" in code else 0
        self.unit.count_lines(sum(map(len, args)) // 2000)
        return code.format(*map(bracketed, args), site=site, **names)

    def address(self, read: core.Read, env: Env, writing: bool = False) -> tuple[str, str]:
        """The array of a variable, and where its row starts."""
        stored = self.unit.stored(read.slot)
        row = "lane[0]" if stored.in_lanes else "0"
        if read.owner is not None:
            row = self.value(read.owner, env)
            for check, applies in (("present", writing), ("own_seat", read.slot.private)):
                row = f"{check}({row}, {self.unit.site(read.place)})" if applies else row
        start = row if stored.row_size == 1 or row == "0" else f"{bracketed(row)} * {stored.row_size}"
        if read.index is not None:
            index = self.value(read.index, env)
            start += f" + present({index}, {self.unit.site(read.place)})" if writing else f" + {bracketed(index)}"
        return stored.array, start

    def call(self, call: core.Call, env: Env) -> str:
        routine = call.routine
        if any(parameter.type.is_list for parameter in routine.parameters):
            return self.inlined(call, env, self.value)
        if routine not in self.routines:
            names = [self.unit.fresh() for _ in routine.parameters]
            out = Writer(self.unit)
            pairs = list(zip(routine.parameters, names, strict=True))
            if routine.body.type == core.NOTHING:
                self.write_effect(routine.body, {local: current(local.type, name) for local, name in pairs}, out)
            else:
                out(f"return {self.value(routine.body, dict(pairs))}")
            self.routines[routine] = self.unit.function(names, out)
        return f"{self.routines[routine]}({', '.join(self.value(arg, env) for arg in call.args)})"

    def bound(self, call: core.Call, env: Env, keep: Callable[[str], str]) -> Env:
        return {
            parameter: Deferred(arg, env) if parameter.type.is_list else keep(self.value(arg, env))
            for parameter, arg in zip(call.routine.parameters, call.args, strict=True)
        }

    def inlined(self, call: core.Call, env: Env, lower: Callable[[Expr, Env], str]) -> str:
        body = call.routine.body
        return self.unit.outlined(lambda out: out(f"return {lower(body, self.bound(call, env, out.kept))}"))

    def host_call(self, call: core.HostCall, env: Env, out: Writer) -> None:
        """The arguments go in a row, each list after its length."""
        program, place = self.unit.program, call.origin.place
        program.functions.append(Function(call.origin, tuple(arg.type for arg in call.args), call.type))
        values = [
            self.gathered(a, env, out, place) if a.type.is_list else out.kept(self.value(a, env)) for a in call.args
        ]
        row = Run("host_arguments", "0", out.variable("0"))
        self.unit.arrays[row.array] = ("work", 16_384)
        for value in values:
            self.add(row, value if isinstance(value, str) else value.length, place, out)
            if isinstance(value, Run):
                self.through(value, NUMBER, out, lambda element: self.add(row, element, place, out))
        out(f"return call_host({len(program.functions) - 1}, {row.length})")

    def suppose(self, suppose: core.Suppose, env: Env, out: Writer) -> None:
        self.unit.supposes += 1
        out("save_state(supposing[0])", "supposing[0] += 1")
        self.write_effect(suppose.effect, env, out)
        answer = out.variable(self.value(suppose.question, env))
        out("supposing[0] -= 1", "restore_state(supposing[0])", f"return {answer}")

    # Explanations

    def aside(self, expr: Expr, env: Env) -> str:
        """A value that decides something, but whose terms are no part of the points being explained."""
        code = self.value(expr, env)
        return f"trace_aside(lambda: {code})" if self.unit.traced and not is_atom(code) else bracketed(code)

    def term(self, term: core.Term, env: Env) -> str:
        old = term.instead_of
        note = self.unit.note(Note(term.origin, instead_of=old.origin if old else None, dropped=term.dropped))
        before = f"lambda: {self.value(old.value, env)}" if old else "None"
        return f"trace_term({note}, lambda: {self.value(term.value, env)}, {before})"

    def sentence(self, sentence: core.Sentence, env: Env) -> str:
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

    def reduce(self, reduce: core.Reduce, env: Env) -> str:
        if reduce.how in ("any", "count"):
            return self.any(reduce.items, env) if reduce.how == "any" else self.count(reduce.items, env)

        def write(out: Writer) -> None:
            result = out.variable("0")
            seen = out.variable("0") if reduce.how in ("least", "greatest") else ""

            def use(element: str) -> None:
                if seen:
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
        match items:
            case core.Source() if items.walk.any:
                return self.filled(items.walk.any, [self.value(arg, env) for arg in items.args], items.place)
            case core.Call():
                return self.inlined(items, env, self.any)
            case core.Distinct():
                return self.any(items.items, env)
            case core.Joined():
                return " or ".join(bracketed(self.any(part, env)) for part in items.lists) or "0"

        def write(out: Writer) -> None:
            self.each(items, env, out, lambda _: out("return 1"))
            out("return 0")

        return self.unit.outlined(write)

    def count(self, items: Expr, env: Env) -> str:
        if isinstance(items, core.Source) and items.walk.count:
            return self.filled(items.walk.count, [self.value(arg, env) for arg in items.args], items.place)
        if isinstance(items, core.Call):
            return self.inlined(items, env, self.count)

        def write(out: Writer) -> None:
            count = out.variable("0")
            self.each(items, env, out, lambda _: out(f"{count} += 1"))
            out(f"return {count}")

        return self.unit.outlined(write)

    # Lists

    def each(self, items: Expr, env: Env, out: Writer, use: Use) -> None:
        """Write loops that run the code of `use` for each element."""
        match items:
            case core.Source():
                self.walk(items, env, out, use)
            case core.Listed():
                for item in items.items:
                    element = out.kept(self.value(item, env))
                    is_sure = not item.type.may_be_none or (isinstance(item, Local) and item.present)
                    with out.only_if("" if is_sure else element):
                        use(element)
            case core.Joined():
                for part in items.lists:
                    self.each(part, env, out, use)
            case core.Each():
                variable, body = items.variable, items.body
                self.each(items.domain, env, out, lambda x: self.each(body, {**env, variable: x}, out, use))
            case core.If():
                with out.block(f"if {self.aside(items.condition, env)}"):
                    self.each(items.then, env, out, use)
                if not _is_empty(items.otherwise):
                    with out.block("else"):
                        self.each(items.otherwise, env, out, use)
            case core.Call():
                self.each(items.routine.body, self.bound(items, env, out.kept), out, use)
            case core.Read():
                array, row = self.address(items, env)
                row = out.kept(row)
                self.through(Run(array, f"{row} + 1", f"{array}[{row}]"), items.type.element, out, use)
            case Local():
                known = env[items]
                if isinstance(known, Deferred):
                    self.each(known.items, known.env, out, use)
                else:
                    assert isinstance(known, Run)
                    self.through(known, items.type.element, out, use)
            case core.Distinct() if is_unique(items.items):
                self.each(items.items, env, out, use)
            case core.Distinct():
                seen = self.new_run(items, out)
                self.each(items.items, env, out, lambda x: self.add_if_new(seen, x, items.place, out, use))
            case core.Best():
                self.best(items, env, out, use)
            case core.Reach():
                self.reach(items, env, out, use)
            case _:
                out(self.value(items, env))  # a conflict, which raises

    def walk(self, source: core.Source, env: Env, out: Writer, use: Use) -> None:
        walk, cursor = source.walk, self.unit.fresh()
        args = [out.kept(self.value(arg, env)) for arg in source.args]

        def code(template: str, element: str = "") -> str:
            return self.filled(template, args, source.place, i=cursor, x=element)

        if walk.step:
            out(f"{cursor} = {code(walk.first)}")
        with out.block(
            f"while {cursor}" if walk.step else f"for {cursor} in range({code(walk.first)}, {code(walk.stop)})"
        ):
            element = out.kept(code(walk.element))
            with out.only_if(code(walk.keep, element)):
                use(element)
            if walk.step:
                out(f"{cursor} = {code(walk.step)}")

    def through(self, run: Run, kind: Type, out: Writer, use: Use) -> None:
        index = self.unit.fresh()
        with out.block(f"for {index} in range({run.length})"):
            element = out.variable(
                current(kind, f"{run.array}[{index if run.start == '0' else f'{run.start} + {index}'}]")
            )
            with out.only_if(element if kind == FEATURE else ""):
                use(element)

    def new_run(self, items: Expr, out: Writer) -> Run:
        """Room for a list. No rule uses itself, so each place in the code can have its own."""
        return Run(
            self.unit.array("work", max(4 * self.unit.population(items.type.element), 1024)), "0", out.variable("0")
        )

    def add(self, run: Run, element: str, place: Place, out: Writer) -> None:
        with out.block(f"if {run.length} == {self.unit.arrays[run.array][1]}"):
            out(f"raise Fault(LIST_FULL, {self.unit.site(place)})")
        out(f"{run.array}[{run.length}] = {element}", f"{run.length} += 1")

    def add_if_new(self, run: Run, element: str, place: Place, out: Writer, use: Use) -> None:
        index = out.variable("0")
        with out.block(f"while {index} < {run.length} and {run.array}[{index}] != {element}"):
            out(f"{index} += 1")
        with out.block(f"if {index} == {run.length}"):
            self.add(run, element, place, out)
            use(element)

    def gathered(self, items: Expr, env: Env, out: Writer, place: Place) -> Run:
        """The list as it is now."""
        run = self.new_run(items, out)
        self.each(items, env, out, lambda element: self.add(run, element, place, out))
        return run

    def best(self, best: core.Best, env: Env, out: Writer, use: Use) -> None:
        run, record = self.new_run(best, out), out.variable("0")

        def weigh(element: str) -> None:
            key = out.variable(self.aside(best.key, {**env, best.variable: element}))
            with out.block(f"if {run.length} == 0 or {key} > {record}"):
                out(f"{record} = {key}", f"{run.length} = 0")
            with out.block(f"if {key} == {record}"):
                self.add(run, element, best.place, out)

        self.each(best.domain, env, out, weigh)
        self.through(run, best.type.element, out, use)

    def reach(self, reach: core.Reach, env: Env, out: Writer, use: Use) -> None:
        run, done = self.new_run(reach, out), out.variable("0")

        def visit(element: str) -> None:
            self.add_if_new(run, element, reach.place, out, lambda _: None)

        self.each(reach.start, env, out, visit)
        with out.block(f"while {done} < {run.length}"):
            element = out.variable(f"{run.array}[{done}]")
            use(element)
            self.each(reach.step, {**env, reach.variable: element}, out, visit)
            out(f"{done} += 1")
