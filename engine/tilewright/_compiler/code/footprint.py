"""Finds which arrays a function reads and writes, by looking at its code. Nobody has to declare them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from tilewright._compiler.code.traversal import all_parts, all_statements, values_of
from tilewright._program import code
from tilewright._program.code import Function


@dataclass(frozen=True, slots=True)
class Footprint:
    """What a function touches, together with all the functions that it calls."""

    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    can_fail: bool = False


class Footprints:
    def __init__(self, function_named: Callable[[str], Function | None]) -> None:
        self.function_named = function_named
        self.known: dict[str, Footprint] = {}

    def of(self, name: str) -> Footprint:
        """What a back end supplies, such as the call of a plugin, touches no array but can fail."""
        if name not in self.known:
            function = self.function_named(name)
            self.known[name] = Footprint(can_fail=True) if function is None else self.measure(function)
        return self.known[name]

    def measure(self, function: Function) -> Footprint:
        reads, writes, callees, can_fail = set[str](), set[str](), set[str](), False
        for statement in all_statements(function.body):
            values = values_of(statement)
            match statement:
                case code.Assign(target=code.Element() as target):
                    writes.add(target.array)
                    values = values if statement.operator else (target.index, statement.value)
                case code.Raise():
                    can_fail = True
            for part in all_parts(values):
                if isinstance(part, code.Element):
                    reads.add(part.array)
                elif isinstance(part, code.Call):
                    callees.add(part.function)
        for callee in map(self.of, callees):
            reads |= callee.reads
            writes |= callee.writes
            can_fail |= callee.can_fail
        return Footprint(frozenset(reads), frozenset(writes), can_fail)
