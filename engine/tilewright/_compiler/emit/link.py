"""Joins the rules' functions with the kernel's, optimises them, and keeps those that the entries need."""

from __future__ import annotations

import functools
import pickle
from dataclasses import replace
from graphlib import TopologicalSorter
from typing import NamedTuple

from tilewright._common import cache
from tilewright._common.threads import room_for_a_large_tree
from tilewright._compiler.code.footprint import Footprints
from tilewright._compiler.code.kernel import kernel_functions
from tilewright._compiler.code.traversal import all_values
from tilewright._compiler.code_passes.hoisting import hoist_invariants
from tilewright._compiler.code_passes.merging import merge_equal_functions
from tilewright._compiler.code_passes.simplifying import Simplifier
from tilewright._compiler.code_passes.sites import reuse_sites
from tilewright._compiler.lower.unit import RuleFunction
from tilewright._kernel import rules
from tilewright._program import Code, Program, Purpose, code
from tilewright._program.code import Function
from tilewright._program.code_text import as_python


class _Request(NamedTuple):
    """All that linking depends on. The functions are pickled, which makes them small and quick to compare."""

    pickled_functions: bytes
    entries: tuple[str, ...]
    purpose: Purpose
    sizes: tuple[tuple[str, int], ...]
    state_arrays: frozenset[str]


def link(functions: list[RuleFunction], program: Program, entries: tuple[str, ...]) -> Code:
    state_arrays = frozenset(name for name, (buffer, _, _) in program.arrays.items() if buffer == "state")
    return _link(_Request(pickle.dumps(functions), entries, program.purpose, (*program.sizes.items(),), state_arrays))


@functools.lru_cache(maxsize=8)  # parameters are data, so a sweep links the same functions again and again
@room_for_a_large_tree()
def _link(request: _Request) -> Code:
    linker = _Linker(request)
    for function in merge_equal_functions(pickle.loads(request.pickled_functions), {*request.entries, *vars(rules)}):
        linker.add(function)
    needed = linker.needed_by(request.entries)
    return Code(pickle.dumps(needed), cache.digest(as_python(needed)), request.entries)


class _Linker:
    def __init__(self, request: _Request) -> None:
        self.kernel = kernel_functions(request.purpose)
        # The tracer runs each move once, so optimising its code would take longer than it saves.
        self.optimises = request.purpose != "trace"
        self.simplifier = Simplifier(dict(request.sizes), self.function_named if self.optimises else None)
        self.linked: dict[str, Function] = {}
        self.footprints = Footprints(self.function_named)
        self.state_arrays = request.state_arrays
        self.pure: set[str] = set()

    def function_named(self, name: str) -> Function | None:
        """Return None for what the back end supplies."""
        if name not in self.linked and name in self.kernel:
            self.linked[name] = self.simplifier.function(self.kernel[name])
        return self.linked.get(name)

    def add(self, rule: RuleFunction) -> None:
        name = rule.function.name
        function = self.linked[name] = self.simplifier.function(rule.function)
        if not self.optimises:
            return
        footprint = self.footprints.of(name)
        if rule.restores_state:
            footprint = self.footprints.known[name] = replace(footprint, writes=footprint.writes - self.state_arrays)
        if footprint.writes.isdisjoint(self.state_arrays):
            self.pure.add(name)
        if (with_sites := reuse_sites(function)) is not function:
            function = self.simplifier.function(with_sites)  # more arguments are cheap now
        if name in self.pure and not rule.restores_state:
            function = hoist_invariants(function, footprint.writes, self.pure)
        self.linked[name] = function

    def needed_by(self, entries: tuple[str, ...]) -> list[Function]:
        """Each function comes after those that it calls."""
        callees: dict[str, list[str]] = {}
        pending = list(entries)
        while pending:
            if (name := pending.pop()) not in callees and (function := self.function_named(name)):
                calls = (value.function for value in all_values(function.body) if isinstance(value, code.Call))
                callees[name] = list(dict.fromkeys(calls))
                pending += callees[name]
        return [self.linked[name] for name in TopologicalSorter(callees).static_order() if name in callees]
