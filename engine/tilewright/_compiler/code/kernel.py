"""Reads the kernel's Python source as integer code. Whatever lies outside the kernel's subset is a bug there."""

from __future__ import annotations

import ast
import functools
from itertools import pairwise
from pathlib import Path
from types import ModuleType

from tilewright._common.threads import lock_for
from tilewright._compiler.code.shorthand import ZERO, conjunction
from tilewright._kernel import arithmetic, memory, operators
from tilewright._kernel.board import cells, features, pieces
from tilewright._kernel.bots import contest, counters, greedy, options, tree
from tilewright._kernel.play import dealing, driver, moves
from tilewright._kernel.words import of_cells, of_features, of_players, of_tiles
from tilewright._program import Purpose, code
from tilewright._program.code import Body, Function, Statement, Value

_IN_EVERY_PROGRAM = (
    *(memory, arithmetic, operators, cells, features, pieces, moves, dealing, driver),
    *(of_cells, of_features, of_players, of_tiles),
)
_BY_PURPOSE = {"search": (options, greedy, tree, contest), "count": (counters,)}
ENTRIES = {
    "play": driver.ENTRIES,
    "trace": driver.TRACED_ENTRIES,
    "search": driver.ENTRIES + contest.ENTRIES,
    "count": counters.ENTRIES,
}
_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not",
    ast.USub: "-",
    ast.Invert: "~",
}


def _modules(purpose: Purpose) -> tuple[ModuleType, ...]:
    return _IN_EVERY_PROGRAM + _BY_PURPOSE.get(purpose, ())


@functools.cache
def kernel_arrays(purpose: Purpose = "play") -> dict[str, memory.Array]:
    names = (item for module in _modules(purpose) for item in vars(module).items())
    return {name: value for name, value in names if isinstance(value, memory.Array)}


@functools.cache
def kernel_functions(purpose: Purpose = "play") -> dict[str, Function]:
    functions = [function for module in _modules(purpose) if module is not memory for function in _read(module)]
    by_name = {function.name: function for function in functions}
    assert len(by_name) == len(functions), "The kernel's functions share one namespace, so their names must differ."
    return by_name


@functools.cache
def length_of(size: str) -> Value:
    """Return the length of a kernel array, which the kernel writes in terms of the sizes."""
    (line,) = _parsed(size)
    assert isinstance(line, ast.Expr)
    return _SourceReader(None).value(line.value)


def _parsed(source: str) -> list[ast.stmt]:
    # Some releases of Python 3.11 and 3.12 raise SystemError if two threads are within `ast.parse` at once.
    with lock_for(ast):
        return ast.parse(source).body


@functools.cache
def _read(module: ModuleType) -> list[Function]:
    lines = _parsed(Path(module.__file__ or "").read_text(encoding="utf-8"))
    return [_SourceReader(module).function(line) for line in lines if isinstance(line, ast.FunctionDef)]


class _SourceReader:
    def __init__(self, module: ModuleType | None) -> None:
        """Without a module, every name is a size."""
        self.module = module

    def function(self, function: ast.FunctionDef) -> Function:
        lines = function.body[1:] if ast.get_docstring(function) else function.body
        return Function(function.name, tuple(code.Var(arg.arg) for arg in function.args.args), self.body(lines))

    def body(self, lines: list[ast.stmt]) -> Body:
        return tuple(map(self.statement, lines))

    def statement(self, line: ast.stmt) -> Statement:
        match line:
            case ast.Assign(targets=[target]):
                return code.Assign(self.target(target), self.value(line.value))
            case ast.AugAssign():
                return code.Assign(self.target(line.target), self.value(line.value), _OPERATORS[type(line.op)])
            case ast.Expr(value=ast.Yield(value=ast.expr() as value)):
                return code.Yield(self.value(value))
            case ast.Expr():
                return code.Do(self.value(line.value))
            case ast.Return():
                return code.Return(self.value(line.value) if line.value else ZERO)
            case ast.Raise(exc=ast.Call(func=ast.Name(id="Fault"), args=[fault, location])):
                return code.Raise(self.value(fault), self.value(location))
            case ast.If():
                return code.If(((self.value(line.test), self.body(line.body)),), self.body(line.orelse))
            case ast.While(orelse=[]):
                return code.While(self.value(line.test), self.body(line.body))
            case ast.For(target=ast.Name(id=name), iter=ast.Call(func=ast.Name(id="range"), args=limits), orelse=[]):
                start, stop = map(self.value, limits) if len(limits) > 1 else (ZERO, self.value(limits[0]))
                return code.ForRange(code.Var(name), start, stop, self.body(line.body))
            case ast.Break() | ast.Continue():
                return code.Jump("break" if isinstance(line, ast.Break) else "continue")
        raise AssertionError(f"This is outside the kernel's subset of Python: {ast.unparse(line)}")

    def target(self, node: ast.expr) -> code.Var | code.Element:
        target = self.value(node)
        assert isinstance(target, code.Var | code.Element)
        return target

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=int() as number):
                return code.Int(int(number))
            case ast.Name():
                return self.name(node.id)
            case ast.Subscript(value=ast.Name(id=array)):
                return code.Element(array, self.value(node.slice))
            case ast.Call(func=ast.Name(id=function), keywords=[]):
                return code.Call(function, tuple(map(self.value, node.args)))
            case ast.UnaryOp():
                return code.Unary(_OPERATORS[type(node.op)], self.value(node.operand))
            case ast.BinOp():
                return code.Binary(_OPERATORS[type(node.op)], self.value(node.left), self.value(node.right))
            case ast.BoolOp():
                return code.Logic(_OPERATORS[type(node.op)], tuple(map(self.value, node.values)))
            case ast.IfExp():
                return code.Select(self.value(node.test), self.value(node.body), self.value(node.orelse))
            case ast.Compare() if not any(isinstance(middle, ast.Call) for middle in node.comparators[:-1]):
                sides = pairwise(map(self.value, [node.left, *node.comparators]))
                signs = (_OPERATORS[type(sign)] for sign in node.ops)
                return conjunction(code.Binary(sign, *pair) for sign, pair in zip(signs, sides, strict=True))
        raise AssertionError(f"This is outside the kernel's subset of Python: {ast.unparse(node)}")

    def name(self, name: str) -> Value:
        known = memory.Size() if self.module is None else vars(self.module).get(name)
        if isinstance(known, memory.Size):
            return code.Size(name)
        return code.Int(known) if isinstance(known, int) else code.Var(name)
