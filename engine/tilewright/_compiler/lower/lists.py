"""Lowers a list to loops around whatever uses it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr, Local
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._compiler.lower.meter import Rounds
from tilewright._compiler.lower.unit import Unit, Writer, bracketed, is_atom
from tilewright._errors import Place
from tilewright._kernel.play.moves import GUESSES
from tilewright._program.types import FEATURE, FIGURE, PLAYER, SEGMENT, TILE, Type

_LOOKS, _CLASHES, _CELL = (WORDS[TILE][name].meaning for name in ("looks", "clashes", "cell"))
_CONJUNCTION = re.compile(r"\{\d+\}( and \{\d+\})*")

Use = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Run:
    """A list that lies in an array."""

    array: str
    start: str
    length: str
    most: int  # that its length can be


@dataclass(frozen=True, slots=True)
class Deferred:
    """A list that is worked out wherever it is used."""

    items: Expr
    env: Env


Env = Mapping[Local, str | Run | Deferred]


def is_plain_range(items: Expr) -> bool:
    """Whether its nth element can be had without going through the others."""
    return isinstance(items, nodes.Source) and not (items.walk.step or items.walk.keep or items.walk.only_if)


@lru_cache(maxsize=4096)  # lists can use each other exponentially often
def is_unique(items: Expr) -> bool:
    """Whether no element can occur twice."""
    match items:
        case nodes.Source():
            return items.walk.unique
        case nodes.Listed():
            return len(items.items) < 2
        case nodes.Call():
            return is_unique(items.routine.body)
        case nodes.If():
            return is_unique(items.then) and is_unique(items.otherwise)
        case nodes.Best():
            return is_unique(items.domain)
        case nodes.Each():
            return _keeps_apart(items) and is_unique(items.domain)
    return isinstance(items, nodes.Distinct | nodes.Reach | nodes.Conflict)


def _keeps_apart(items: nodes.Each) -> bool:
    body = items.body.then if isinstance(items.body, nodes.If) and _is_empty(items.body.otherwise) else items.body
    match body:
        case nodes.Listed(items=[nodes.Op(code=code, args=[element])]) if code == _CELL:  # no two tiles share a cell
            return element is items.variable
    return isinstance(body, nodes.Listed) and body.items == (items.variable,)


def _is_empty(items: Expr) -> bool:
    return isinstance(items, nodes.Listed) and not items.items


def current(kind: Type, code: str) -> str:
    """A feature that was kept while the board changed is the one that its root is now part of."""
    return f"segment_root[{code}]" if kind == FEATURE else code


class Lists(ABC):
    def __init__(self, unit: Unit) -> None:
        self.unit = unit

    @abstractmethod
    def value(self, expr: Expr, env: Env) -> str:
        """The code of a single value."""

    def aside(self, expr: Expr, env: Env) -> str:
        """A value that decides something, but whose terms are no part of the points being explained."""
        code = self.value(expr, env)
        return f"trace_aside(lambda: {code})" if self.unit.traced and not is_atom(code) else bracketed(code)

    def filled(self, code: str, args: list[str], place: Place | None, **names: str) -> str:
        site = self.unit.site(place) if place and "{site}" in code else 0
        self.unit.count_lines(sum(map(len, args)) // 2000)
        return code.format(*map(bracketed, args), site=site, **names)

    def address(self, read: nodes.Read, env: Env, writing: bool = False) -> tuple[str, str]:
        """The array of a variable, and where its row starts."""
        stored = self.unit.stored(read.slot)
        row = "fiber[0]" if stored.in_fibers else "0"
        if read.owner is not None:
            row = self.value(read.owner, env)
            for check, applies in (("present", writing), ("own_seat", read.slot.private)):
                row = f"{check}({row}, {self.unit.site(read.place)})" if applies else row
        start = row if stored.row_size == 1 or row == "0" else f"{bracketed(row)} * {stored.row_size}"
        if read.index is not None:
            index = self.value(read.index, env)
            start += f" + present({index}, {self.unit.site(read.place)})" if writing else f" + {bracketed(index)}"
        return stored.array, start

    def bound(self, call: nodes.Call, env: Env, keep: Callable[[str], str]) -> Env:
        return {
            parameter: Deferred(arg, env) if parameter.type.is_list else keep(self.value(arg, env))
            for parameter, arg in zip(call.routine.parameters, call.args, strict=True)
        }

    def each(self, items: Expr, env: Env, out: Writer, use: Use) -> None:
        """Write loops that run the code of `use` for each element."""
        self.unit.count_formula()
        match items:
            case nodes.Source():
                self.walk(items, env, out, use)
            case nodes.Listed():
                for item in items.items:
                    element = out.kept(self.value(item, env))
                    is_sure = not item.type.may_be_none or (isinstance(item, Local) and item.present)
                    with out.only_if("" if is_sure else element):
                        use(element)
            case nodes.Joined():
                for part in items.lists:
                    self.each(part, env, out, use)
            case nodes.Each(body=nodes.If() as kept) if _is_empty(kept.otherwise):
                self.each_that(
                    items.variable,
                    items.domain,
                    [kept.condition],
                    env,
                    out,
                    lambda inner: self.each(kept.then, inner, out, use),
                )
            case nodes.Each():
                variable, body = items.variable, items.body
                self.each(items.domain, env, out, lambda x: self.each(body, {**env, variable: x}, out, use))
            case nodes.If():
                with out.block(f"if {self.aside(items.condition, env)}"):
                    self.each(items.then, env, out, use)
                if not _is_empty(items.otherwise):
                    with out.block("else"):
                        self.each(items.otherwise, env, out, use)
            case nodes.Call():
                self.each(items.routine.body, self.bound(items, env, out.kept), out, use)
            case nodes.Read():
                array, row = self.address(items, env)
                row = out.kept(row)
                run = Run(array, f"{row} + 1", f"{array}[{row}]", self.unit.stored(items.slot).row_size)
                self.through(run, items.type.element, out, use, items.place)
            case Local():
                known = env[items]
                if isinstance(known, Deferred):
                    self.each(known.items, known.env, out, use)
                else:
                    assert isinstance(known, Run)
                    self.through(known, items.type.element, out, use)
            case nodes.Distinct() if is_unique(items.items):
                self.each(items.items, env, out, use)
            case nodes.Distinct():
                seen = self.new_run(items, out)
                self.each(
                    items.items, env, out, lambda x: self.add_if_new(seen, items.type.element, x, items.place, out, use)
                )
            case nodes.Best():
                self.best(items, env, out, use)
            case nodes.Reach():
                self.reach(items, env, out, use)
            case _:
                out(self.value(items, env))  # a conflict, which raises

    def each_that(
        self,
        variable: Local,
        domain: Expr,
        conditions: Sequence[Expr],
        env: Env,
        out: Writer,
        use: Callable[[Env], None],
    ) -> None:
        """Loops that run the code of `use` for each element that meets the conditions."""

        def test(inner: Env, parts: Sequence[tuple[Expr, Env]]) -> None:
            with out.only_if(" and ".join(self.aside(*part) for part in parts)):
                use(inner)

        fitting = self.fitting(variable, domain, conditions, env)
        if fitting is None:
            self.each(domain, env, out, lambda x: test(inner := {**env, variable: x}, [(c, inner) for c in conditions]))
            return
        rotation, code, rest = fitting
        with out.block(f"while {(bits := out.variable(code))}", Rounds(4)):
            out(f"{rotation} = lowest_bit[{bits}]", f"{bits} &= {bits} - 1")
            test({**env, variable: rotation}, rest)

    def fitting(
        self, variable: Local, domain: Expr, conditions: Sequence[Expr], env: Env
    ) -> tuple[str, str, list[tuple[Expr, Env]]] | None:
        """Where a tile's rotations are first tested for clashes, a table gives all that fit at once.

        Returns the rotation's variable, the code of a bit for each that fits, and the remaining conditions.
        """
        if self.unit.traced or not (conditions and isinstance(domain, nodes.Source) and domain.walk is _LOOKS):
            return None
        rotation = self.unit.fresh()
        parts = [part for condition in conditions for part in self.conjuncts(condition, {**env, variable: rotation})]
        match parts[0][0]:
            case nodes.Op(code="not {0}", args=[nodes.Reduce(how="any", items=nodes.Source() as clashes)]) if (
                clashes.walk is _CLASHES
            ):
                tile, cell, turned = (self.value(arg, parts[0][1]) for arg in clashes.args)
                if (tile, turned) == (self.value(domain.args[0], env), rotation) and not re.search(
                    rf"\b{rotation}\b", cell
                ):
                    return rotation, f"fitting_rotations({tile}, site_of({cell}))", parts[1:]
        return None

    def conjuncts(self, truth: Expr, env: Env) -> list[tuple[Expr, Env]]:
        self.unit.count_formula()
        match truth:
            case nodes.Condition():
                return self.conjuncts(truth.holds, env)
            case nodes.Op() if _CONJUNCTION.fullmatch(truth.code):
                return [part for arg in truth.args for part in self.conjuncts(arg, env)]
            case nodes.Call() if all(
                isinstance(arg, Local | nodes.Read) and not arg.type.is_list for arg in truth.args
            ):
                return self.conjuncts(truth.routine.body, self.bound(truth, env, bracketed))
        return [(truth, env)]

    def walk(self, source: nodes.Source, env: Env, out: Writer, use: Use) -> None:
        walk, cursor = source.walk, self.unit.fresh()
        args = [out.kept(self.value(arg, env)) for arg in source.args]

        def code(template: str, element: str = "") -> str:
            return self.filled(template, args, source.place, i=cursor, x=element)

        with out.only_if(code(walk.only_if)):
            if walk.step:
                out(f"{cursor} = {code(walk.first)}")
            with out.block(
                f"while {cursor}" if walk.step else f"for {cursor} in range({code(walk.first)}, {code(walk.stop)})",
                Rounds(self.max_rounds(source), source.place, code(walk.rounds or walk.count)),
            ):
                if walk.through:
                    cursor = out.variable(code(walk.through))
                element = out.kept(code(walk.element))
                with out.only_if(code(walk.keep, element)):
                    use(element)
                if walk.step:
                    out(f"{cursor} = {code(walk.step)}")

    def max_rounds(self, source: nodes.Source) -> int:
        walk = source.walk
        if walk.first.isdigit() and walk.stop.isdigit():
            return int(walk.stop) - int(walk.first)
        if isinstance(walk.most, int):
            return walk.most
        return self.unit.program.sizes[walk.most] if walk.most else self.unit.population(source.type.element)

    def guesses(self, source: nodes.Source, env: Env, out: Writer, use: Use) -> None:
        """Some random elements of a plain range, made from `bits`. Each time, `spare` has the bits left over."""
        walk, args = source.walk, [out.kept(self.value(arg, env)) for arg in source.args]

        def code(template: str, cursor: str = "") -> str:
            return self.filled(template, args, source.place, i=cursor, x="")

        first = out.variable(code(walk.first))
        length = out.variable(f"{code(walk.stop)} - {first}")
        with out.block(f"for _ in range(GUESSES if {length} > 0 else 0)", Rounds(GUESSES, source.place)):
            out("bits = next_bits(bits)", f"spare = bits * {length}")
            cursor = out.variable(f"{first} + (spare >> 32)")
            if walk.through:
                cursor = out.variable(code(walk.through, cursor))
            use(out.kept(code(walk.element, cursor)))

    def through(self, run: Run, kind: Type, out: Writer, use: Use, place: Place | None = None) -> None:
        index = self.unit.fresh()
        with out.block(f"for {index} in range({run.length})", Rounds(run.most, place, run.length)):
            element = out.variable(
                current(kind, f"{run.array}[{index if run.start == '0' else f'{run.start} + {index}'}]")
            )
            with out.only_if(element if kind == FEATURE else ""):
                use(element)

    def new_run(self, items: Expr, out: Writer) -> Run:
        """Room for a list. No rule uses itself, so each place in the code can have its own."""
        kind = items.type.element
        room = max(4 * self.unit.population(kind), 1024)
        run = Run(self.unit.array("work", room), "0", out.variable("0"), room)
        return replace(run, most=self.unit.population(kind)) if self.is_numbered(kind) and is_unique(items) else run

    def is_numbered(self, kind: Type) -> bool:
        """Whether its things count from 1 up to its population."""
        return kind in (TILE, SEGMENT, FEATURE, FIGURE, PLAYER) or kind in self.unit.program.kinds

    def add(self, run: Run, element: str, place: Place, out: Writer) -> None:
        with out.block(f"if {run.length} == {self.unit.arrays[run.array][1]}"):
            out(f"raise Fault(LIST_FULL, {self.unit.site(place)})")
        out(f"{run.array}[{run.length}] = {element}", f"{run.length} += 1")

    def add_if_new(self, run: Run, kind: Type, element: str, place: Place, out: Writer, use: Use) -> None:
        if self.is_numbered(kind):
            # Each thing remembers where it was put. What is left from earlier lists does not check out.
            places = f"{run.array}_places"
            self.unit.arrays[places] = ("work", self.unit.population(kind))
            index = out.variable(f"{places}[{element}]")
            with out.block(f"if {index} >= {run.length} or {run.array}[{index}] != {element}"):
                out(
                    f"{places}[{element}] = {run.length}",
                    f"{run.array}[{run.length}] = {element}",
                    f"{run.length} += 1",
                )
                use(element)
            return
        index = out.variable("0")
        with out.block(
            f"while {index} < {run.length} and {run.array}[{index}] != {element}", Rounds(run.most, place, run.length)
        ):
            out(f"{index} += 1")
        with out.block(f"if {index} == {run.length}"):
            self.add(run, element, place, out)
            use(element)

    def gathered(self, items: Expr, env: Env, out: Writer, place: Place) -> Run:
        """The list as it is now."""
        run = self.new_run(items, out)
        self.each(items, env, out, lambda element: self.add(run, element, place, out))
        return run

    def best(self, best: nodes.Best, env: Env, out: Writer, use: Use) -> None:
        run, record = self.new_run(best, out), out.variable("0")

        def weigh(element: str) -> None:
            key = out.variable(self.aside(best.key, {**env, best.variable: element}))
            with out.block(f"if {run.length} == 0 or {key} > {record}"):
                out(f"{record} = {key}", f"{run.length} = 0")
            with out.block(f"if {key} == {record}"):
                self.add(run, element, best.place, out)

        self.each(best.domain, env, out, weigh)
        self.through(run, best.type.element, out, use, best.place)

    def reach(self, reach: nodes.Reach, env: Env, out: Writer, use: Use) -> None:
        run, done = self.new_run(reach, out), out.variable("0")

        def visit(element: str) -> None:
            self.add_if_new(run, reach.type.element, element, reach.place, out, lambda _: None)

        self.each(reach.start, env, out, visit)
        with out.block(f"while {done} < {run.length}", Rounds(run.most, reach.place)):
            element = out.variable(f"{run.array}[{done}]")
            use(element)
            self.each(reach.step, {**env, reach.variable: element}, out, visit)
            out(f"{done} += 1")
