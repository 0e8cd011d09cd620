"""Lowers a list to loops around whatever uses it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from tilewright._compiler.code.shorthand import ZERO, binary, call, conjunction, disjunction, element
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.analysis import is_empty_list
from tilewright._compiler.ir.nodes import Expr, Local
from tilewright._compiler.lower.bindings import Bindings, DeferredList, StoredList, variable_name, with_current_root
from tilewright._compiler.lower.builder import Builder
from tilewright._compiler.lower.memory import Array
from tilewright._compiler.lower.primitives import ListLoop, Use
from tilewright._compiler.lower.unit import Unit
from tilewright._errors import Place
from tilewright._kernel.arithmetic import present
from tilewright._kernel.board.pieces import own_seat
from tilewright._kernel.memory import LIST_FULL
from tilewright._kernel.operators import is_other_rotation
from tilewright._program.code import Element, Rounds, Value, Var
from tilewright._program.types import FEATURE, ROTATION, Type


class Lists(ABC):
    """Lowers lists. Lists and single values contain each other, so `Formulas` completes this class."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.memory = unit.memory

    @abstractmethod
    def value(self, expr: Expr, bindings: Bindings) -> Value:
        """Lower a single value."""

    def address(self, read: nodes.Read, bindings: Bindings, writing: bool = False) -> Element:
        """Return the element that holds a slot's value. For a list, that is its length, which its elements follow."""

        def guarded(check: Callable[[int, int], int], value: Value) -> Value:
            return call(check, value, self.unit.locations.number(read.place))

        variable = self.memory.variable(read.slot)
        row: Value = element("fiber") if variable.in_fibers else ZERO
        if read.owner is not None:
            row = self.value(read.owner, bindings)
            row = guarded(present, row) if writing else row
            row = guarded(own_seat, row) if read.slot.private else row
        start = row if variable.row_size == 1 or row is ZERO else row * variable.row_size
        if read.index is not None:
            index = self.value(read.index, bindings)
            start += guarded(present, index) if writing else index
        return Element(variable.array, start)

    def stored_in(self, read: nodes.Read, length: Element) -> StoredList:
        return StoredList(length.array, length.index + 1, length, self.memory.variable(read.slot).row_size - 1)

    def parameters_of(self, use: nodes.Call, bindings: Bindings, out: Builder) -> Bindings:
        """Bind a routine's parameters to the arguments, for its body to be written in place of the call."""
        return {
            parameter: DeferredList(arg, bindings)
            if arg.type.is_list
            else out.kept(variable_name(arg.type), self.value(arg, bindings))
            for parameter, arg in zip(use.routine.parameters, use.args, strict=True)
        }

    def for_each(self, items: Expr, bindings: Bindings, out: Builder, use: Use) -> None:
        """Write loops that run the code of `use` for each element."""
        self.unit.count_work(formulas=1)
        match items:
            case nodes.Apply():
                self.loop_of(items, bindings, out).write(use)
            case nodes.Listed():
                for item in items.items:
                    value = out.kept(variable_name(item.type), self.value(item, bindings))
                    is_sure = not item.type.may_be_none or (isinstance(item, Local) and item.present)
                    with out.if_(None if is_sure else value):
                        use(value)
            case nodes.Joined():
                for part in items.lists:
                    self.for_each(part, bindings, out, use)
            case nodes.Each(variable=variable, body=body):
                self.for_each(
                    items.domain, bindings, out, lambda x: self.for_each(body, {**bindings, variable: x}, out, use)
                )
            case nodes.If():
                with out.if_(self.value(items.condition, bindings)):
                    self.for_each(items.then, bindings, out, use)
                if not is_empty_list(items.otherwise):
                    with out.else_():
                        self.for_each(items.otherwise, bindings, out, use)
            case nodes.Call():
                self.for_each(items.routine.body, self.parameters_of(items, bindings, out), out, use)
            case nodes.Read():
                address = self.address(items, bindings)
                stored = self.stored_in(items, Element(address.array, out.kept("row", address.index)))
                self.for_each_stored(stored, items.type.element, out, use, items.place)
            case nodes.FactOf():
                thing = out.kept("thing", self.value(items.thing, bindings))
                start, stop = element(items.table, thing), element(items.table, thing + 1)
                with out.for_range(
                    start, stop, Rounds(self.unit.sizes["LONGEST_FACT"], items.place, stop - start)
                ) as i:
                    use(out.variable("element", element(f"{items.table}_items", i)))
            case Local():
                known = bindings[items]
                if isinstance(known, DeferredList):
                    self.for_each(known.items, known.bindings, out, use)
                else:
                    assert isinstance(known, StoredList)
                    self.for_each_stored(known, items.type.element, out, use)
            case nodes.Distinct() if self.unit.analysis.is_unique(items.items):
                self.for_each(items.items, bindings, out, use)
            case nodes.Distinct():
                seen = self.scratch_list(items, items.place, out)
                self.for_each(items.items, bindings, out, lambda x: seen.add_if_new(x, use))
            case nodes.Best():
                self.best(items, bindings, out, use)
            case nodes.Reach():
                self.reach(items, bindings, out, use)
            case nodes.Conflict():
                out.do(self.value(items, bindings))
            case _:
                raise AssertionError(items)

    def loop_of(self, items: nodes.Apply, bindings: Bindings, out: Builder) -> ListLoop:
        return ListLoop(items, [self.value(arg, bindings) for arg in items.args], out)

    def all_hold(self, conditions: Sequence[Expr], bindings: Bindings) -> Value | None:
        return conjunction([self.value(condition, bindings) for condition in conditions]) if conditions else None

    @staticmethod
    def for_each_stored(stored: StoredList, kind: Type, out: Builder, use: Use, place: Place | None = None) -> None:
        with out.for_range(0, stored.length, Rounds(stored.max_length, place, stored.length)) as index:
            found = element(stored.array, index if stored.start is ZERO else stored.start + index)
            value = out.variable(variable_name(kind), with_current_root(kind, found))
            with out.if_(value if kind == FEATURE else None):
                use(value)

    def scratch_list(self, items: Expr, place: Place, out: Builder) -> ScratchList:
        """Return room for a list. No rule uses itself, so each place in the code can have its own."""
        kind = items.type.element
        room = max(4 * self.memory.population(kind), 1024)
        is_bounded = self.memory.is_numbered(kind) and self.unit.analysis.is_unique(items)
        max_length = self.memory.population(kind) if is_bounded else room
        return ScratchList(self.memory.new_array("work", room), kind, max_length, place, out)

    def gathered(self, items: Expr, bindings: Bindings, out: Builder, place: Place) -> StoredList:
        """Return the list as it is now, whatever changes afterwards."""
        scratch = self.scratch_list(items, place, out)
        self.for_each(items, bindings, out, scratch.add)
        return scratch.stored

    def best(self, best: nodes.Best, bindings: Bindings, out: Builder, use: Use) -> None:
        leaders, record = self.scratch_list(best, best.place, out), out.variable("record", 0)

        def weigh(candidate: Value) -> None:
            key = out.variable("key", self.value(best.key, {**bindings, best.variable: candidate}))
            with out.if_(disjunction([binary(leaders.length, "==", 0), binary(key, ">", record)])):
                out.assign(record, key)
                out.assign(leaders.length, 0)
            with out.if_(binary(key, "==", record)):
                leaders.add(candidate)

        self.for_each(best.domain, bindings, out, weigh)
        self.for_each_stored(leaders.stored, best.type.element, out, use, best.place)

    def reach(self, reach: nodes.Reach, bindings: Bindings, out: Builder, use: Use) -> None:
        """Write a breadth-first search. The list of what has been found is also its queue."""
        found, done = self.scratch_list(reach, reach.place, out), out.variable("done", 0)
        self.for_each(reach.start, bindings, out, found.add_if_new)
        with out.while_(binary(done, "<", found.length), Rounds(found.stored.max_length, reach.place)):
            current = out.variable(variable_name(reach.variable.type), element(found.stored.array, done))
            use(current)
            self.for_each(reach.step, {**bindings, reach.variable: current}, out, found.add_if_new)
            out.assign(done, 1, "+")


class ScratchList:
    """A list that the code fills as it runs, in an array of the work buffer."""

    def __init__(self, array: str, kind: Type, max_length: int, place: Place, out: Builder) -> None:
        self.kind, self.place, self.out = kind, place, out
        self.length: Var = out.variable("length", 0)
        self.stored = StoredList(array, ZERO, self.length, max_length)

    def add(self, value: Value) -> None:
        with self.out.if_(binary(self.length, "==", self.out.unit.memory.arrays[self.stored.array].length)):
            self.out.raise_(LIST_FULL, self.place)
        self._append(value)

    def _append(self, value: Value) -> None:
        self.out.assign(element(self.stored.array, self.length), value)
        self.out.assign(self.length, 1, "+")

    def add_if_new(self, value: Value, use: Callable[[Value], None] = lambda _: None) -> None:
        out, memory, array = self.out, self.out.unit.memory, self.stored.array
        if memory.is_numbered(self.kind):
            # Each thing remembers where it was put. What is left there from earlier lists does not check out.
            positions = f"{array}_positions"
            memory.arrays[positions] = Array("work", memory.population(self.kind))
            index = out.variable("index", element(positions, value))
            with out.if_(disjunction([binary(index, ">=", self.length), binary(element(array, index), "!=", value)])):
                out.assign(element(positions, value), self.length)
                self._append(value)
                use(value)
            return
        index = out.variable("index", 0)
        earlier = element(array, index)
        differs = call(is_other_rotation, earlier, value) if self.kind == ROTATION else binary(earlier, "!=", value)
        is_other = conjunction([binary(index, "<", self.length), differs])
        with out.while_(is_other, Rounds(self.stored.max_length, self.place, self.length)):
            out.assign(index, 1, "+")
        with out.if_(binary(index, "==", self.length)):
            self.add(value)
            use(value)
