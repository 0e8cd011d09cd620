"""Joins the lowered rules with the kernel into one module of plain functions, with every size filled in."""

from __future__ import annotations

import ast
import functools
import operator
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from tilewright._common.threads import parse_python, room_for_a_large_tree
from tilewright._compiler.lower.hoist import hoist_invariants
from tilewright._compiler.lower.unit import is_pure
from tilewright._kernel import arithmetic, memory
from tilewright._kernel.board import cells, features, pieces
from tilewright._kernel.bots import contest, counters, greedy, options, tree
from tilewright._kernel.play import dealing, driver, moves
from tilewright._program import Purpose

_MODULES = (memory, arithmetic, cells, features, pieces, moves, dealing, driver)
_FURTHER_MODULES = {"search": (options, greedy, tree, contest), "watch": (counters,)}
ENTRIES = {
    "play": driver.ENTRIES,
    "trace": driver.TRACED_ENTRIES,
    "search": driver.ENTRIES + contest.ENTRIES,
    "watch": counters.ENTRIES,
}
_FOLDS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}
_LARGEST_INLINED = 80  # nodes
_MAX_UNROLLED = 8


def _modules(purpose: Purpose) -> tuple[ModuleType, ...]:
    return _MODULES + _FURTHER_MODULES.get(purpose, ())


@functools.cache
def kernel_arrays(purpose: Purpose = "play") -> dict[str, memory.Array]:
    names = (item for module in _modules(purpose) for item in vars(module).items())
    return {name: value for name, value in names if isinstance(value, memory.Array)}


@functools.cache
def _kernel_source(purpose: Purpose) -> str:
    return "\n".join(Path(module.__file__ or "").read_text(encoding="utf-8") for module in _modules(purpose)[1:])


@functools.lru_cache(maxsize=8)  # parameters are data, so a sweep links the same text again and again
@room_for_a_large_tree()
def link(source: str, sizes: tuple[tuple[str, int], ...], entries: tuple[str, ...], purpose: Purpose) -> str:
    names = (item for module in _modules(purpose) for item in vars(module).items())
    constants = {name: value for name, value in names if type(value) is int} | dict(sizes)
    body = parse_python(f"{_kernel_source(purpose)}\n{source}").body
    linker = _Linker({f.name: f for f in body if isinstance(f, ast.FunctionDef)}, constants, purpose != "trace")
    needed: dict[str, ast.FunctionDef] = {}
    pending = list(entries)
    while pending:
        name = pending.pop()
        if name not in needed and name in linker.functions:
            needed[name] = linker.finished(name)
            pending += linker.callees[name]
    return ast.unparse(ast.Module(list(needed.values()), []))


def evaluate(size: str, sizes: dict[str, int]) -> int:
    """The length of a kernel array, which is written in terms of the sizes."""
    folded = _Linker({}, sizes, False).visit(parse_python(size).body[0])
    return int(ast.literal_eval(folded.value))


class _Linker(ast.NodeTransformer):
    """Fills in constants, and puts small formulas in place of their calls, which is what makes Python fast."""

    def __init__(self, functions: dict[str, ast.FunctionDef], constants: dict[str, int], optimise: bool) -> None:
        self.functions = functions
        self.constants = constants
        self.optimise = optimise
        self.callees: dict[str, list[str]] = {}
        self.formulas: dict[str, tuple[ast.expr, Counter[str]]] = {}

    def finished(self, name: str) -> ast.FunctionDef:
        function = self.functions[name]
        if name not in self.callees:
            function.returns = None
            for argument in function.args.args:
                argument.annotation = None
            if ast.get_docstring(function):
                del function.body[0]
            self.generic_visit(function)
            if self.optimise:
                _reuse_sites(function.body, {})
                self.generic_visit(function)  # more arguments are cheap now
                if is_pure(name):
                    hoist_invariants(function, _is_constant)
            nodes = list(ast.walk(function))
            names = Counter(node.id for node in nodes if isinstance(node, ast.Name))
            self.callees[name] = [callee for callee in names if callee in self.functions]
            match function.body:
                case [ast.Return(value=ast.expr() as value)] if self.optimise and len(nodes) < _LARGEST_INLINED:
                    self.formulas[name] = value, names
        return function

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(self.constants[node.id]) if node.id in self.constants else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        match node.left, node.right, _FOLDS.get(type(node.op)):
            case ast.Constant(value=int(left)), ast.Constant(value=int(right)), fold if fold:
                return ast.Constant(fold(left, right))
            case _, ast.Constant(value=0), operator.add:
                return node.left
            case ast.BinOp(left=ast.Name(), right=ast.Constant()), ast.Constant(value=0), operator.mul:
                return node.right
        return node

    def visit_For(self, node: ast.For) -> ast.AST | list[ast.stmt]:
        """A short loop that only copies is written out."""
        self.generic_visit(node)
        match node:
            case ast.For(ast.Name(name), ast.Call(args=[ast.Constant(int(count))]), [ast.Assign([target], value)]) if (
                self.optimise and 0 < count <= _MAX_UNROLLED
            ):
                rounds: list[dict[str, ast.expr]] = [{name: ast.Constant(index)} for index in range(count)]
                return [
                    self.visit(ast.Assign([_substituted(target, known)], _substituted(value, known), lineno=0))
                    for known in rounds
                ]
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.UnaryOp(ast.Not(), ast.Compare(value, [ast.NotEq()], [ast.Constant(0)])):
                return ast.UnaryOp(ast.Not(), value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if not (self.optimise and isinstance(node.func, ast.Name) and node.func.id in self.functions):
            return node
        function = self.finished(node.func.id)
        if function.name not in self.formulas:
            return node
        formula, uses = self.formulas[function.name]
        values = {parameter.arg: value for parameter, value in zip(function.args.args, node.args, strict=True)}
        # An argument that calls something may fail, so it must be worked out exactly as often as before.
        if all(_is_cheap(value) or (uses[name] < 2 and not _calls(value)) for name, value in values.items()):
            return _substituted(formula, values)
        return node


def _is_constant(array: str) -> bool:
    """Within a pure function, only scratch arrays change."""
    if array in kernel_arrays():
        return kernel_arrays()[array].buffer != "work" or array in ("fiber", "wanted")
    return array.startswith(("state_", "fact_"))


def _is_cheap(value: ast.expr) -> bool:
    return isinstance(value.slice if isinstance(value, ast.Subscript) else value, ast.Name | ast.Constant)


def _calls(value: ast.expr) -> bool:
    return any(isinstance(node, ast.Call) for node in ast.walk(value))


def _substituted(node: ast.expr, values: dict[str, ast.expr]) -> ast.expr:
    """A copy of the expression, with values in place of names."""

    def copied(item: object) -> object:
        if isinstance(item, list):
            return [copied(element) for element in item]
        return _substituted(item, values) if isinstance(item, ast.expr) else item

    if isinstance(node, ast.Name):
        return _substituted(values[node.id], {}) if node.id in values else node
    return type(node)(*(copied(getattr(node, field, None)) for field in node._fields))


def _reuse_sites(block: list[ast.stmt], known: dict[str, ast.expr]) -> None:
    """After `cell = site_cell[site]`, there is no need to look for `site_of(cell)`."""
    for index, line in enumerate(block):
        match line:
            case ast.Assign([ast.Name(cell)], ast.Subscript(ast.Name("site_cell"), ast.Name() as site)):
                known = known | {cell: site}
            case _ if known:
                block[index] = _KnownSites(known).visit(line)
            case ast.If() | ast.While() | ast.For():
                _reuse_sites(line.body, known)
                _reuse_sites(line.orelse, known)


class _KnownSites(ast.NodeTransformer):
    def __init__(self, known: dict[str, ast.expr]) -> None:
        self.known = known

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name("site_of"), [ast.Name(cell)]) if cell in self.known:
                return self.known[cell]
        return self.generic_visit(node)
